"""What a page is drawn from, and what keeps it up to date."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from moderator.language import Language
from moderator.web.live.live_table import LiveTable
from moderator.web.server.changes import Changes


class PagePart(NamedTuple):
    # It is drawn again only when this has changed.
    version: object
    draw: Callable[[], str]


@dataclass
class Page:
    template: str
    language: Language
    title: str
    values: Mapping[str, object] = field(default_factory=dict)
    # What makes it out of date, where that is not the app's own changes.
    changes: Changes | None = None
    # The table whose captions and timer it follows, and the seat whose phone it is.
    live: LiveTable | None = None
    seat: int | None = None
    # For the live region, whenever it changes.
    news: str = ""
    # What changes too often to redraw the page for: the microphone's level, say.
    pulse: Callable[[], dict[str, object]] | None = None
    # The family setting's, for a page that shows players' words.
    mask: Callable[[str], str] | None = None
    # While a page's version stays the same, only its changed parts are sent, by their ids.
    version: object = None
    parts: Mapping[str, PagePart] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.template.rpartition("/")[2]


def message_page(
    language: Language, title: str, text: str, waits: bool, may_join: bool = True
) -> Page:
    """`title` is a key in pages.toml. One that `waits` reloads when its link works again."""
    values = {"text": text, "waits": waits, "may_join": may_join}
    return Page("frame/message", language, language.say(f"pages.{title}"), values)
