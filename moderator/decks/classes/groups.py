"""Splitting a class into groups small enough for everybody to have a turn."""

from dataclasses import dataclass
from itertools import islice

from moderator.decks.classes.class_list import MOST_PUPILS, ClassList, Pupil
from moderator.decks.dealing.deck import SET_SIZES
from moderator.games.game import Sizes
from moderator.games.text import written_form
from moderator.language import language_named
from moderator.problem import Problem


@dataclass(frozen=True)
class Group:
    language: str
    # Empty where the players are not known yet.
    players: tuple[str, ...] = ()
    size: int = SET_SIZES.usual
    # What the class list calls it, if anything.
    name: str = ""


def group_sizes(players: int, groups: int | None = None, game: Sizes = SET_SIZES) -> list[int]:
    """As even as can be: 28 is 6, 6, 6, 5 and 5."""
    if not game.fewest <= players <= MOST_PUPILS:
        raise Problem("kit.groups.players", players=players, fewest=game.fewest, most=MOST_PUPILS)
    if groups is None:
        groups = 1 if players <= game.most else -(-players // game.usual)
    if not game.fewest * groups <= players <= game.most * groups:
        limits = {"fewest": game.fewest, "most": game.most}
        raise Problem("kit.groups.cannot_split", players=players, groups=groups, **limits)
    size, larger = divmod(players, groups)
    return [size + 1] * larger + [size] * (groups - larger)


def unnamed_groups(
    players: int | None, language: str, groups: int | None = None, game: Sizes = SET_SIZES
) -> list[Group]:
    """For a number of players, a number of groups, or both. With neither, one group."""
    if players is None:
        groups = groups or 1
        players = game.usual * groups
    return [Group(language, size=size) for size in group_sizes(players, groups, game)]


def make_groups(
    class_list: ClassList, language: str, groups: int | None = None, game: Sizes = SET_SIZES
) -> list[Group]:
    """The list's own groups, then the other pupils by language, all in the list's order.

    `language` is for pupils who have none.
    """
    named: dict[str, list[Pupil]] = {}
    by_language: dict[str, list[Pupil]] = {}
    for pupil in class_list.pupils:
        if pupil.group:
            named.setdefault(written_form(pupil.group), []).append(pupil)
        else:
            by_language.setdefault(pupil.language or language, []).append(pupil)
    if groups is not None and (named or len(by_language) > 1):
        raise Problem("kit.groups.already_split", file=class_list.name)
    made: list[Group] = []
    for pupils in (*named.values(), *by_language.values()):
        spoken, *others = {pupil.language for pupil in pupils if pupil.language} or {language}
        names, name = (pupil.name for pupil in pupils), pupils[0].group
        if others:
            raise Problem("kit.groups.two_languages", file=class_list.name, group=name)
        if len(pupils) < game.fewest:
            key = "kit.groups.small" if name else "kit.groups.left_over"
            called = language_named(spoken).data("language.name")
            who = {"group": name, "language": called, "names": ", ".join(names)}
            raise Problem(key, file=class_list.name, fewest=game.fewest, **who)
        for part, size in enumerate(sizes := group_sizes(len(pupils), groups, game), 1):
            label = f"{name}-{part}" if name and len(sizes) > 1 else name
            made.append(Group(spoken, tuple(islice(names, size)), size, label))
    return made
