"""From a class list to its tables."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count

from starlette.responses import Response

from moderator.decks.classes.groups import Group, make_groups
from moderator.decks.dealing.deck import Deck
from moderator.decks.dealing.sets import rounds_for
from moderator.games.refusal import require
from moderator.games.seating import Seating
from moderator.problem import Problem
from moderator.web.live.open_tables import OpenTables
from moderator.web.live.playing_again import choose_pupil_host, hand_on, has_players
from moderator.web.live.room_targets import share_out
from moderator.web.live.table_notes import TableNote
from moderator.web.server.routing import Go
from moderator.web.server.visit import Visit
from moderator.web.setup.form_preview import Understood, noted_in
from moderator.web.setup.last_form import remember_class
from moderator.web.setup.new_game import Choices


async def preview(visit: Visit) -> Response:
    choices, understood, tables = Choices.of(visit), Understood(visit), visit.app.tables
    groups: list[Group] = []
    own, closing = None, _finished_lessons(tables)
    with noted_in(understood.deck_warnings):
        own = await choices.own_list()
    has_deck, spoken = not understood.deck_warnings, own.language if own else choices.language
    with noted_in(understood.name_warnings):
        if pupils := await choices.class_list():
            understood.groups = [(pupils.name, pupils.names)]
            understood.name_warnings += pupils.warnings
            groups = make_groups(pupils, spoken, game=choices.sizes)
            titles = (note.title(visit.language) for note in _notes(groups, tables, closing))
            understood.groups = list(zip(titles, (each.players for each in groups), strict=True))
            tables.require_room(len(groups), closing)
    with noted_in(understood.deck_warnings):
        languages = [group.language for group in groups] or [spoken]
        decks = choices.decks(own, languages) if has_deck else {}
        understood.deal_from(decks, own)
        if short := [
            groups[at] for at, hand in _hands(groups, decks, tables, closing).items() if not hand
        ]:
            needed = sum(map(rounds_for, short))
            raise Problem("pages.targets.will_share", needed=needed)
    return understood.response()


async def start(visit: Visit) -> Go:
    choices, tables = Choices.of(visit), visit.app.tables
    pupils = await choices.class_list()
    if pupils is None:
        raise Problem("pages.problems.no_class")
    choices = await choices.with_upload_kept()
    remember_class(choices)
    own = await choices.own_list()
    for name in choices.helped:
        require(Seating(pupils.names).seat_of(name) is not None, "no_such_player", name=name)
    groups = make_groups(pupils, own.language if own else choices.language, game=choices.sizes)
    decks = choices.decks(own, [group.language for group in groups])
    closing = _finished_lessons(tables)
    hands, notes = _hands(groups, decks, tables, closing), _notes(groups, tables, closing)
    tables.make_room(len(groups), closing)
    lesson = 0
    for at, (group, note) in enumerate(zip(groups, notes, strict=True)):
        source = hands.get(at) or decks.get(group.language)
        in_language = replace(choices, language=group.language)
        table = in_language.table(group.players, True, source, rounds_for(group))
        lesson, shares = lesson or table.number, bool(decks) and not hands[at]
        note = in_language.noted(replace(note, lesson=lesson), own, shares)
        live = tables.open(table, with_station=False, note=note)
        for earlier in [tables[number] for number in closing if number in tables]:
            if has_players(earlier, group.players):
                hand_on(tables, earlier, live, phones=True)
        tables.allow_phones(live, True)
        choose_pupil_host(live)
    for earlier in [tables[number] for number in closing if number in tables]:
        tables.put_away(earlier)
    tables.table_being_replaced = None
    visit.app.changed()
    return Go(f"{visit.home}/classroom")


def _finished_lessons(tables: OpenTables) -> list[int]:
    """The open games that a new class takes the place of."""
    lesson = {number: tables.notes[number].lesson for number in tables}
    playing = {lesson[number] for number, live in tables.items() if live.view().phase != "over"}
    return [number for number in tables if lesson[number] not in playing]


def _notes(
    groups: Sequence[Group], tables: OpenTables, closing: Collection[int]
) -> list[TableNote]:
    """Her table 3 is table 3, wherever it stands in her list. The others get the free numbers."""
    staying = [tables.notes[number] for number in tables if number not in closing]
    taken = {note.place for note in staying}
    places: dict[int, int] = {}
    for at, group in enumerate(groups):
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
        for at, group in enumerate(groups)
    ]


def _hands(
    groups: Sequence[Group], decks: Mapping[str, Deck], tables: OpenTables, closing: Collection[int]
) -> dict[int, Deck | None]:
    """Each group's own targets, or None where its deck is too short and has to be shared."""
    hands: dict[int, Deck | None] = {}
    for code, deck in decks.items():
        rounds = {at: rounds_for(each) for at, each in enumerate(groups) if each.language == code}
        if (words := len(deck.dealable())) < (most := max(rounds.values(), default=0)):
            raise Problem("pages.targets.too_few", has=words, rounds=most)
        shared_out = share_out(deck, list(rounds.values()), tables, closing)
        hands |= dict(zip(rounds, shared_out, strict=True)) if shared_out else dict.fromkeys(rounds)
    return hands
