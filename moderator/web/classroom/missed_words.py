"""The words that a lesson missed, kept as a list or played again at the same tables."""

from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote

from moderator.decks.classes.class_list import ClassList, Pupil
from moderator.decks.classes.groups import make_groups
from moderator.decks.dealing.deck import Deck
from moderator.decks.word_lists.kept import free_name, keep
from moderator.decks.word_lists.word_list import LONGEST_TARGET
from moderator.dialogue.setup.starting import game_with_targets, starter
from moderator.games.text import written_form
from moderator.problem import Problem
from moderator.table.table import Table
from moderator.web.classroom.lesson import Lesson
from moderator.web.classroom.new_class import ClassPlan, start_tables
from moderator.web.classroom.report import AnyReport
from moderator.web.live.open_tables import is_recent
from moderator.web.server.routing import Go
from moderator.web.server.visit import Submission, Visit
from moderator.web.setup.deck_choice import kept_value
from moderator.web.setup.new_game import Choices


def keep_missed(visit: Visit) -> Go:
    deck, _ = _kept(visit, Lesson.of(visit))
    return Go(f"{visit.home}/lists?kept={quote(deck.name, safe='')}")


def play_missed(visit: Visit) -> Go:
    """Each table starts with the pupils, the rules and the phones of its latest game."""
    deck, games = _kept(visit, lesson := Lesson.of(visit))
    game, last = game_with_targets(), [*games.values()][-1]
    pupils, helped, children = list[Pupil](), list[str](), list[str]()
    tables, latest = visit.app.tables, {each.note.place: (n, each) for n, each in games.items()}
    for _, played in latest.values():
        view, names, note = played.view, played.names, played.note
        pupils += (Pupil(names[e], "", note.name or str(note.place)) for e in view.seating.present)
        helped += (names[seat] for seat in view.helped)
        children += (names[seat] for seat in view.children)
    rules = starter(game).choices_in(last.view) if last.game == game else {}
    form = {name: str(value or "") for name, value in rules.items()}
    form |= {"game": game, "deck": kept_value(deck.name), "helped": "\n".join(helped)}
    # The plan sets each table's rounds, however few the words are.
    form |= {"child_seats": "\n".join(children), "rounds": "1"}
    form |= {"pinyin": last.note.deck.pinyin if last.note.deck else ""}
    choices = Choices.of(Submission(visit.app, form))
    for number, played in latest.values():
        # The phones of a table that has just been closed come along too.
        if number not in tables and is_recent(played.note):
            with suppress(Problem):
                tables.open(Table.claim(tables.store, number), with_station=False)
    closing = [number for number in games if number in tables]
    # Tables that played another game may be too large for this one.
    groups = make_groups(ClassList("", tuple(pupils)), deck.language, game=choices.sizes)
    plan = ClassPlan(groups, closing, None, len(deck.dealable()), lesson.name)
    return start_tables(choices, plan, deck, None)


def _kept(visit: Visit, lesson: Lesson) -> tuple[Deck, dict[int, AnyReport]]:
    """Keeps the words that were missed in the form's language. Also returns their games."""
    code, (games, _) = visit.text("language"), lesson.reports(visit)
    games = {number: each for number, each in games.items() if each.view.language == code}
    missed = {written_form(e.word): e for game in games.values() for e in game.missed()}
    targets = tuple(
        replace(e, number=None) for e in missed.values() if len(e.word) <= LONGEST_TARGET
    )
    if not (targets and (deck := Deck("", code, targets)).dealable()):
        raise Problem("pages.lesson.none_missed")
    name = visit.language.say("classes.missed_list", when=lesson.when[:10])
    return keep(deck, free_name(name, targets)), games
