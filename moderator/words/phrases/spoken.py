"""From what somebody said to the guess that they meant."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from moderator.games.text import LONGEST_TEXT, tidy, written_form
from moderator.language import Language
from moderator.words import word_data
from moderator.words.numerals import in_digits
from moderator.words.phrases.set_phrases import framed, is_one_of
from moderator.words.phrases.small_talk import has_only_talk_words, small_talk
from moderator.words.phrases.templates import PAUSE, PAUSES, any_of, fits, split, within
from moderator.words.spelling.aloud import spelling_in
from moderator.words.word_data import common_words, listed, space

_MOST_ALTERNATIVES = 4
_MOST_TEXTS = 8
_QUOTES = '"“”「」《》'
# Recognisers write sounds in brackets: (laughs), [applause], *coughs*.
_NOISE = r"\[[^\[\]]*\]|[(（*][\w ]*?(?:{})[\w ]*+[)）*]"
# As in "It's a Wonderful Life": a name has no "a" before it unless it is part of a title.
_A_NAME = re.compile(r"an? [A-Z]\w+ [A-Z]")
_TITLE = re.compile(r"[A-Z][\w'’]* (?:an? |the )?[A-Z][a-z]")

# What becomes of words such as "it's", which open titles too. They are kept where any text may
# come, and dropped where a guess is awaited. "carried" is for the rest of "my guess is".
LeadInPolicy = Literal["keep", "drop", "carried"]


@dataclass(frozen=True)
class Reading:
    # None is a pass, and "" is nothing but hesitation or laughter.
    text: str | None
    # At most four. The literal transcript comes first whenever it is not the text.
    alternatives: tuple[str, ...] = ()


def understand(texts: Sequence[str], language: Language, doubt: LeadInPolicy = "keep") -> Reading:
    """`texts` is a transcript and then its alternatives."""
    said = [tidy(text[: 2 * LONGEST_TEXT]) for text in texts[:_MOST_TEXTS]]
    if not said:
        return Reading("")
    literal = said[0]
    first, *others = (_read(text, language, doubt) for text in said)
    offers = [
        text if other.text is None else other.text
        for text, other in zip(said[1:], others, strict=True)
    ]
    ranked = [literal, *first.alternatives[:1], *offers, *first.alternatives[1:]]
    return Reading(first.text, _distinct(ranked, first.text))


def meant(text: str, language: Language) -> str:
    """The guess in one text, or the text itself if it holds none."""
    literal = tidy(text[: 2 * LONGEST_TEXT])
    return _read(literal, language, "keep").text or literal


def bare(text: str, language: Language) -> str:
    """Without hesitation and remarks, and without the likes of "well" before it."""
    text = _without_hesitation(tidy(text[: 2 * LONGEST_TEXT]), language)
    return _lead_in(language).sub("", text)


def without_stops(text: str) -> str:
    """Without the punctuation that ends a sentence, but with the last stop of "U.S."."""
    kept = text.strip(PAUSES)
    return f"{kept}." if re.search(r"\b\w\.\w$", kept) else kept


def looks_like_a_title(text: str) -> bool:
    """By a capital on its second word, as in "Hang On Sloopy". For words that hold no name."""
    return bool(_TITLE.match(text))


def is_sentence(text: str, language: Language) -> bool:
    """Whether it reads like talk, and not like a word or a title. Some titles do."""
    is_talk = is_one_of("spoken.sentences", text, language)
    return is_talk and not (looks_like_a_title(text) or text in common_words(language))


def may_be_talk(text: str, language: Language) -> bool:
    """Looser than `is_sentence`, for when the only cost is one more question."""
    is_long = len(text.split()) > 2 if space(language) else len(text) > 3
    is_cued = is_long and within(word_data.get(language, "spoken.talk_cues"), text, language)
    return bool(is_cued and not looks_like_a_title(text)) or is_sentence(text, language)


@lru_cache(maxsize=512)
def _read(literal: str, language: Language, doubt: LeadInPolicy) -> Reading:
    text = _without_hesitation(literal, language)
    opened = _lead_in(language).sub("", text)
    if not text or (not opened and text != literal):
        return Reading("")
    is_pass = doubt == "drop" and small_talk(opened, language) == "pass"
    if is_pass or is_one_of("spoken.passes", opened, language):
        return Reading(None)
    inner_words = doubt != "keep" and _among_talk(opened, language)
    if second := _second_thought(opened, language) or inner_words:
        return _read(second, language, doubt)
    carried = _carried("spoken.carriers", opened, language)
    if carried and not _is_title_or_sentence(*carried, language):
        return _as_guess(carried[1], language, carried=True)
    # Chinese has no article to lose, and its bare guesses take a tag too: 巴黎吧.
    is_carried = doubt == "carried" or (doubt == "drop" and not space(language))
    reading = _as_guess(text, language, is_carried)
    doubtful = _carried("spoken.doubtful_carriers", opened, language) or carried
    if not doubtful:
        return reading
    inner = _as_guess(doubtful[1], language, carried=True)
    guess = inner.text or ""
    is_wrapped = (text != literal and " " not in guess) or (
        doubt != "keep" and not _A_NAME.match(doubtful[1])
    )
    if is_wrapped and not _is_title_or_sentence(*doubtful, language):
        return inner
    return Reading(reading.text, (guess,) if carried or guess.count(" ") < 2 else ())


def _second_thought(text: str, language: Language) -> str | None:
    """The Paris of "Rome, sorry, Paris"."""
    for fit in fits(word_data.get(language, "spoken.second_thoughts"), text, language):
        first = fit.slots["first"]
        if _is_chatter(fit.slots["text"].strip(PAUSES), language):
            continue
        is_set_off = fit.before[len(first) :].lstrip(" ")[:1] in PAUSES
        # Without a comma it may be a sentence: "I'm sorry Dave".
        opening = first.split()[0].lower()
        if is_set_off or not (
            "'" in opening or opening in listed(language, "spoken.sentence_words")
        ):
            return fit.slots["text"].strip(PAUSES)
    return None


def _among_talk(text: str, language: Language) -> str | None:
    """The clause that holds the guess: "this is stupid, I went with Venice", or "Lemon. Lemon!"."""
    clauses = [each.strip(PAUSES) for each in split(",", text, language) if each.strip(PAUSES)]
    if len(clauses) < 2 or (text.istitle() and "," in text):
        return None
    if len({written_form(each) for each in clauses}) == 1:
        return clauses[0]
    for clause in reversed(clauses[1:]):
        stated = next(framed("spoken.statements", clause, language), None)
        if stated and not has_only_talk_words(stated[1], language):
            return text[text.rindex(clause) :]
    talk = [_is_chatter(each, language) for each in clauses]
    if talk[-1] and not talk[0]:
        return text[: text.rindex(clauses[-1])].strip(PAUSES)
    return clauses[-1] if all(talk[:-1]) and not talk[-1] else None


def _is_chatter(clause: str, language: Language) -> bool:
    """A sentence that neither carries a guess nor passes."""
    keys = ("spoken.carriers", "spoken.doubtful_carriers")
    carried = next(filter(None, (_carried(key, clause, language) for key in keys)), None)
    if carried and not _is_title_or_sentence(*carried, language):
        return (
            " " in carried[1] and has_only_talk_words(carried[1], language) and "'s" in carried[0]
        )
    is_reply = any(is_one_of(f"spoken.{key}", clause, language) for key in ("passes", "copies"))
    return is_sentence(clause, language) and not is_reply


def _carried(key: str, text: str, language: Language) -> tuple[str, str] | None:
    """The carrier and the guess within it. Carriers stack: "I think" + "it's" + the guess."""
    fit = next(iter(fits(word_data.get(language, key), text, language)), None)
    if fit is None or text in common_words(language):
        return None
    guess = fit.slots["text"].strip(PAUSES)
    guess = _without_hesitation(guess, language) or guess
    inner = _carried("spoken.carriers", guess, language)
    # People start again in mid-sentence: "my guess is, it's a frog".
    if not inner and fit.before and not guess[0].isupper():
        inner = _carried("spoken.restarts", guess, language)
    if inner and not _is_title_or_sentence(*inner, language):
        guess = inner[1]
    return f"{fit.before}_ {fit.after}", guess


def _is_title_or_sentence(carrier: str, guess: str, language: Language) -> bool:
    """Capitals give away "I Put a Spell on You", and the next word gives away "I put it down"."""
    if any(word.istitle() and len(word) > 1 and word[1].isalpha() for word in carrier.split()[1:]):
        return True
    first = guess.split()[0]
    # At the start of what was said, a capital shows nothing.
    return (first.lower() if carrier[0] == "_" else first) in listed(
        language, "spoken.sentence_words"
    )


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


def _without_hesitation(text: str, language: Language) -> str:
    is_initials = text.isupper() and text.isascii() and text.isalpha()
    if is_initials or is_one_of("spoken.not_hesitation", text, language):
        return text
    before, after = _hesitation(language)
    rest = after.sub("", before.sub("", text))
    return _without_remarks(text if rest == text else rest.strip(PAUSES), language)


@lru_cache(maxsize=512)
def _without_remarks(text: str, language: Language) -> str:
    """The Paris of "ooh, Paris, but I'm not sure". Capitals keep "Sorry, Wrong Number" whole."""
    breaks = list(_clause_end(language).finditer(text))
    if not breaks or (len(text.split()) > 2 and text.istitle() and len(breaks) == 1):
        return text
    first, last = breaks[0], breaks[-1]
    rest, clause = text[: last.start()], text[last.end() :]
    if is_one_of("spoken.remarks", clause, language) or _is_comment(rest, clause, language):
        return _without_hesitation(rest, language) or text
    if is_one_of("spoken.remarks", text[: first.start()], language):
        return _without_hesitation(text[first.end() :], language) or text
    return text


def _is_comment(guess: str, clause: str, language: Language) -> bool:
    """As in "Paris, though I doubt it". A clause that passes or copies takes the guess back."""
    return (
        bool(within(word_data.get(language, "small_talk.comments"), clause, language))
        and has_only_talk_words(clause, language)
        and not has_only_talk_words(guess, language)
        and not any(is_one_of(f"spoken.{key}", clause, language) for key in ("passes", "copies"))
    )


@cache
def _clause_end(language: Language) -> re.Pattern[str]:
    word = any_of(word_data.get(language, "spoken.clause_ends"), language)
    word = rf"\b{word}\b" if space(language) else word
    return re.compile(rf"(?<=\w)(?:[,，!！] ?(?:{word} ?)?| ?{word} ?)(?=\w)")


@cache
def _hesitation(language: Language) -> tuple[re.Pattern[str], re.Pattern[str]]:
    end = r"(?![\w'-])" if space(language) else ""
    filler = f"(?:{'|'.join(word_data.get(language, 'spoken.fillers')) or '(?!)'}){end}"
    set_off = any_of(word_data.get(language, "spoken.fillers_before_a_pause"), language)
    lead_in = any_of(word_data.get(language, "spoken.lead_ins"), language)
    noise = _NOISE.format(any_of(word_data.get(language, "spoken.noises"), language))
    first = f"(?:{lead_in}{PAUSE}++)?{filler}|{noise}|{set_off}(?:(?! ){PAUSE}|$)"
    tag = any_of(word_data.get(language, "spoken.tags_after_a_comma"), language)
    gap = f"{PAUSE}++" if space(language) else f"{PAUSE}*+"
    return (
        re.compile(f"^(?:{PAUSE}*+(?:{first}))++", re.IGNORECASE),
        re.compile(f"(?:{gap}(?:{filler}|{noise})|[,，] ?{tag})++{PAUSE}*+$", re.IGNORECASE),
    )


@cache
def _lead_in(language: Language) -> re.Pattern[str]:
    """Words like "well" open titles too, so they are dropped only before a carrier or a pass."""
    lead_in = any_of(word_data.get(language, "spoken.lead_ins"), language)
    gap = f"(?:{PAUSE}++|$)" if space(language) else f"{PAUSE}*+"
    return re.compile(f"^(?:{lead_in}{gap})++", re.IGNORECASE)


def _distinct(texts: Iterable[str], chosen: str | None) -> tuple[str, ...]:
    seen = {"": "", written_form(chosen or ""): ""}
    for text in texts:
        seen.setdefault(written_form(text), text)
    return tuple(filter(None, seen.values()))[:_MOST_ALTERNATIVES]
