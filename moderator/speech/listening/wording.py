"""Commands in Whisper's transcripts, which have punctuation but no times and free spelling."""

import re
from dataclasses import dataclass

from moderator.language import Language
from moderator.speech.events import ListenRequest
from moderator.speech.listening.answers import same_sound
from moderator.speech.listening.merging import spoken_form
from moderator.words.sounds import distance, sounds

PAUSES = " ,.!?:;…，。！？：；、"
_CLAUSE_END = re.compile(r"[,.!?;…，。！？；、]")
_LONGEST_PHRASE = 12
# How far a sound may be from the wake word to be worth a second reading.
LIKE_WAKE_WORD = 0.4


@dataclass(frozen=True)
class Call:
    """A text, cut at a wake word."""

    before: str
    wake_word: str
    after: str


def calls(
    text: str, attention: ListenRequest, language: Language, within: float = 0.0
) -> list[Call]:
    """One for each stretch that sounds within that distance of a wake word."""
    pieces = _pieces(text, language)
    spans: list[tuple[int, int, str]] = []
    for wake_word in attention.wake_words:
        wanted, size = sounds(wake_word, language), len(_pieces(wake_word, language))
        for first in range(len(pieces)):
            ends = [piece.end() for piece in pieces[first + size - 1 : first + size + bool(within)]]
            start = pieces[first].start()
            apart = {end: distance(wanted, sounds(text[start:end], language)) for end in ends}
            end = min(apart, key=apart.__getitem__, default=None)
            if end and apart[end] <= within and not (spans and start < spans[-1][1]):
                spans.append((start, end, wake_word))
    stops = [start for start, _, _ in spans[1:]] + [len(text)]
    return [
        Call(text[:start], wake_word, text[end:stop].strip(PAUSES))
        for (start, end, wake_word), stop in zip(spans, stops, strict=False)
    ]


def command(call: Call, attention: ListenRequest, language: Language) -> tuple[str, str] | None:
    """The phrase and its rest. The phrase is empty after a wake word alone."""
    lead = [piece[0].lower() for piece in _pieces(_CLAUSE_END.split(call.before)[-1], language)]
    space = language.data("language.space")
    lead_ins = tuple(space + word for word in language.data("hearing.before_a_command"))
    if lead and not (space + space.join(lead)).endswith(lead_ins):
        return None
    if not call.after:
        return "", ""
    polite = {spoken_form(word) for word in language.data("hearing.after_a_command")}
    ends = [piece.end() for piece in _pieces(call.after, language)[:_LONGEST_PHRASE]]
    for end in reversed(ends):
        rest = call.after[end:]
        tail = spoken_form(_CLAUSE_END.split(rest)[0])
        if tail and tail not in polite:
            continue
        phrase = same_sound(call.after[:end], attention.phrases, language)
        if phrase and not (phrase in attention.openers and spoken_form(rest) not in {"", *polite}):
            return phrase, ""
    for end in reversed(ends):
        if opener := same_sound(call.after[:end], attention.openers, language):
            return opener, call.after[end:].strip(PAUSES)
    return None


def first_clause(text: str) -> str:
    return _CLAUSE_END.split(text)[0]


def _pieces(text: str, language: Language) -> list[re.Match[str]]:
    """Words, or characters where a language has no spaces."""
    return list(re.finditer(r"[\w']+" if language.data("language.space") else r"\d+|\w", text))
