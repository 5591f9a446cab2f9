"""From what somebody said to the guess that they meant."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from moderator.games.text import LONGEST_TEXT, tidy, written_form
from moderator.language import Language
from moderator.words.lore import common_words, fact, listed, space
from moderator.words.names import closest_player
from moderator.words.numerals import in_digits
from moderator.words.phrases import PAUSE, PAUSES, any_of, framed, is_one_of
from moderator.words.spelling import spelling_in

_MOST_ALTERNATIVES = 4
_MOST_TEXTS = 8
_QUOTES = '"“”「」《》'
# Recognisers write sounds in brackets: (laughs), [applause], *coughs*.
_NOISE = r"\[[^\[\]]*\]|[(（*][\w ]*?(?:{})[\w ]*+[)）*]"


@dataclass(frozen=True)
class Reading:
    # None is a pass, and "" is nothing but hesitation or laughter.
    text: str | None
    # At most four. The literal transcript comes first whenever it is not the text.
    alternatives: tuple[str, ...] = ()
    # The seat whose guess this one repeats. The text is then the literal transcript.
    same_as: int | None = None


def understand(texts: Sequence[str], language: Language, players: Sequence[str] = ()) -> Reading:
    """`texts` is a transcript and then its alternatives."""
    said = [tidy(text[: 2 * LONGEST_TEXT]) for text in texts[:_MOST_TEXTS]]
    if not said:
        return Reading("")
    literal = said[0]
    first, *others = (_read(text, language) for text in said)
    offers = [
        text if other.text is None else other.text
        for text, other in zip(said[1:], others, strict=True)
    ]
    seat = _same_as([literal, first.text or "", *offers], players, language)
    if seat is not None:
        return Reading(literal, _distinct([literal, *said[1:]], None), seat)
    ranked = [literal, *first.alternatives[:1], *offers, *first.alternatives[1:]]
    return Reading(first.text, _distinct(ranked, first.text))


def meant(text: str, language: Language) -> str:
    """The guess in one text, or the text itself if it holds none."""
    literal = tidy(text[: 2 * LONGEST_TEXT])
    return _read(literal, language).text or literal


@lru_cache(maxsize=512)
def _read(literal: str, language: Language) -> Reading:
    text = _without_hesitation(literal, language)
    opened = _lead_in(language).sub("", text)
    if not text or (not opened and text != literal):
        return Reading("")
    if is_one_of("spoken.passes", opened, language):
        return Reading(None)
    carried = _carried("spoken.carriers", opened, language)
    if carried and not _is_title_or_sentence(*carried, language):
        return _as_guess(carried[1], language, carried=True)
    reading = _as_guess(text, language, carried=False)
    doubtful = carried or _carried("spoken.doubtful_carriers", opened, language)
    if not doubtful:
        return reading
    inner = _as_guess(doubtful[1], language, carried=True)
    guess = inner.text or ""
    if text != literal and " " not in guess and not _is_title_or_sentence(*doubtful, language):
        return inner
    return Reading(reading.text, (guess,) if carried or guess.count(" ") < 2 else ())


def _carried(key: str, text: str, language: Language) -> tuple[str, str] | None:
    """The carrier and the guess within it. Carriers stack: "I think" + "it's" + the guess."""
    found = next(framed(key, text, language), None)
    if found is None or text in common_words(language):
        return None
    carrier, guess = found
    guess = _without_hesitation(guess, language) or guess
    if inner := _carried("spoken.carriers", guess, language):
        guess = guess if _is_title_or_sentence(*inner, language) else inner[1]
    return carrier, guess


def _is_title_or_sentence(carrier: str, guess: str, language: Language) -> bool:
    """Capitals give away "I Put a Spell on You", and the next word gives away "I put it down"."""
    if any(word.istitle() and len(word) > 1 and word[1].isalpha() for word in carrier.split()[1:]):
        return True
    return guess.split()[0] in listed(language, "spoken.sentence_words")


def _as_guess(text: str, language: Language, carried: bool) -> Reading:
    others = []
    if carried:
        text = text.strip(PAUSES + _QUOTES) or text
        shorter = next((inside for _, inside in framed("spoken.tags", text, language)), text)
        # The 吧 of 酒吧 is no tag.
        if space(language) or text[-2:] not in common_words(language):
            text, others = shorter, [] if space(language) else [text]
    spelling = spelling_in(text, language)
    if spelling.sure:
        return Reading(spelling.ways[0], (text, *spelling.ways[1:]))
    article, _, rest = text.partition(" ")
    if carried and rest and article in listed(language, "articles"):
        rest = rest.strip(_QUOTES) or rest
        # "The" is often part of a name, and "a" of a longer title.
        if article in listed(language, "spoken.dropped_articles") and rest.count(" ") < 3:
            text, rest = rest, text
        others.append(rest)
    return Reading(text, (*others, *filter(None, [in_digits(text, language)]), *spelling.ways[:1]))


def _same_as(texts: Sequence[str], players: Sequence[str], language: Language) -> int | None:
    bare = [_lead_in(language).sub("", _without_hesitation(text, language)) for text in texts]
    named = [[name for _, name in framed("spoken.same_as", text, language)] for text in bare]
    if not (named[0] or named[1]):
        return None
    return closest_player([name for each in named for name in each[:1]], players, language)


def _without_hesitation(text: str, language: Language) -> str:
    is_initials = text.isupper() and text.isascii() and text.isalpha()
    if is_initials or is_one_of("spoken.not_hesitation", text, language):
        return text
    before, after = _hesitation(language)
    rest = after.sub("", before.sub("", text))
    return text if rest == text else rest.strip(PAUSES)


@cache
def _hesitation(language: Language) -> tuple[re.Pattern[str], re.Pattern[str]]:
    end = r"(?![\w'-])" if space(language) else ""
    filler = f"(?:{'|'.join(fact(language, 'spoken.fillers')) or '(?!)'}){end}"
    set_off = any_of(fact(language, "spoken.fillers_before_a_pause"), language)
    lead_in = any_of(fact(language, "spoken.lead_ins"), language)
    noise = _NOISE.format(any_of(fact(language, "spoken.noises"), language))
    first = f"(?:{lead_in}{PAUSE}++)?{filler}|{noise}|{set_off}(?:(?! ){PAUSE}|$)"
    tag = any_of(fact(language, "spoken.tags_after_a_comma"), language)
    gap = f"{PAUSE}++" if space(language) else f"{PAUSE}*+"
    return (
        re.compile(f"^(?:{PAUSE}*+(?:{first}))++", re.IGNORECASE),
        re.compile(f"(?:{gap}(?:{filler}|{noise})|[,，] ?{tag})++{PAUSE}*+$", re.IGNORECASE),
    )


@cache
def _lead_in(language: Language) -> re.Pattern[str]:
    """Words like "well" open titles too, so they are dropped only before a carrier or a pass."""
    lead_in = any_of(fact(language, "spoken.lead_ins"), language)
    gap = f"(?:{PAUSE}++|$)" if space(language) else f"{PAUSE}*+"
    return re.compile(f"^(?:{lead_in}{gap})++", re.IGNORECASE)


def _distinct(texts: Iterable[str], chosen: str | None) -> tuple[str, ...]:
    seen = {"": "", written_form(chosen or ""): ""}
    for text in texts:
        seen.setdefault(written_form(text), text)
    return tuple(filter(None, seen.values()))[:_MOST_ALTERNATIVES]
