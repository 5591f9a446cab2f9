"""Wake words in a text, and whether they address the moderator or only mention it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from moderator.language import Language
from moderator.speech.likeness import same_sound, spoken_form
from moderator.words.sounds.distance import distance, sounds

PUNCTUATION = " ,.!?:;…，。！？：；、"
_CLAUSE_END = re.compile(r"[,.!?:;…，。！？：；、]")
_SENTENCE_END = re.compile(r"[.!?…。！？]\s*(?=\w)")
# In words, or in characters where a language has no spaces.
_LONGEST_BEFORE_A_WAKE_WORD = 8


@dataclass(frozen=True)
class Mention:
    """A text, cut around a stretch that sounds like `meant`."""

    before: str
    written: str
    after: str
    meant: str

    @property
    def as_meant(self) -> str:
        """The whole text, with `meant` in the place of what was written."""
        return self.before + self.meant + self.after


def mentions(
    text: str, wanted: Iterable[str], language: Language, within: float = 0.0
) -> list[Mention]:
    """Each stretch of which at most that share of the sound differs from one of `wanted`."""
    pieces = _pieces(text, language)
    found = []
    for meant in wanted:
        sound, size = sounds(meant, language), len(_pieces(meant, language))
        for first, piece in enumerate(pieces):
            for last in pieces[max(first, first + size - 2) : first + size + 1]:
                apart = distance(sound, sounds(text[piece.start() : last.end()], language))
                if apart <= within:
                    found.append((apart, piece.start(), last.end(), meant))
    kept: list[tuple[int, int, str]] = []
    for _, start, end, meant in sorted(found):
        if all(end <= other_start or other_end <= start for other_start, other_end, _ in kept):
            kept.append((start, end, meant))
    return [Mention(text[:a], text[a:b], text[b:], meant) for a, b, meant in sorted(kept)]


def addressed_texts(
    text: str, wake_words: Sequence[str], language: Language, hints: Sequence[str] = ()
) -> list[str]:
    """What was said to the moderator, for each time that it was addressed. Each may be empty."""
    found = mentions(text, wake_words, language)
    said = []
    for mention, following in zip(found, [*found[1:], None], strict=False):
        after = mention.after[: -len(following.written + following.after) if following else None]
        words = _said_to(mention.before, after, language, hints)
        if words or (words is not None and not following):
            said.append(words)
    return said


def addressed_text(text: str, wake_words: Sequence[str], language: Language) -> str | None:
    """The last of them, or None if the moderator was not addressed."""
    return next(reversed(addressed_texts(text, wake_words, language)), None)


def starts_with(text: str, key: str, language: Language) -> bool:
    """Whether it begins with one of the phrases listed under that key in hearing.toml."""
    space: str = language.data("language.space")
    listed = tuple(phrase + space for phrase in language.data(f"hearing.{key}"))
    return (plain(text, language) + space).startswith(listed)


def ends_with(text: str, key: str, language: Language) -> bool:
    space: str = language.data("language.space")
    listed = tuple(space + phrase for phrase in language.data(f"hearing.{key}"))
    return (space + plain(text, language)).endswith(listed)


def plain(text: str, language: Language) -> str:
    """In lower case, with no punctuation."""
    return str(language.data("language.space").join(p[0] for p in _pieces(text.lower(), language)))


def clauses(text: str) -> list[str]:
    return [clause.strip() for clause in _CLAUSE_END.split(text)]


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def _said_to(before: str, after: str, language: Language, hints: Sequence[str]) -> str | None:
    same_breath = clauses(before)[-1]
    greetings = language.data("hearing.greetings")
    greeted = ends_with(same_breath, "before_a_command", language)
    if plain(same_breath, language) in greetings and _CLAUSE_END.match(after):
        greeted = True
    elif ends_with(same_breath, "before_a_mention", language):
        return None
    if spoken_form(after):
        is_mention = starts_with(clauses(after)[0], "after_a_mention", language)
        return None if is_mention or (same_breath and not greeted) else after.strip(PUNCTUATION)
    words = sentences(before)[-1].strip(PUNCTUATION)
    if not words or plain(words, language) in greetings:
        return ""
    # Without the comma of "next, moderator", it is "I want to play moderator".
    is_set_off = not same_breath or greeted or same_sound(words, hints, language)
    is_short = len(_pieces(words, language)) <= _LONGEST_BEFORE_A_WAKE_WORD
    return words if is_set_off and is_short else None


def _pieces(text: str, language: Language) -> list[re.Match[str]]:
    """Words, or characters where a language has no spaces."""
    return list(re.finditer(r"[\w']+" if language.data("language.space") else r"\d+|\w", text))
