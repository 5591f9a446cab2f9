"""What else players say when a guess or the answer is awaited. The kinds are in words.toml."""

import re

from moderator.games.text import LONGEST_TEXT, equal, tidy
from moderator.language import Language
from moderator.words import word_data
from moderator.words.phrases.set_phrases import framed, is_one_of
from moderator.words.phrases.small_talk import has_only_talk_words, small_talk
from moderator.words.phrases.spoken import bare, looks_like_a_title, understand
from moderator.words.phrases.templates import PAUSES, fits
from moderator.words.word_data import listed

# A full stop between two guesses, and not one of several, or one after an initial.
_STOP = re.compile(r"(?<!\b[A-Z])(?<!\.)(?<!\. )[.?](?!\.)\s+(?!\.)|[。？](?![。？])\s*")


def is_copy(said: str, language: Language) -> bool:
    """Of the guess just called: "me too"."""
    return _is("spoken.copies", said, language) or _small_talk(said, language) == "copy"


def keeps_guess(said: str, language: Language) -> bool:
    """ "Same as before" may be the speaker's own last guess, or the neighbour's."""
    return _is("spoken.kept_guesses", said, language)


def copied_name(said: str, language: Language) -> str | None:
    """Who is meant by "same as Bo", as the name was said."""
    if is_copy(said, language):
        return None
    return next(
        (name for _, name in framed("spoken.same_as", bare(said, language), language)), None
    )


def has_words(said: str, language: Language) -> bool:
    """More than hesitation or laughter."""
    return understand([said], language).text != ""


def is_other_talk(said: str, language: Language) -> bool:
    """Not a guess, and no pass either: "hang on", or "what was the clue?"."""
    said = _short(said)
    if not has_words(said, language):
        return True
    if looks_like_a_title(said):
        return False
    if _is("spoken.other_talk", said, language) or _small_talk(said, language) == "other":
        return True
    first = fits(word_data.get(language, "spoken.before_more"), bare(said, language), language)
    return bool(first) and is_other_talk(first[0].slots["text"], language)


def without_other_talk(said: str, language: Language) -> str:
    """The guess in "hang on, Paris"."""
    while found := next(framed("spoken.before_more", _short(said), language), None):
        if looks_like_a_title(found[0]):
            break
        said = found[1]
    return said


def correction(said: str, language: Language) -> str | None:
    """The new guess in "no, I said fridge"."""
    for text in (_short(said), bare(said, language)):
        for before, guess in framed("spoken.corrections", text, language):
            # The capital in "not Rome, I said" belongs to the wrong guess.
            is_title = looks_like_a_title(before) and not before.split()[-1].islower()
            return None if is_title or _is_comment(guess, language) else guess
    return None


def _is_comment(text: str, language: Language) -> bool:
    """As in "no, it's your turn", which mends nothing."""
    if is_copy(text, language) or understand([text], language).text is None:
        return False
    first, _, more = text.partition(" ")
    is_talk = has_only_talk_words(text, language) or first in listed(
        language, "spoken.sentence_words"
    )
    return bool(more and is_talk) or is_one_of("spoken.asides", text, language)


def is_reveal(said: str, language: Language) -> bool:
    return _is("spoken.reveals", said, language)


def apart(said: str, language: Language) -> list[str]:
    """Each player's words, where several were taken down as one: "Paris. Rome. Oslo."."""
    pieces: list[str] = []
    start = 0
    for stop in (*_STOP.finditer(said), None):
        piece = said[start : stop.start() if stop else None].strip(PAUSES)
        if stop and piece.rpartition(" ")[2].lower() in listed(language, "abbreviations"):
            continue
        start = stop.end() if stop else start
        if pieces and equal(pieces[-1], piece):
            continue
        if pieces and _belong_together(pieces[-1], piece, language):
            pieces[-1] += f", {piece}"
        elif piece:
            pieces.append(piece)
    return pieces if len(pieces) > 1 else [said]


def _belong_together(one: str, other: str, language: Language) -> bool:
    goes_on = is_one_of("spoken.unfinished", one, language) or is_other_talk(one, language)
    return goes_on or is_one_of("spoken.afterthoughts", other, language)


def _small_talk(said: str, language: Language) -> str | None:
    """Only where no template has a say."""
    text = bare(said, language)
    kind = small_talk(text, language)
    is_known = kind and any(_is(f"spoken.{key}", text, language) for key in ("passes", "copies"))
    return None if is_known else kind


def _is(key: str, said: str, language: Language) -> bool:
    return any(is_one_of(key, text, language) for text in (_short(said), bare(said, language)))


def _short(said: str) -> str:
    return tidy(said[: 2 * LONGEST_TEXT])
