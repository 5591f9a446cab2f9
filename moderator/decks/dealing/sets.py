"""A group's printed target cards, saved under a code so that the moderator can play them later."""

import itertools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from random import Random, SystemRandom

from moderator.decks.classes.groups import Group
from moderator.decks.dealing.deck import SET_SIZES, USUAL_ROUNDS, Deck, Target, built_in
from moderator.decks.dealing.drawing import deal, mark_dealt
from moderator.decks.dealing.pictures import picture_card
from moderator.games.text import written_form
from moderator.kept import Kept
from moderator.language import language_codes
from moderator.problem import Problem

SPARES = 2

# Letter, digit, letter, digit spells no word, and none of these is mistaken for another.
_LETTERS, _DIGITS = "ACDEFHJKMNPRTUWXY", "234679"
_CODE = re.compile(r"(?:[A-Z][0-9]){2,8}")


@dataclass(frozen=True)
class PrintedSet:
    code: str
    language: str
    # Empty when the set was printed without names.
    players: tuple[str, ...]
    # Numbered from 1. The spares come last.
    targets: tuple[Target, ...]
    spares: int = 0
    # How many players it was printed for.
    size: int = SET_SIZES.usual
    group: str = ""
    # Local time, in ISO 8601.
    made: str = ""

    def __post_init__(self) -> None:
        fits = 0 <= self.spares < len(self.targets) and 0 < self.size <= SET_SIZES.most
        has_words = all(written_form(target.word) for target in self.targets)
        if not (fits and has_words and self.language in language_codes()):
            raise ValueError

    @property
    def has_pictures(self) -> bool:
        return all(picture_card(each.word, self.language).picture for each in self.targets)

    @property
    def rounds(self) -> int:
        return len(self.targets) - self.spares


SETS = Kept("sets", PrintedSet, "kit.sets", stem=str)


def make_sets(
    groups: Sequence[Group], decks: Iterable[Deck] = (), rng: Random | None = None
) -> tuple[PrintedSet, ...]:
    """A saved set for each group. A language with none of `decks` gets its built-in deck."""
    sets = deal_sets(groups, decks, rng)
    save_sets(sets)
    return sets


def deal_sets(
    groups: Sequence[Group], decks: Iterable[Deck] = (), rng: Random | None = None
) -> tuple[PrintedSet, ...]:
    """Sets that share no target. Nothing is saved or marked as dealt."""
    chosen, hands = {deck.language: deck for deck in decks}, dict[int, tuple[Target, ...]]()
    for language in dict.fromkeys(group.language for group in groups):
        rounds = {at: rounds_for(it) for at, it in enumerate(groups) if it.language == language}
        deck = chosen.get(language) or built_in(language)
        free = deck.without({written_form(each.word) for hand in hands.values() for each in hand})
        if not (dealt := deal(free, [*rounds.values()], SPARES, rng)):
            counts = {
                "has": len(free.targets),
                "needed": sum(rounds.values()),
                "count": len(rounds),
            }
            raise Problem("kit.sets.too_few", deck=deck.name, **counts)
        hands |= zip(rounds, dealt, strict=True)
    made, names = datetime.now().isoformat(timespec="seconds"), group_names(groups)
    return tuple(
        PrintedSet(
            code,
            group.language,
            group.players,
            tuple(replace(target, number=number) for number, target in enumerate(hands[at], 1)),
            spares=len(hands[at]) - rounds_for(group),
            size=group.size,
            group=names[at],
            made=made,
        )
        for at, (group, code) in enumerate(zip(groups, _new_codes(len(groups)), strict=True))
    )


def save_sets(sets: Iterable[PrintedSet]) -> None:
    """From now on their codes can be played, and their targets count as dealt."""
    for printed in sets:
        SETS.keep(printed.code, printed)
        mark_dealt(printed.language, *(target.word for target in printed.targets))


def load_set(code: str) -> PrintedSet:
    """By its code as a person types it: in any case, with or without spaces."""
    tidy = re.sub(r"[\s-]", "", written_form(code)).upper()
    if not _CODE.fullmatch(tidy):
        raise Problem("kit.sets.unknown", name=written_form(code)[:20].upper())
    return SETS.named(tidy)


def saved_sets() -> list[PrintedSet]:
    """The newest kit first. A set that cannot be read is left out; `load_set` says why."""
    sets = sorted(SETS.everything()[0], key=lambda printed: (len(printed.group), printed.group))
    return sorted(sets, key=lambda printed: printed.made, reverse=True)


def delete_set(code: str) -> None:
    """Forget a set and its players' names."""
    SETS.delete(load_set(code).code)


def group_names(groups: Sequence[Group]) -> list[str]:
    """The class list's own names, and free numbers for the others. A lone group needs none."""
    taken = {number for group in groups for number in re.findall(r"\d+", group.name)}
    free = (number for number in map(str, itertools.count(1)) if number not in taken)
    return [group.name or (next(free) if len(groups) > 1 else "") for group in groups]


def rounds_for(group: Group) -> int:
    """Six, or one each for seven players."""
    return max(USUAL_ROUNDS, group.size)


def _new_codes(count: int) -> list[str]:
    # Not the dealer's generator: a code says nothing about its cards.
    pick, codes, clashes = SystemRandom().choice, list[str](), 0
    while len(codes) < count:
        # Codes grow by a pair before they could run short.
        code = "".join(pick(_LETTERS) + pick(_DIGITS) for _ in range(2 + clashes // 100))
        if code in codes or SETS.has(code):
            clashes += 1
        else:
            codes.append(code)
    return codes
