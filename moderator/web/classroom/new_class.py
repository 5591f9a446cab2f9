"""From a class list to its tables."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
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
    class_name: str = ""

    def rounds(self, group: Group) -> int:
        return min(rounds_for(group), self.most_rounds)


async def preview(visit: Visit) -> Response:
    choices, understood, tables = Choices.of(visit), FormPreview(visit), visit.app.tables
    plan, own = ClassPlan([], []), None
    with noted_in(understood.deck_warnings):
        own = await choices.own_list()
    has_deck, spoken = not understood.deck_warnings, (own or choices).language
    with noted_in(understood.name_warnings):
        if roster := await Roster.of(visit):
            understood.roster = roster
            understood.name_warnings += roster.present.warnings
            unplayed = (tables.notes[each] for each in _unplayed(tables, roster))
            understood.replaced = [note.title(visit.language) for note in unplayed]
            plan = _plan(choices, roster, spoken)
            for note, group in zip(_notes(plan, tables), plan.groups, strict=True):
                understood.groups.append((note.title(visit.language), group.players))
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
    plan = _plan(choices, roster, (own or choices).language)
    return start_tables(choices, plan, own, roster)


def start_tables(choices: Choices, plan: ClassPlan, own: Deck | None, roster: Roster | None) -> Go:
    """A new class is kept only once nothing more can refuse the start."""
    tables = choices.visit.app.tables
    decks = choices.decks(own, [group.language for group in plan.groups])
    hands, notes = _hands(plan, decks, tables), _notes(plan, tables)
    tables.make_room(len(plan.groups), plan.closing)
    if roster:
        roster.keep_if_named(choices.visit)
    lesson, started = (plan.joins.lesson, plan.joins.started) if plan.joins else (0, time())
    for at, (group, note) in enumerate(zip(plan.groups, notes, strict=True)):
        source = hands.get(at) or decks.get(group.language)
        in_language = replace(choices, language=group.language)
        table = in_language.table(group.players, True, source, plan.rounds(group))
        lesson, shares = lesson or table.number, bool(decks) and not hands[at]
        note = in_language.noted(replace(note, lesson=lesson, started=started), own, shares)
        live = tables.open(table, with_station=False, note=note)
        for earlier in [tables[number] for number in plan.closing if number in tables]:
            if _is_same_table(earlier, group) and not live.links.code:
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
    # A game outside the class gives up a number that one of these tables now has.
    for live in tables.values():
        if not live.note.in_class and any(live.note.place == note.place for note in notes):
            live.note = replace(live.note, place=tables.next_note(live.number).place)
            tables.notes.put(live.number, live.note)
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
    return ClassPlan(groups, closing, joins, class_name=roster.name)


def _present(live: LiveTable) -> list[str]:
    seating = live.view().seating
    return [written_form(seating.names[seat]) for seat in seating.present]


def _is_same_table(earlier: LiveTable, group: Group) -> bool:
    """Its phones come along if most of its pupils do. Outside a class, all of them must."""
    if not earlier.note.in_class:
        return has_players(earlier, group.players)
    return len(moving_seats(earlier, group.players)) > len(_present(earlier)) / 2


def _unplayed(tables: OpenTables, roster: Roster) -> list[int]:
    """The tables that have not begun, of an open lesson whose pupils are mostly on this list."""
    listed = {written_form(name) for each in roster.entries for name in (each.key, each.pupil.name)}
    for lesson in reversed(tables.lessons):
        its = (live for live in tables.values() if live.note.lesson == lesson)
        early = [live.number for live in its if live.note.in_class and live.stage.is_early]
        names = [name for number in early for name in _present(tables[number])]
        if sum(name in listed for name in names) > len(names) / 2:
            return early
    return []


def _finished_lessons(tables: OpenTables) -> list[int]:
    """The open games that a new class takes the place of."""
    playing = {live.note.lesson for live in tables.values() if live.view().phase != "over"}
    return [number for number, live in tables.items() if live.note.lesson not in playing]


def _notes(plan: ClassPlan, tables: OpenTables) -> list[TableNote]:
    """Her table 3 is table 3, wherever it stands in her list. The others get the free numbers."""
    staying = [e.note for e in tables.values() if e.note.in_class and e.number not in plan.closing]
    taken = {note.place for note in staying}
    places: dict[int, int] = {}
    for at, group in enumerate(plan.groups):
        if (found := re.search(r"\d{1,4}", group.name)) and int(found[0]) not in taken:
            taken.add(places.setdefault(at, int(found[0])))
    free = (place for place in count(1) if place not in taken)
    names = {note.name or str(note.place) for note in staying}
    notes = []
    for at, group in enumerate(plan.groups):
        name = f"{group.name} (2)" if group.name in names else group.name
        place = places[at] if at in places else next(free)
        notes.append(TableNote(0, place, name, in_class=True, class_name=plan.class_name))
    return notes


def _hands(
    plan: ClassPlan, decks: Mapping[str, Deck], tables: OpenTables
) -> dict[int, Deck | None]:
    """Each group's own targets, or None where its deck is too short and has to be shared."""
    hands: dict[int, Deck | None] = {}
    for code, deck in decks.items():
        rounds = {at: plan.rounds(e) for at, e in enumerate(plan.groups) if e.language == code}
        shared_out = share_out(deck, list(rounds.values()), tables, plan.closing)
        hands |= dict(zip(rounds, shared_out, strict=True)) if shared_out else dict.fromkeys(rounds)
    return hands
