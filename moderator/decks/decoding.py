"""The text in a file of unknown encoding, however short.

A statistical detector needs a few hundred characters, and a list may have four. So each usual
encoding is tried, and the reading that is least surprising as a list of words wins.
"""

import codecs
import re
import unicodedata
from contextlib import suppress
from functools import cache
from itertools import islice
from math import inf

from moderator.decks.deck import built_in
from moderator.decks.rows import Notes
from moderator.language import language_codes
from moderator.problem import Problem

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# With how surprising it is to meet each at all.
_LEGACY = {"gb18030": 0, "cp950": 1, "cp1252": 0, "mac_roman": 4}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_CONTRACTION = re.compile(r"\w’(?:s|t|d|m|n|ll|re|ve)\b|\b[oOdDlL]’\w|[sn]’(?!\w)|’n’\w")

# Surprise is in bits, roughly. A reading must stay under _IMPLAUSIBLE for each character, and beat
# any other by a narrow lead to be used at all, or by a clear one to be used without a warning.
_IMPLAUSIBLE, _NARROW_LEAD, _CLEAR_LEAD = 15, 2, 12
_SAMPLE_CHARACTERS = 1000


def decode(file: str, content: bytes, notes: Notes) -> str:
    text = _decode(file, content, notes).replace("\ufeff", "").rstrip("\x00\x1a")
    if _CONTROL.search(text):
        raise Problem("lists.not_a_list", file=file)
    # UTF-8 that Excel once opened as Windows-1252, and saved again: cafÃ©.
    with suppress(UnicodeError):
        text = _likeliest([text, text.encode("cp1252").decode()])[0][1]
    return text


def _decode(file: str, content: bytes, notes: Notes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            try:
                return content.decode(encoding)
            except UnicodeDecodeError:
                line = _line_of("\ufffd", content.decode(encoding, "replace"))
                raise Problem("lists.garbled", file=file, line=line) from None
    text = content.rstrip(b"\x00").decode("utf-8", "replace")
    errors, controls = text.count("\ufffd"), _CONTROL.findall(text)
    if controls and not errors and len(controls) < len(text) / 10:
        raise Problem("lists.garbled", file=file, line=_line_of(controls[0], text))
    if controls:
        return _unmarked_utf16(file, content)
    if not errors:
        return _likeliest([text, *_readings(content, "gbk")])[0][1] if _jumbled(text) else text
    if len(_NOT_ASCII.findall(text)) >= 5 * errors or "\ufffd".encode() in content:
        raise Problem("lists.garbled", file=file, line=_line_of("\ufffd", text))
    return _legacy(file, content, notes)


def _unmarked_utf16(file: str, content: bytes) -> str:
    readings = [t for t in _readings(content, "utf-16-le", "utf-16-be") if not _CONTROL.search(t)]
    if not readings or not _plausible(*(best := _likeliest(readings)[0])):
        raise Problem("lists.not_a_list", file=file)
    return best[1]


def _legacy(file: str, content: bytes, notes: Notes) -> str:
    (surprise, text, encoding), *others = sorted(
        (_surprise(text) + rarity, text, encoding)
        for encoding, rarity in _LEGACY.items()
        for text in _readings(content, encoding)
    )
    lead = min((score - surprise for score, other, _ in others if other != text), default=inf)
    if _plausible(surprise - _LEGACY[encoding], text):
        if _NARROW_LEAD <= lead < _CLEAR_LEAD:
            notes.add("guessed_encoding", file, encoding=encoding)
        if lead >= _NARROW_LEAD:
            return text
    elif len(_NOT_ASCII.findall(text)) >= 100:
        from charset_normalizer import from_bytes

        found = from_bytes(content).best()
        if found and found.coherence > 0.3:
            notes.add("guessed_encoding", file, encoding=found.encoding)
            return str(found)
    first = _NOT_ASCII.findall(text)[0]
    raise Problem("lists.unknown_encoding", file=file, line=_line_of(first, text))


def _jumbled(text: str) -> bool:
    """Whether valid UTF-8 may be so by chance, as a few characters of GBK can be."""
    if len(text) > 40 or re.search("[A-Za-z\u0800-\U0010ffff]", text):
        return False
    characters = set(_NOT_ASCII.findall(text))
    scripts = {unicodedata.name(each, "?").split()[0] for each in characters}
    return len(characters) < 3 or len(scripts) > 1 or scripts == {"LATIN"}


def _readings(content: bytes, *encodings: str) -> list[str]:
    readings = []
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            readings.append(content.decode(encoding))
    return readings


def _likeliest(readings: list[str]) -> list[tuple[int, str]]:
    return sorted((_surprise(text), text) for text in set(readings))


def _plausible(surprise: int, text: str) -> bool:
    return surprise <= _IMPLAUSIBLE * len(_NOT_ASCII.findall(text))


def _surprise(text: str) -> int:
    padded = f"  {text}    "
    places = [found.start() for found in islice(_NOT_ASCII.finditer(padded), _SAMPLE_CHARACTERS)]
    sampled = sum(_character_surprise(padded, at) for at in places)
    return sampled * len(_NOT_ASCII.findall(text)) // max(len(places), 1)


def _character_surprise(text: str, at: int) -> int:
    before, character, after = text[at - 1], text[at], text[at + 1]
    latin = [each for each in (before, after) if each.isascii() and each.isalpha()]
    if "\u4e00" <= character <= "\u9fff":
        return _han_surprise(character) + 8 * any(each.islower() for each in latin)
    if character in "、，。：；（）《》／｜．！？\u3000" or "①" <= character <= "⑳":
        return 5
    if character == "’" and _CONTRACTION.search(text, at - 2, at + 4):
        return 1
    if character in "‘’“”–—…•·\xa0€£°":
        inside_a_word = before.isalpha() and after.isalpha() and character != "\xa0"
        misplaced = character in "”…" and after.isalpha()
        return 16 if (inside_a_word and latin) or misplaced else 4
    small = character.lower()
    if small not in "éèêáíóúñüöäçàâãåæëïîôõøœûùìòßāǎēěīǐōǒūǔǖǘǚǜ":
        return 22
    surprise = 3 if small == "é" else 9 if small in "ùìòûîõ" else 6
    if character.isupper():
        surprise += 14 if before.islower() or (before.isupper() and after.islower()) else 4
    elif after.isupper():
        surprise += 8
    return surprise + (0 if latin else 10)


def _han_surprise(character: str) -> int:
    # Both standards put their common characters first.
    simplified = character.encode("gb2312", "ignore")
    traditional = character.encode("big5", "ignore")
    if character in _familiar():
        return 7
    if b"" < simplified < b"\xd8" or b"" < traditional < b"\xc7":
        return 11
    return 15 if simplified else 22


@cache
def _familiar() -> frozenset[str]:
    targets = [target for code in language_codes() for target in built_in(code).targets]
    return frozenset("".join(target.word + target.collision for target in targets))


def _line_of(character: str, text: str) -> int:
    return len((text.partition(character)[0] + ".").splitlines())
