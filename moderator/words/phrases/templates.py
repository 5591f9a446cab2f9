"""The one matcher for typed and spoken words: templates in hassil's syntax.

    (one|other)   [optional]   <rule>   {slot}   and a comma for a pause that must be there

hassil parses them. Its own recogniser drops the punctuation and capitals that tell a title from
talk, so they are matched as regular expressions, which leave a slot's text as it was said.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

import hassil

from moderator.language import Language
from moderator.words.sounds.pinyin import simplified
from moderator.words.word_data import meanings, space

PAUSES = " ,.!?:;…，。！？：；、—–"
PAUSE = f"[{PAUSES}]"
# Texts are matched with one mark for every pause. A class of them all is slow to compile.
_PLAIN = str.maketrans(dict.fromkeys(PAUSES.strip(), ",") | {"’": "'"})
_GAP = "[ ,]*+"
_BETWEEN_WORDS = rf"(?:(?<![\w'-])|(?![\w'-])){_GAP}"
# It looks back, since an optional word before it may have taken the pause along.
_COMMA = f"{_GAP}(?:(?<=,)|(?<=, ))"


@dataclass(frozen=True)
class Fit:
    """How a text fits a template."""

    # As they were said. One that ends the text keeps the text's last punctuation.
    slots: dict[str, str]
    # The template's own words, as they were said, before the last slot and after it.
    before: str
    after: str
    # How many letters the template's own words account for. More is a closer fit.
    own_letters: int


def fits(templates: Iterable[str], text: str, language: Language) -> list[Fit]:
    """One for each template that the whole text fits, the closest first."""
    plain = _plain(text)
    matches = (_whole(template, language).fullmatch(plain) for template in templates)
    found = [_fit(match, text) for match in matches if match]
    filled = (fit for fit in found if all(each.strip(PAUSES) for each in fit.slots.values()))
    return sorted(filled, key=lambda fit: -fit.own_letters)


def within(templates: Iterable[str], text: str, language: Language) -> range | None:
    """The longest stretch of the text that fits any of the templates."""
    plain = _plain(text)
    found = (_anywhere(template, language).search(plain) for template in templates)
    return max((range(*match.span()) for match in found if match), key=len, default=None)


def split(template: str, text: str, language: Language) -> list[str]:
    """What stands between the stretches that fit the template."""
    found = re.finditer(_source(template, language), _plain(text))
    edges = [0, *(edge for match in found for edge in match.span()), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def any_of(templates: Iterable[str], language: Language) -> str:
    """A pattern for any of them, to build into a larger one."""
    ways = "|".join(templates)
    return f"(?:{_source(f'({ways})', language)})" if ways else "(?!)"


@lru_cache(maxsize=256)
def _plain(text: str) -> str:
    """Traditional characters fit the same templates, and a slot still gets them as they were."""
    return simplified(text).translate(_PLAIN)


@cache
def _source(template: str, language: Language) -> str:
    return _pattern(hassil.parse_sentence(template).expression, language)


def _fit(match: re.Match[str], text: str) -> Fit:
    filled = (name for name, each in match.groupdict().items() if each is not None)
    slots = {name: text[slice(*match.span(name))] for name in filled}
    start, end = max(map(match.span, slots), default=match.span())
    own_letters = _letters(text) - sum(map(_letters, slots.values()))
    return Fit(slots, text[:start], text[end:], own_letters)


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


@cache
def _whole(template: str, language: Language) -> re.Pattern[str]:
    ending = "" if template.endswith("}") else _GAP
    return re.compile(_source(template, language) + ending, re.IGNORECASE)


@cache
def _anywhere(template: str, language: Language) -> re.Pattern[str]:
    start, end = (r"(?<![\w'])", r"(?![\w'])") if space(language) else ("", "")
    return re.compile(start + _source(template, language) + end, re.IGNORECASE)


def _pattern(part: hassil.Expression, language: Language) -> str:
    match part:
        case hassil.TextChunk():
            return _words(part.text, language)
        case hassil.ListReference():
            return f"(?P<{part.slot_name}>.+?)"
        case hassil.RuleReference():
            return f"(?:{_rule(part.rule_name, language)})"
        case hassil.Alternative():
            # The longest first, or "I wrote" would leave the "down" of "I wrote down" to a slot.
            # A slot takes anything, so it comes last.
            patterns = (_pattern(each, language) for each in part.items)
            ways = sorted(patterns, key=lambda way: (way.startswith("(?P<"), -len(way)))
            return f"(?:{'|'.join(ways)})"
        case hassil.Sequence():
            return "".join(_pattern(each, language) for each in part.items)
    raise ValueError(part)


@cache
def _rule(name: str, language: Language) -> str:
    return _source(f"({'|'.join(meanings(language, 'rules')[name])})", language)


def _words(text: str, language: Language) -> str:
    spaced = bool(space(language))
    special = {",": _COMMA, "'": "['’]?", " ": _BETWEEN_WORDS if spaced else _GAP}
    # Where a language has no spaces, recognisers put them anywhere.
    after = "" if spaced else " ?"
    return "".join(special.get(each, re.escape(_plain(each)) + after) for each in text)
