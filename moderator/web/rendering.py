"""Filling in the pages' templates."""

from functools import cache, lru_cache
from pathlib import Path

import segno
from jinja2 import Environment
from markupsafe import Markup

from moderator.games.seating import LONGEST_NAME
from moderator.games.text import LONGEST_TEXT
from moderator.language import Language, language, language_codes
from moderator.web import limits
from moderator.web.jinja import templates_in
from moderator.web.visit import Page


def render(page: Page, whole: bool) -> str:
    """The whole document, or only the part that an open page brings up to date."""
    tongue = page.language
    return (
        _templates()
        .get_template(f"{page.template}.html")
        .render(
            page.values,
            layout="document.html" if whole else "fragment.html",
            page=page,
            live=page.live,
            tongue=tongue,
            say=tongue.say,
            t=lambda key, /, **values: tongue.say(f"pages.{key}", **values),
        )
    )


def warm_up() -> None:
    """Compiling takes longer than a move may."""
    for name in _templates().list_templates():
        _templates().get_template(name)


@cache
def _templates() -> Environment:
    templates = templates_in(Path(__file__).parent / "templates")
    templates.globals.update(
        languages={code: language(code).data("language.name") for code in language_codes()},
        limits=limits,
        longest_text=LONGEST_TEXT,
        longest_name=LONGEST_NAME,
        qr=_qr,
        fixed_part=_fixed_part,
        signed=lambda points: str(points).replace("-", "−"),
    )
    templates.filters["ranked"] = lambda totals: sorted(enumerate(totals), key=lambda t: -t[1])
    return templates


@cache
def _fixed_part(name: str, tongue: Language) -> Markup:
    """One that depends on the language alone, and would be drawn for every phone at every move."""
    return Markup(_templates().get_template(f"parts/{name}.html").render(say=tongue.say))


@lru_cache(maxsize=32)
def _qr(url: str) -> Markup:
    code = segno.make(url, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))
