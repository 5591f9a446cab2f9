"""The headword of an entry. Its pronunciation, part of speech, gloss and markup are notes."""

import html
import re

from moderator.decks.reading.headers import pattern

_HAN = "\u3400-\u9fff"
# Two characters are often spaced out to line up with three.
_PADDED = re.compile(f"^([{_HAN}]) ([{_HAN}])$")
_TAG = r"</?(?:[abipu]|div|span|font|img|em|strong|su[bp]|ruby|h\d|li|[ou]l|small|big)\b[^<>]*>"
_MARKUP = re.compile(rf"(?is)\[sound:[^\]]*\]|<rt>.*?</rt>|{_TAG}|^.*?{{{{c\d+::([^:}}]*).*")
_NEW_LINE = re.compile(r"(?i)<br\s?/?>|</?(?:div|p)\b[^<>]*>")
_ASIDE = r"[(（\[【][^()（）\[\]【】]*[)）\]】]"
_SPEECH = pattern("part_of_speech").pattern
# A star, "(to)" or "n." before the word, and brackets inside one: colo(u)r, 有（一）点儿.
_PASSED_OVER = re.compile(
    rf"^(?:[*+△▲–—-](?=[^\W\d])|{_ASIDE}\s*(?=\w)|(?:{_SPEECH})\. (?=[a-z]))"
    rf"|(?<=[a-z])\([a-z]+\)(?=[a-z])|(?<=[{_HAN}])[(（][{_HAN}]+[)）](?=[{_HAN}])"
)
_NOTE = re.compile(
    rf"[(（\[【〔\n]|[1-9¹²³]? (?:{_SPEECH})\.|\s/|/(?=[^/]*[\u00e6\u0250-\u02ff'][^/]*/)"
    rf"|\s[-–—=]\s|\s?[—→]|(?:(?<=[a-z.,，、:：-])|\s)(?=[A-Z]?[{_HAN}])"
    rf"|(?<=[{_HAN}])(?:\s|[-,，:：]?(?=[A-Z]?[a-z\u00e0-\u01dc]))"
)
# These start a note only in a list where most entries have one.
_PERHAPS_NOTE = re.compile(rf"{_NOTE.pattern}|{pattern('bare_note').pattern}|[:：=,;，；]|\s\d+$")
_ALTERNATIVE = re.compile(rf"(?:(?<=[a-z]{{2}})|(?<=[{_HAN}]))[/|／｜](?=[A-Za-z]{{2}}|[{_HAN}])")
_ONLY_A_NOTE = re.compile(
    r"[\u0250-\u02afˈˌāǎēěīǐōǒūǔǖǘǚǜ]|^[\[/].+[\]/]$|^(?:[a-z]+[1-5] ?){2,}$"
    rf"|(?:^|[\s(/])(?:{_SPEECH})\.|^(?:{_SPEECH}|[ABC][12])$"
    rf"|^(?i:an?|to) [a-z]|[a-z] [a-z]+ [a-z]|[{_HAN}]{{8}}"
)


def without_markup(cell: str, is_html: bool = True) -> str:
    if is_html and re.search(r"[<\[{&]", cell):
        cell = html.unescape(_MARKUP.sub(r"\1", _NEW_LINE.sub("\n", cell)))
    return _PADDED.sub(r"\1\2", cell.replace("\xa0", " ").strip())


def headword(entry: str, noted: bool = False) -> tuple[list[str], str]:
    """The word with its alternatives, and its notes. `noted`: most of the list has notes."""
    entry = _PASSED_OVER.sub("", entry)
    found = (_PERHAPS_NOTE if noted else _NOTE).search(entry, 1)
    if not found:
        return _ALTERNATIVE.split(entry), ""
    word = entry[: found.start()].rstrip(" ,，、:：-*")
    return _ALTERNATIVE.split(word), entry[found.start() :].strip()


def has_notes(entry: str) -> bool:
    return bool(headword(entry, noted=True)[1].strip("0123456789"))


def runs_on(notes: str) -> bool:
    """Whether notes are more than brackets, so that a comma after them is part of a gloss."""
    return bool(re.sub(_ASIDE, "", notes).strip())


def is_word(cell: str) -> bool:
    """Whether a cell starts with a word, and not a code, a pronunciation or a definition."""
    word = headword(without_markup(cell))[0][0]
    return not _ONLY_A_NOTE.search(word) and not re.fullmatch(r"\S*\d\S*|\W*", word)


def is_gloss(cell: str, entry: str) -> bool:
    translates = is_chinese(cell) != is_chinese(headword(entry)[0][0])
    return translates or cell.isdigit() or bool(_ONLY_A_NOTE.search(cell))


def is_chinese(text: str) -> bool:
    return bool(re.search(f"[{_HAN}]", text))
