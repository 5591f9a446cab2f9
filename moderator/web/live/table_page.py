"""What every page of a table is made from: the room's view, and nothing more."""

from functools import lru_cache

from moderator.games.cluesome.view import View as CluesomeView
from moderator.web.cluesome.story import story
from moderator.web.live.about_table import AboutTable
from moderator.web.live.live_table import LiveTable
from moderator.web.server.rendering import Macros
from moderator.web.server.state import AppState
from moderator.web.server.visit import Page


def table_page(template: str, app: AppState, live: LiveTable, /, **values: object) -> Page:
    shown = _room(app, live, live.changes.count) | {"addresses": app.addresses}
    return Page(template, live.language, live.title, shown | values, live.changes, live)


@lru_cache(maxsize=4)
def _room(app: AppState, live: LiveTable, changes: int) -> dict[str, object]:
    """The same for all of the table's pages, until its next change."""
    view, conversation = live.view(), live.conversation
    known = {
        "live": live,
        "game": live.game,
        "view": view,
        "names": view.seating.names,
        "step": conversation.step,
        "script": conversation.script,
        "paused": conversation.paused,
        "timer": conversation.timer,
        "awaited": awaited(live),
        "story": story(view) if view.phase == "over" else None,
        "about": AboutTable.of(app.tables, live),
    }
    return known | {"stage": Macros("live/stage", live.language, known)}


def awaited(live: LiveTable) -> dict[int, bool]:
    """The players who may join or type something now, and whether each has."""
    view = live.view()
    if isinstance(view, CluesomeView):
        if view.phase == "cards":
            writers = (seat for seat in view.seating.present if seat < len(view.setup.players))
            done = {seat: seat in view.have_written for seat in writers}
            if view.setup.helped and not view.setup.screens:
                untyped = dict(view.cards_to_type)
                return {seat: seat not in untyped for seat, _ in sorted(view.cards_for_helped)}
        elif view.takes_locks and view.phase != "calling":
            done = {seat: seat in view.have_locked for seat in view.card.guessers}
        else:
            return {}
        return done if view.setup.screens or live.links.phones or any(done.values()) else {}
    if view.phase == "ready" and live.links.code:
        return {seat: seat in live.links.phones for seat in view.seating.present}
    if view.playing and live.awaits in ("clues", "typed_slips"):
        writers = (seat for seat in view.playing.writers if seat not in view.playing.absent)
        return {seat: seat not in view.playing.awaited for seat in writers}
    return {}
