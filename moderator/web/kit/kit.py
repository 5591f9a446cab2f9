"""The paper kit, as one HTML page that needs nothing else: no script, font or picture."""

import base64
import hashlib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from jinja2 import Environment, TemplateNotFound
from markupsafe import Markup

from moderator.decks.classes.groups import Group
from moderator.decks.dealing.pictures import picture_card
from moderator.decks.dealing.sets import PrintedSet, group_names
from moderator.games.catalogue import GamePart
from moderator.language import ENGLISH, Language, language_named
from moderator.problem import Problem
from moderator.web.server.jinja import templates_in
from moderator.words.sounds.pinyin import pinyin

PAPERS = ("a4", "letter")


@dataclass(frozen=True)
class KitLayout:
    # Of the first page, which is for whoever prints the kit. Each group has its own.
    language: str = ENGLISH
    paper: str = PAPERS[0]
    large: bool = False
    # Where the pages serve it: the link back to them. It then has a Print button too.
    back: str = ""
    # Under Chinese targets.
    pinyin: bool = False
    # About the lists that it was made from. They show on screen only.
    warnings: tuple[Problem, ...] = ()


class Kit(GamePart):
    """A game's sheets are in web/GAME/kit.html, which has this object as `kit`."""


def kit_page(
    game: str, layout: KitLayout, groups: Sequence[Group] = (), sets: Sequence[PrintedSet] = ()
) -> str:
    """With sets it holds their targets: give it only to someone who asked for it."""
    groups = [replace(e, name=name) for e, name in zip(groups, group_names(groups), strict=True)]
    try:
        template = _templates().get_template(f"{game}/kit.html")
    except TemplateNotFound:
        raise Problem("kit.none") from None
    return template.render(game=game, kit=Kit.of(game)(), layout=layout, groups=groups, sets=sets)


def content_security_policy(served: bool = False) -> str:
    """It allows only the one style sheet that every kit carries."""
    style = base64.b64encode(hashlib.sha256(_style_sheet().encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{style}'; base-uri 'none'; form-action 'none'"
    return f"{policy}; script-src 'self'" if served else policy


def group_title(language: Language, name: str) -> str:
    return language.say("kit.group", name=name) if name[:1].isdigit() or len(name) == 1 else name


@cache
def _style_sheet() -> str:
    folder = Path(__file__).parent
    return "".join((folder / name).read_text("utf-8") for name in ("paper.css", "screen.css"))


@cache
def _templates() -> Environment:
    templates = templates_in(Path(__file__).parents[1])
    templates.globals.update(
        language_named=language_named,
        style_sheet=Markup(_style_sheet()),
        policy=content_security_policy,
        fit=_fit,
        group_title=group_title,
        pinyin=pinyin,
        picture_card=picture_card,
    )
    return templates


def _fit(word: str) -> str:
    """The class with the biggest type that keeps a target on its card, in whole words."""
    whole, longest = _ems(word), max(map(_ems, word.split()))
    if whole <= 6.6:
        return "fit-1"
    if whole <= 8.5:
        return "fit-2"
    return "fit-3" if whole <= 18 and longest <= 11 else "fit-4"


def _ems(text: str) -> float:
    """A generous guess at the width of bold text, since the font is the printer's own."""

    def width(character: str) -> float:
        if unicodedata.east_asian_width(character) in "WF" or character in "MWmw":
            return 1
        if character in "iljtfr' -.":
            return 0.42
        return 0.78 if character.isupper() else 0.64

    return sum(map(width, text))
