"""What every page of a table is made from: the room's view, and nothing more."""

from functools import lru_cache

from moderator.web.live.about_table import AboutTable
from moderator.web.live.live_table import LiveTable
from moderator.web.server.rendering import StageMacros
from moderator.web.server.state import AppState
from moderator.web.server.visit import Page


def table_page(template: str, app: AppState, live: LiveTable, /, **values: object) -> Page:
    shown = _room(app, live, live.changes.count) | {"addresses": app.addresses}
    return Page(
        template,
        live.language,
        live.title,
        shown | values,
        live.changes,
        live,
    )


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
        "awaited": live.stage.awaited(live.awaits),
        "early": live.stage.is_early,
        "part": live.stage,
        "about": AboutTable.of(app.tables, live),
    }
    return known | {"stage": StageMacros(live.game, live.language, known)}
