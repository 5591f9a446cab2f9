"""Makes any text safe for a voice, in pieces that are quick to render."""

import re
import textwrap
import unicodedata
from dataclasses import dataclass

from moderator.language import language_codes, language_named
from moderator.words.family import MASK

# Piper's memory and delay grow steeply with the length of a sentence.
LONGEST_PIECE = 100
SENTENCE_PAUSE_SECONDS = 0.25
CLAUSE_PAUSE_SECONDS = 0.1

# Voices obey <tags>, [[phonemes]] and backslash codes, and read the others out by name.
_MARKUP = frozenset("<>[]{}\\|^`_*~")
_MASKED_WORD = re.compile(rf"\w{re.escape(MASK)}")
_SENTENCE_END = re.compile(r"(?:(?<=[.!?…])|(?<=[.!?…][\"”])) |(?<=[。！？])(?![”」。！？])")
_CLAUSE_END = re.compile(r"(?<=[,;:]) |(?<=[，；：、])")
# Mr., St., Dr.: a voice reads these well only beside the word that follows.
_TITLE = re.compile(r"\b(?:Mrs?|Ms|Dr|St|Mt|vs)\.$")


@dataclass(frozen=True)
class Piece:
    text: str
    language: str
    # At normal speed, before this piece. It is left out when nothing was being said.
    pause_seconds: float


def clean(text: str) -> str:
    """Without control characters, markup and emoji."""

    def spoken(character: str) -> str:
        kind = unicodedata.category(character)
        if kind == "Cf" or "\ufe00" <= character <= "\ufe0f":
            return ""
        unspeakable = kind.startswith("C") or kind in ("So", "Sk", "Me")
        plain = unicodedata.normalize("NFKC", character)
        return " " if unspeakable or plain in _MARKUP else character

    return " ".join("".join(map(spoken, unicodedata.normalize("NFC", text))).split())


def pieces(text: str, code: str) -> list[Piece]:
    found = []
    text = _MASKED_WORD.sub(language_named(code).data("sound.voice.bleep"), text)
    for sentence in _sentences(clean(text)):
        pause = SENTENCE_PAUSE_SECONDS
        for clause in _clauses(sentence):
            for run, run_code in _by_script(clause, code):
                if any(character.isalnum() for character in run):
                    found.append(Piece(run.strip(), run_code, pause))
                    pause = CLAUSE_PAUSE_SECONDS
    return found


def _sentences(text: str) -> list[str]:
    sentences: list[str] = []
    for part in _SENTENCE_END.split(text):
        if sentences and _TITLE.search(sentences[-1]):
            sentences[-1] += f" {part}"
        else:
            sentences.append(part)
    return sentences


def _clauses(sentence: str) -> list[str]:
    if len(sentence) <= LONGEST_PIECE:
        return [sentence]
    clauses = [""]
    for clause in _CLAUSE_END.split(sentence):
        if len(clauses[-1]) + len(clause) < LONGEST_PIECE:
            clauses[-1] += f" {clause}"
        else:
            clauses.append(clause)
    return [line for clause in clauses for line in textwrap.wrap(clause, LONGEST_PIECE)]


def _by_script(text: str, code: str) -> list[tuple[str, str]]:
    """A Chinese name in an English game goes to the voice that can read it."""
    for other in language_codes():
        script = language_named(other).data("sound.voice.own_script")
        if other != code and script and (found := re.search(f"[{script}]+", text)):
            before, after = text[: found.start()], text[found.end() :]
            return [*_by_script(before, code), (found[0], other), *_by_script(after, code)]
    return [(text, code)]
