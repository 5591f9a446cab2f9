"""What every page of a table is made from: the room's view, and nothing more."""

from functools import lru_cache

from moderator.web.live.live_table import LiveTable
from moderator.web.server.page import Page
from moderator.web.server.rendering import stage_values
from moderator.web.server.state import AppState


def table_page(template: str, app: AppState, live: LiveTable, /, **values: object) -> Page:
    shown = _room(app, live, live.changes.count) | values
    mask = live.conversation.captions.mask
    return Page(template, live.language, live.title, shown, live.changes, live, mask=mask)


@lru_cache(maxsize=4)
def _room(app: AppState, live: LiveTable, changes: int) -> dict[str, object]:
    """The same for all of the table's pages, until its next change."""
    conversation = live.conversation
    return stage_values(
        conversation.script,
        live.view(),
        live=live,
        game=live.game,
        step=conversation.step,
        paused=conversation.paused,
        timer=conversation.timer,
        awaited=live.stage.awaited(live.awaits),
        early=live.stage.is_early,
        part=live.stage,
        note=live.note,
        table_title=app.tables.title_of(live),
        addresses=app.addresses,
    )
