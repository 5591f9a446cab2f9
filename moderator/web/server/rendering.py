"""Filling in the pages' templates."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from pathlib import Path

import segno
from jinja2 import Environment
from markupsafe import Markup

from moderator.dialogue.setup.starting import starter
from moderator.games.catalogue import GAMES
from moderator.games.seating import LONGEST_NAME
from moderator.games.text import LONGEST_TEXT
from moderator.language import Language, language_codes, language_named
from moderator.web.server import limits
from moderator.web.server.jinja import templates_in
from moderator.web.server.masking import masked_page
from moderator.web.server.page import Page


def render(page: Page, whole: bool) -> str:
    """The whole document, or only the part that an open page brings up to date."""
    template = _templates().get_template(f"{page.template}.html")
    layout = "frame/document.html" if whole else "frame/fragment.html"
    values = {**page.values, **_words(page.language)}
    html = template.render(values, layout=layout, page=page, live=page.live)
    return masked_page(html, page.mask) if page.mask else html


@cache
def games_template(name: str, game: str) -> str:
    """GAME/host in place of host/host, if the game has one."""
    own = f"{game}/{name.rpartition('/')[2]}"
    return own if f"{own}.html" in _templates().list_templates(["html"]) else name


class StageMacros:
    """The macros of stage.html. Each is drawn once, however many pages show it."""

    def __init__(self, game: str, language: Language, values: Mapping[str, object]) -> None:
        values = {**values, **_words(language), "stage": self}
        names = dict.fromkeys([games_template("live/stage", game), "live/stage"])
        self._modules = [_templates().get_template(f"{n}.html").make_module(values) for n in names]

    def __getattr__(self, name: str) -> Callable[..., Markup]:
        own, shared = self._modules[0], self._modules[-1]
        macro = self.__dict__[name] = cache(getattr(own, name, None) or getattr(shared, name))
        return macro


def warm_up() -> None:
    """Compiling takes longer than a move may."""
    for name in _templates().list_templates(["html"]):
        _templates().get_template(name)


@cache
def _templates() -> Environment:
    templates = templates_in(Path(__file__).parents[1])
    templates.globals.update(
        languages={code: language_named(code).data("language.name") for code in language_codes()},
        limits=limits,
        starters={game: starter(game) for game in GAMES},
        longest_text=LONGEST_TEXT,
        longest_name=LONGEST_NAME,
        qr=_qr,
        fixed_part=_fixed_part,
        signed=lambda points: str(points).replace("-", "−"),
    )
    templates.filters["ranked"] = lambda totals: sorted(enumerate(totals), key=lambda t: -t[1])
    return templates


@cache
def _words(language: Language) -> dict[str, object]:
    def on_pages(key: str, /, **values: object) -> str:
        return language.say(f"pages.{key}", **values)

    return {"language": language, "say": language.say, "t": on_pages}


@lru_cache(maxsize=1024)
def _fixed_part(template: str, language: Language, /, **values: object) -> Markup:
    """One that sees only these values, so a move that leaves them alone need not draw it again."""
    part = _templates().get_template(f"{template}.html")
    return Markup(part.render(_words(language), **values))


@lru_cache(maxsize=32)
def _qr(url: str) -> Markup:
    code = segno.make(url, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))
