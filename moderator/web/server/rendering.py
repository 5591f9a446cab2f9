"""Filling in the pages' templates."""

from functools import cache, lru_cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import segno
from jinja2 import Environment, Template
from markupsafe import Markup

from moderator.dialogue.engine.script import Script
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
    layout = "frame/document.html" if whole else "frame/fragment.html"
    values = {**page.values, **_words(page.language)}
    html = _template(page.template).render(values, layout=layout, page=page, live=page.live)
    return masked_page(html, page.mask) if page.mask else html


@cache
def games_template(name: str, game: str) -> str:
    """GAME/host in place of host/host, if the game has one."""
    own = f"{game}/{name.rpartition('/')[2]}"
    return own if f"{own}.html" in _templates().list_templates(["html"]) else name


def stage_values(script: Script[Any], view: Any, **values: object) -> dict[str, object]:
    """With `stage`, which has stage.html's macros. Each is drawn once for all of its pages."""
    stage = SimpleNamespace()
    values |= {"script": script, "view": view, "names": view.seating.names, "stage": stage}
    for name in ("live/stage", games_template("live/stage", script.game)):
        macros = _template(name).make_module(values | _words(script.language))
        vars(stage).update({key: cache(it) for key, it in vars(macros).items() if callable(it)})
    return values


def warm_up() -> None:
    """Compiling takes longer than a move may."""
    for name in _templates().list_templates(["html"]):
        _templates().get_template(name)


def _template(name: str) -> Template:
    return _templates().get_template(f"{name}.html")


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
    return Markup(_template(template).render(_words(language), **values))


@lru_cache(maxsize=32)
def _qr(url: str) -> Markup:
    code = segno.make(url, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))
