"""From a class list to its tables."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from time import time

from starlette.responses import Response

from moderator.decks.classes.groups import Group, make_groups
from moderator.decks.dealing.deck import Deck
from moderator.decks.dealing.sets import rounds_for
from moderator.dialogue.setup.starting import seats_of
from moderator.games.text import written_form
from moderator.problem import Problem
from moderator.web.classroom.roster import Roster
from moderator.web.live.live_table import LiveTable
from moderator.web.live.open_tables import MOST_TABLES, OpenTables, choose_pupil_host
from moderator.web.live.playing_again import hand_on, has_players, moving_seats
from moderator.web.live.room_targets import share_out
from moderator.web.live.table_notes import TableNote
from moderator.web.server.routing import Go
from moderator.web.server.visit import Visit
from moderator.web.setup.form_preview import FormPreview, noted_in
from moderator.web.setup.last_form import remember_class
from moderator.web.setup.new_game import Choices


@dataclass(frozen=True)
class ClassPlan:
    groups: list[Group]
    # The open games that the new tables take the place of.
    closing: list[int]
    # A table of the lesson that they join. None starts a new lesson.
    joins: TableNote | None = None
    most_rounds: int = 100

    def rounds(self, group: Group) -> int:
        return min(rounds_for(group), self.most_rounds)


async def preview(visit: Visit) -> Response:
    choices, understood, tables = Choices.of(visit), FormPreview(visit), visit.app.tables
    plan, own = ClassPlan([], []), None
    with noted_in(understood.deck_warnings):
        own = await choices.own_list()
    has_deck, spoken = not understood.deck_warnings, own.language if own else choices.language
    with noted_in(understood.name_warnings):
        if roster := await Roster.of(visit):
            understood.roster = roster
            understood.name_warnings += roster.present.warnings
            unplayed = (tables.notes[each] for each in _unplayed(tables, roster))
            understood.replaced = [note.title(visit.language) for note in unplayed]
            plan = _plan(choices, roster, spoken)
            titles = (note.title(visit.language) for note in _notes(plan, tables))
            understood.groups = list(
                zip(titles, (each.players for each in plan.groups), strict=True)
            )
            seated = {name for group in plan.groups for name in group.players}
            if busy := [name for name in roster.present.names if name not in seated]:
                names = visit.language.join(busy)
                understood.name_warnings.append(Problem("classes.still_playing", names=names))
            tables.require_room(len(plan.groups), plan.closing)
    with noted_in(understood.deck_warnings):
        languages = [group.language for group in plan.groups] or [spoken]
        decks = choices.decks(own, languages) if has_deck else {}
        understood.deal_from(decks, own)
        if short := [at for at, hand in _hands(plan, decks, tables).items() if not hand]:
            needed = sum(plan.rounds(plan.groups[at]) for at in short)
            raise Problem("pages.targets.will_share", needed=needed)
    return understood.response()


async def start(visit: Visit) -> Go:
    choices = Choices.of(visit)
    if (roster := await Roster.of(visit)) is None:
        raise Problem("pages.problems.no_class")
    choices = await choices.with_upload_kept()
    remember_class(choices)
    own, choices = await choices.own_list(), replace(choices, register=roster.on_register.names)
    seats_of(choices.helped, choices.register)
    plan = _plan(choices, roster, own.language if own else choices.language)
    return start_tables(choices, plan, own, partial(roster.keep_if_named, visit))


def start_tables(
    choices: Choices, plan: ClassPlan, own: Deck | None, before: Callable[[], None] = lambda: None
) -> Go:
    """`before` is done once nothing more can refuse the start."""
    tables = choices.visit.app.tables
    decks = choices.decks(own, [group.language for group in plan.groups])
    hands, notes = _hands(plan, decks, tables), _notes(plan, tables)
    tables.make_room(len(plan.groups), plan.closing)
    before()
    lesson, started = (plan.joins.lesson, plan.joins.started) if plan.joins else (0, time())
    for at, (group, note) in enumerate(zip(plan.groups, notes, strict=True)):
        source = hands.get(at) or decks.get(group.language)
        in_language = replace(choices, language=group.language)
        table = in_language.table(group.players, True, source, plan.rounds(group))
        lesson, shares = lesson or table.number, bool(decks) and not hands[at]
        note = in_language.noted(replace(note, lesson=lesson, started=started), own, shares)
        live = tables.open(table, with_station=False, note=note)
        for earlier in [tables[number] for number in plan.closing if number in tables]:
            if _is_same_table(earlier, group, tables) and not live.links.code:
                hand_on(tables, earlier, live, phones=True)
        tables.allow_phones(live, True)
        choose_pupil_host(live)
    for number in plan.closing:
        if number in tables:
            tables.put_away(tables[number])
        # Nothing happened at this table, so it would only clutter the lesson's results.
        if plan.joins and not list(tables.store.moves(number)):
            tables.store.delete(number)
            tables.notes.keep_only(set(tables.notes) - {number})
    tables.table_being_replaced = None
    return Go(f"{choices.visit.home}/classroom")


def _plan(choices: Choices, roster: Roster, language: str) -> ClassPlan:
    tables, pupils, sizes = choices.visit.app.tables, roster.present, choices.sizes
    unplayed = [] if choices.visit.text("unplayed") == "keep" else _unplayed(tables, roster)
    closing, joins = _finished_lessons(tables) + unplayed, None
    if unplayed:
        joins = tables.notes[unplayed[0]]
        begun = (n for n in tables if tables.notes[n].lesson == joins.lesson and n not in closing)
        busy = {name for number in begun for name in _present(tables[number])}
        free = tuple(each for each in pupils.pupils if written_form(each.name) not in busy)
        pupils = replace(pupils, pupils=free)
    groups = make_groups(pupils, language, game=sizes)
    if len(groups) > MOST_TABLES:
        try:
            groups = make_groups(pupils, language, MOST_TABLES, sizes)
        except Problem:
            counts = {"pupils": len(pupils.pupils), "tables": len(groups), "most": MOST_TABLES}
            raise Problem("classes.too_many_tables", **counts) from None
    return ClassPlan(groups, closing, joins)


def _present(live: LiveTable) -> list[str]:
    seating = live.view().seating
    return [written_form(seating.names[seat]) for seat in seating.present]


def _is_same_table(earlier: LiveTable, group: Group, tables: OpenTables) -> bool:
    """Its phones come along if most of its pupils do. Outside a class, all of them must."""
    if not tables.notes[earlier.number].in_class:
        return has_players(earlier, group.players)
    return len(moving_seats(earlier, group.players)) > len(_present(earlier)) / 2


def _unplayed(tables: OpenTables, roster: Roster) -> list[int]:
    """The tables that have not begun, of an open lesson whose pupils are mostly on this list."""
    listed = {written_form(name) for each in roster.entries for name in (each.key, each.pupil.name)}
    for lesson in reversed(tables.lessons):
        notes = {n: tables.notes[n] for n in tables if tables.notes[n].lesson == lesson}
        early = [n for n, note in notes.items() if note.in_class and tables[n].stage.is_early]
        names = [name for number in early for name in _present(tables[number])]
        if sum(name in listed for name in names) > len(names) / 2:
            return early
    return []


def _finished_lessons(tables: OpenTables) -> list[int]:
    """The open games that a new class takes the place of."""
    lesson = {number: tables.notes[number].lesson for number in tables}
    playing = {lesson[number] for number, live in tables.items() if live.view().phase != "over"}
    return [number for number in tables if lesson[number] not in playing]


def _notes(plan: ClassPlan, tables: OpenTables) -> list[TableNote]:
    """Her table 3 is table 3, wherever it stands in her list. The others get the free numbers."""
    staying = [tables.notes[number] for number in tables if number not in plan.closing]
    taken = {note.place for note in staying}
    places: dict[int, int] = {}
    for at, group in enumerate(plan.groups):
        if (found := re.search(r"\d{1,4}", group.name)) and int(found[0]) not in taken:
            taken.add(places.setdefault(at, int(found[0])))
    free = (place for place in count(1) if place not in taken)
    names = {note.name or str(note.place) for note in staying}
    return [
        TableNote(
            lesson=0,
            place=places[at] if at in places else next(free),
            name=f"{group.name} (2)" if group.name in names else group.name,
            in_class=True,
        )
        for at, group in enumerate(plan.groups)
    ]


def _hands(
    plan: ClassPlan, decks: Mapping[str, Deck], tables: OpenTables
) -> dict[int, Deck | None]:
    """Each group's own targets, or None where its deck is too short and has to be shared."""
    hands: dict[int, Deck | None] = {}
    for code, deck in decks.items():
        rounds = {at: plan.rounds(e) for at, e in enumerate(plan.groups) if e.language == code}
        if (words := len(deck.dealable())) < (most := max(rounds.values(), default=0)):
            raise Problem("pages.targets.too_few", has=words, rounds=most)
        shared_out = share_out(deck, list(rounds.values()), tables, plan.closing)
        hands |= dict(zip(rounds, shared_out, strict=True)) if shared_out else dict.fromkeys(rounds)
    return hands
