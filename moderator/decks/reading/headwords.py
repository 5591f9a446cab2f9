"""The headword of an entry. Its pronunciation, part of speech, gloss and markup are notes."""

import html
import re
from itertools import pairwise

from moderator.decks.reading.grid import HAN, SENTENCE_WORDS, is_chinese, length, most
from moderator.decks.reading.headers import pattern
from moderator.decks.reading.numbering import without_marks
from moderator.language import language_named
from moderator.words.word_data import common_words

# Two characters are often spaced out to line up with three.
_PADDED = re.compile(f"^([{HAN}]) ([{HAN}])$")
_TAG = r"</?(?:[abipu]|div|span|font|img|em|strong|su[bp]|ruby|h\d|li|[ou]l|small|big)\b[^<>]*>"
_MARKUP = re.compile(rf"(?is)\[sound:[^\]]*\]|<rt>.*?</rt>|{_TAG}|^.*?{{{{c\d+::([^:}}]*).*")
_NEW_LINE = re.compile(r"(?i)<br\s?/?>|</?(?:div|p)\b[^<>]*>")
_ASIDE = r"[(（\[【][^()（）\[\]【】]*[)）\]】]"
_SOUNDS = "\u0250-\u02bb\u02bd-\u02ffæðθŋ"
_SPEECH = pattern("part_of_speech").pattern
# A star, "(to)" or "n." before the word, and brackets inside one: colo(u)r, 有（一）点儿.
_PASSED_OVER = re.compile(
    rf"^(?:[*+△▲–—-](?=[^\W\d])|{_ASIDE}\s*(?=\w)|(?:{_SPEECH})\. (?=[a-z]))"
    rf"|(?<=[a-z])\([a-z]+\)(?=[a-z])|(?<=[{HAN}])[(（][{HAN}]+[)）](?=[{HAN}])"
)
_NOTE = re.compile(
    rf"[(（\[【〔\n]|[1-9¹²³]? (?:{_SPEECH})\.|\s/(?! \w+$)|/(?=[^/\[ ]*[{_SOUNDS}'][^/]*/)"
    # A pronunciation that has lost its brackets, or a translation in another script.
    rf"|\s(?=[^\s\[/]*[{_SOUNDS}])|(?<=[a-z])\s(?=[\u0400-\u0e7f\u3040-\u30ff\uac00-\ud7af])"
    rf"|\s[-–—=#]\s|\s?[—→]|(?:(?<=[a-z.,，、:：-])|\s)(?=[A-Z]?[{HAN}])"
    rf"|(?<=[{HAN}])(?:\s|[-,，:：]?(?=[A-Z]?[a-z\u00e0-\u01dc]))"
)
# These start a note only in a list where most entries have one.
_PERHAPS_NOTE = re.compile(rf"{_NOTE.pattern}|{pattern('bare_note').pattern}|[:：=,;，；]|\s\d+$")
# A dictionary numbers words that are spelt alike: "bat 1", "can2", "seal²".
_HOMOGRAPH = re.compile(r"(?<=[a-z]{2}) ?[1-5¹²³]$")
# What no word holds. A guess would have to match it too, which the list's writer seldom meant.
_MARK = re.compile(r"\s?(?:[/|／｜;；，、:：=<>*…_~。\\\"“”)）\]]|,(?!\d{3})|\.\.)\s?")
_PINYIN_FIRST = re.compile(f"(?=[a-z]*[à-ǜ])[^{HAN}]*[āǎēěīǐōǒūǔǖǘǚǜ][^{HAN}]*[{HAN}]")
_ONLY_A_NOTE = re.compile(
    r"[\u0250-\u02afˈˌāǎēěīǐōǒūǔǖǘǚǜ]|^[\[/].+[\]/]$|^(?:[a-z]+[1-5] ?){2,}$"
    rf"|(?:^|[\s(/])(?:{_SPEECH})\.|^(?:{_SPEECH}|[ABC][12])$"
)


def bare_entries(cells: list[str], is_html: bool) -> list[str]:
    """Less their numbering and markup. "bat 1" and "bat 2" are bat, unless most are numbered so."""
    entries = [_without_markup(each, is_html) for each in without_marks(cells)]
    if most(entries, _PINYIN_FIRST.match):
        entries = [re.sub(f"^[^{HAN}]+(?=[{HAN}])", "", each) for each in entries]
    first, second = ({_HOMOGRAPH.sub("", e) for e in entries if e.endswith(n)} for n in "12")
    twins = set() if most(entries, re.compile(r"\d$").search) else first & second
    return [bare if twins and (bare := _HOMOGRAPH.sub("", e)) in twins else e for e in entries]


def _without_markup(cell: str, is_html: bool = True) -> str:
    if is_html and re.search(r"[<\[{&]", cell):
        cell = html.unescape(_MARKUP.sub(r"\1", _NEW_LINE.sub("\n", cell)))
    return _PADDED.sub(r"\1\2", cell.replace("\xa0", " ").strip())


def headword(entry: str, noted: bool = False) -> tuple[str, str]:
    """The word and its notes. `noted`: most of the list has notes."""
    entry = _PASSED_OVER.sub("", entry)
    found = (_PERHAPS_NOTE if noted else _NOTE).search(entry, 1)
    if not found:
        return entry.rstrip("¹²³,;，；、") or entry, ""
    word = entry[: found.start()].rstrip(" ,，、:：-*")
    return _HOMOGRAPH.sub("", word) if noted else word, entry[found.start() :].strip()


def first_part(word: str, between: str = "") -> tuple[str, str]:
    """Cuts at a mark, or at one of `between` where a phrase repeats or stops being English."""
    if found := _MARK.search(word, 1):
        return word[: found.start()], word[found.start() :]
    for before, part in pairwise(re.finditer(f"[^{between}]+", word) if between else ()):
        if not is_everyday(before[0]):
            break
        if part[0] == before[0] or not is_everyday(re.sub("[-'.!?].*", "", part[0])):
            return word[: before.end()], word[before.end() :]
    return word, ""


def is_everyday(text: str) -> bool:
    """Whether it is a common English word, and so neither a name nor a translation."""
    return text.lower() in common_words(language_named())


def has_notes(entry: str) -> bool:
    return bool(headword(entry, noted=True)[1].strip("0123456789"))


def is_word(cell: str) -> bool:
    """Whether a cell starts with a word or a phrase, and not a code, a sound or a sentence."""
    word = headword(_without_markup(cell))[0]
    is_short = length(headword(word, noted=True)[0]) < SENTENCE_WORDS
    return is_short and not (_ONLY_A_NOTE.search(word) or re.fullmatch(r"\S*\d\S*|\W*", word))


def is_meaning(entry: list[str], cells: list[str]) -> bool:
    """Whether a line could explain a lone word, being in another script or a whole sentence."""
    translates = is_chinese(headword(cells[0])[0]) != is_chinese(headword(entry[0])[0])
    return not entry[1:] and is_word(entry[0]) and (translates or not is_word(" ".join(cells)))
