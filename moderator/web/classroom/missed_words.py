"""The words that a lesson missed, kept as a list or played again at the same tables."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import quote

from moderator.decks.classes.class_list import ClassList, Pupil
from moderator.decks.classes.groups import Group, make_groups
from moderator.decks.dealing.deck import Deck
from moderator.decks.word_lists.kept import free_name, keep
from moderator.decks.word_lists.word_list import LONGEST_TARGET
from moderator.dialogue.setup.starting import game_with_targets, starter
from moderator.games.text import written_form
from moderator.problem import Problem
from moderator.web.classroom.lesson import Lesson, games_of, lesson_of
from moderator.web.classroom.lesson_report import Played
from moderator.web.classroom.new_class import ClassPlan, start_tables
from moderator.web.server.routing import Go
from moderator.web.server.visit import Submission, Visit
from moderator.web.setup.deck_choice import kept_value
from moderator.web.setup.new_game import Choices


def keep_missed(visit: Visit) -> Go:
    lesson = lesson_of(visit)
    deck = _kept(visit, lesson, _games_in_language(visit, lesson))
    return Go(f"{visit.home}/lists?kept={quote(deck.name, safe='')}")


def play_missed(visit: Visit) -> Go:
    """Each table starts with the pupils, the rules and the phones of its latest game."""
    lesson, game = lesson_of(visit), game_with_targets()
    games = _games_in_language(visit, lesson)
    deck, latest = _kept(visit, lesson, games), {each.note.place: each for each in games}.values()
    views, groups, helped, children = [each.report.view for each in latest], [], [], []
    for played, view in zip(latest, views, strict=True):
        names = tuple(view.seating.names[seat] for seat in view.seating.present)
        helped += [view.seating.names[seat] for seat in view.helped]
        children += [view.seating.names[seat] for seat in view.children]
        groups.append(
            Group(deck.language, names, len(names), played.note.name or str(played.note.place))
        )
    rules = starter(game).choices_in(games[-1].report.view) if games[-1].game == game else {}
    form = {name: str(value or "") for name, value in rules.items()}
    form |= {"game": game, "deck": kept_value(deck.name), "helped": "\n".join(helped)}
    # The plan sets each table's rounds, however few the words are.
    form |= {"child_seats": "\n".join(children), "rounds": "1"}
    form |= {"pinyin": games[-1].note.deck.pinyin if games[-1].note.deck else ""}
    choices = Choices.of(Submission(visit.app, form))
    closing = [each.number for each in games if each.number in visit.app.tables]
    plan = ClassPlan(_of_size(groups, choices), closing, most_rounds=len(deck.dealable()))
    return start_tables(choices, plan, deck)


def _of_size(groups: list[Group], choices: Choices) -> list[Group]:
    """Tables that played another game may be too large for this one."""
    pupils = (Pupil(name, group.language, group.name) for group in groups for name in group.players)
    return make_groups(ClassList("", tuple(pupils)), groups[0].language, game=choices.sizes)


def _games_in_language(visit: Visit, lesson: Lesson) -> list[Played]:
    games, _ = games_of(visit, lesson)
    return [each for each in games if each.report.view.language == visit.text("language")]


def _kept(visit: Visit, lesson: Lesson, games: Sequence[Played]) -> Deck:
    missed = (each.target for game in games for each in game.report.attempts() if each.missed)
    by_form = {written_form(each.word): replace(each, number=None) for each in missed}
    targets = tuple(each for each in by_form.values() if len(each.word) <= LONGEST_TARGET)
    deck = Deck("", visit.text("language"), targets)
    if not (targets and deck.dealable()):
        raise Problem("pages.lesson.none_missed")
    name = visit.language.say("classes.missed_list", when=lesson.when[:10])
    return keep(deck, free_name(name, targets))
