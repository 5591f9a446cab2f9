"""Filling in the kit's templates."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from jinja2 import Environment
from markupsafe import Markup

from moderator.decks.classes.groups import CLUESOME, Group
from moderator.decks.dealing.pinyin import pinyin
from moderator.decks.dealing.sets import PrintedSet, group_names
from moderator.games.cluesome.state import USUAL_CARDS
from moderator.language import ENGLISH, Language, language_named
from moderator.problem import Problem
from moderator.web.kit.style import content_security_policy, style_sheet
from moderator.web.server.jinja import templates_in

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


def duplicates_kit(sets: Sequence[PrintedSet], layout: KitLayout) -> str:
    """It holds the targets: give it only to someone who asked for it."""
    return _render("duplicates.html", layout, sets=sets)


def cluesome_kit(groups: Sequence[Group], layout: KitLayout) -> str:
    names = zip(groups, group_names(groups), strict=True)
    groups = [replace(group, name=name) for group, name in names]
    hands = {size: min(USUAL_CARDS, size - 1) for size in range(CLUESOME.most + 1)}
    return _render("cluesome.html", layout, groups=groups, hands=hands)


def group_title(language: Language, name: str) -> str:
    return language.say("kit.group", name=name) if name[:1].isdigit() or len(name) == 1 else name


def _render(template: str, layout: KitLayout, **values: object) -> str:
    return _templates().get_template(template).render(layout=layout, **values)


@cache
def _templates() -> Environment:
    templates = templates_in(Path(__file__).parent / "templates")
    templates.globals.update(
        language_named=language_named,
        style_sheet=Markup(style_sheet()),
        policy=content_security_policy,
        fit=_fit,
        group_title=group_title,
        pinyin=pinyin,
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
