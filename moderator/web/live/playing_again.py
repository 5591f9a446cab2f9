"""A table that plays again keeps its players, its rules, its number and its phones."""

from collections.abc import Sequence
from dataclasses import asdict

from moderator.dialogue.setup.starting import starter
from moderator.games.catalogue import GAMES
from moderator.games.text import written_form
from moderator.web.live.live_table import LiveTable
from moderator.web.live.open_tables import OpenTables


def form_of(live: LiveTable) -> dict[str, str]:
    """The start page's fields that would set this game up again."""
    view, note = live.view(), live.note
    names, present = view.seating.names, view.seating.present
    form: dict[str, object] = {
        "game": live.game,
        "language": view.language,
        "names": "\n".join(names[seat] for seat in present),
        "helped": ", ".join(names[s] for s in present if s in {*view.helped} - {*view.children}),
        "child_seats": ", ".join(names[seat] for seat in view.children if seat in present),
        "all_children": "",
    }
    part, links = starter(live.game), live.links
    form |= part.choices_in(view)
    form[f"{live.game}_way"] = way = form.pop("way", part.ways[0])
    is_printed = part.has_targets and way == "paper"
    if (links.code or links.phones or links.hosts) and not is_printed:
        form |= {f"{game}_way": "phones" for game in GAMES}
    form |= asdict(note.deck) if note.deck else {}
    return {name: "" if it is None or it is False else str(it) for name, it in form.items()}


def moving_seats(earlier: LiveTable, players: Sequence[str]) -> dict[int, int]:
    """The new seat of each old one whose player stays."""
    seats = {written_form(name): seat for seat, name in enumerate(players)}
    seating = earlier.view().seating
    names = {seat: written_form(seating.names[seat]) for seat in seating.present}
    return {seat: seats[name] for seat, name in names.items() if name in seats}


def has_players(earlier: LiveTable, players: Sequence[str]) -> bool:
    staying = len(moving_seats(earlier, players))
    return staying == len(players) == len(earlier.view().seating.present)


def earlier_table(tables: OpenTables, players: Sequence[str]) -> LiveTable | None:
    """The game that a new one with these players takes the place of."""
    if left := tables.table_being_replaced:
        return left if moving_seats(left, players) or left.number in tables else None
    for live in tables.values():
        # In a class, one name in common may well be two pupils.
        follows = has_players if live.note.in_class else moving_seats
        if live.view().phase == "over" and follows(live, players):
            return live
    return None


def hand_on(tables: OpenTables, earlier: LiveTable, live: LiveTable, phones: bool) -> None:
    """The phones and the room's screen come along."""
    moving = moving_seats(earlier, live.names)
    earlier.links.hand_on(live.links, moving, phones)
    tables.successors[earlier.number] = live.number
    if earlier.number in tables:
        tables.put_away(earlier)
