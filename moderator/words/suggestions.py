"""Which guesses the host is asked to check after a reveal."""

from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA, Levenshtein

from moderator.games.text import LONGEST_TEXT, equal
from moderator.language import Language
from moderator.words import word_data
from moderator.words.numerals import said_as
from moderator.words.phrases.spoken import meant, understand
from moderator.words.sounds.distance import distance, phrase_sounds, sounds
from moderator.words.sounds.homophones import by_sound
from moderator.words.spelling.aloud import spell_out, spelling_in
from moderator.words.word_data import listed, space
from moderator.words.wordings import HAN, Words, bare_words, letters, wordings

_MOST_OFFERED = 40
# A piece of the answer that is no more than this share of it is a mere fragment.
_FRAGMENT = 0.6
# Past about two syllables, chance resemblance falls away, so more difference can be allowed.
_LONG_SOUND = 22
_ROOM_A_TRAIT = 0.008
_MOST_ROOM = 0.14


def is_near_miss(answer: str, guess: str, offered: Sequence[str], language: Language) -> bool:
    """Whether a guess that is not the answer may have been, before it was misheard or mistyped.

    `offered` is whatever else the recognisers made of that guess. Each of those is another
    chance to match by accident, so they must come closer than the guess itself.
    """
    answer, guess = answer[: 2 * LONGEST_TEXT], guess[: 2 * LONGEST_TEXT]
    if equal(answer, guess):
        return False
    if _is_close(answer, guess, language):
        return True
    limit = word_data.get(language, "sounds.offered_within", 0.0)
    others = dict.fromkeys(meant(other, language) for other in offered[:_MOST_OFFERED])
    return any(_is_same(answer, other, language) for other in offered[:_MOST_OFFERED]) or any(
        _is_same(answer, other, language) or _sounds_within(limit, answer, other, language)
        for other in others
    )


def is_buried(answer: str, said: str, language: Language) -> bool:
    """Whether the answer stands whole in a sentence whose other words were not understood."""
    wanted, words = bare_words(answer), bare_words(said)
    if not space(language):
        inner, outer = letters(wanted), letters(words)
        return len(inner) > 1 and inner in outer and len(outer) > len(inner) + 2
    if listed(language, "small_words").issuperset(wanted) or len(words) < len(wanted) + 2:
        return False
    return f" {' '.join(wanted)} " in f" {' '.join(words)} "


def warm_up(language: Language) -> None:
    """Load the dictionaries, on a background thread. Without it the first guess waits."""
    name = language.data("language.name")
    is_near_miss(name, "21", (), language)
    understand([name, *said_as("21", language)], language)
    spell_out(name, language)
    by_sound(language)


def _is_close(answer: str, guess: str, language: Language) -> bool:
    if _is_same(answer, guess, language) or _are_initials(answer, guess, language):
        return True
    pairs = [(a, g) for a in _gists(answer, language) for g in _gists(guess, language)]
    if any(_one_word_differs(a, g, language) for a, g in pairs):
        return True
    if _is_fragment(letters(bare_words(answer)), letters(bare_words(guess))):
        return False
    limit = word_data.get(language, "sounds.guess_within", 0.0)
    return _sounds_within(limit, answer, guess, language) or any(
        _few_letters_differ(letters(a), letters(g)) for a, g in pairs
    )


def _is_same(answer: str, guess: str, language: Language) -> bool:
    """But for accents, punctuation, word breaks, articles, endings and how numbers are written."""
    if not wordings(answer, language):
        return equal(answer[:LONGEST_TEXT], guess[:LONGEST_TEXT])
    return not _stems(answer, language).isdisjoint(_stems(guess, language))


def _sounds_within(limit: float, answer: str, guess: str, language: Language) -> bool:
    ones, others = _gist_sounds(answer, language), _gist_sounds(guess, language)
    if limit and ones and others:
        beyond = min(map(len, ones | others)) - _LONG_SOUND
        limit += min(max(0, beyond) * _ROOM_A_TRAIT, _MOST_ROOM)
    return distance(ones, others, limit) <= limit


@lru_cache(maxsize=1024)
def _gists(text: str, language: Language) -> tuple[Words, ...]:
    """Each wording without its articles, unless it has nothing else."""
    articles = listed(language, "articles")
    gists = (
        tuple(word for word in words if word not in articles) or words
        for words in wordings(text, language)
    )
    return tuple(dict.fromkeys(gists))


@lru_cache(maxsize=1024)
def _gist_sounds(text: str, language: Language) -> frozenset[str]:
    gists = set(_gists(text, language)) - set(wordings(text, language))
    return sounds(text, language).union(*(phrase_sounds(words, language) for words in gists))


@lru_cache(maxsize=1024)
def _stems(text: str, language: Language) -> frozenset[str]:
    whole = {letters(words) for words in (*wordings(text, language), *_gists(text, language))}
    whole.update(letters(bare_words(way)) for way in spelling_in(text, language).ways[:1])
    stems = {
        word.removesuffix(ending) + plain
        for word in whole
        for ending, plain in word_data.get(language, "endings")
        if word.endswith(ending)
        and (len(word) - len(ending) + len(plain) > 2 or word == ending or HAN.match(word))
    }
    # Swimming is swim, with a letter doubled.
    undoubled = {stem[:-1] for stem in stems if len(stem) > 3 and stem[-1] == stem[-2]}
    return frozenset(filter(None, whole | stems | undoubled))


def _are_initials(answer: str, guess: str, language: Language) -> bool:
    short, long = sorted((bare_words(answer), bare_words(guess)), key=lambda w: len(letters(w)))
    main = [word for word in long if word not in listed(language, "small_words")]
    initials = {"".join(word[0] for word in words) for words in (long, main)}
    return len(letters(short)) >= 2 and letters(short) in initials and bool(space(language))


def _one_word_differs(answer: Words, guess: Words, language: Language) -> bool:
    """One word in four may be added, dropped or changed, while something that matters is kept."""
    if not space(language):
        return _one_term_differs(letters(answer), letters(guess))
    small = listed(language, "small_words")
    ones, others = ([w for w in words if w not in small] or [*words] for words in (answer, guess))
    if len(ones) > 1 or len(others) > 1:
        # A shared word still counts when it is a plural, or is spelled as it sounds.
        twins = {key: word for word in ones for key in _word_keys(word, language)}
        others = [
            next((twins[key] for key in _word_keys(word, language) if key in twins), word)
            for word in others
        ]
    if any(len(word) > 1 for word in set(ones) & set(others) - small):
        allowed = max(1, max(len(ones), len(others)) // 4)
        return Levenshtein.distance(ones, others) <= allowed or sorted(ones) == sorted(others)
    return len(set(answer) & set(guess)) > 1 and Levenshtein.distance(answer, guess) <= 1


@lru_cache(maxsize=1024)
def _word_keys(word: str, language: Language) -> list[str]:
    return [word, *sorted(_stems(word, language)), *sorted(sounds(word, language))]


def _one_term_differs(answer: str, guess: str) -> bool:
    """Without spaces, a word is a character or two: 北京 and 北京市, but not 猫 and 猫头鹰."""
    short, long = sorted((answer, guess), key=len)
    if not HAN.match(short):
        return False
    if short in long and len(long) <= 2 * len(short) and len(long) - len(short) <= 2:
        return True
    return len(long) > 2 and OSA.distance(short, long) <= max(1, len(long) // 3)


def _is_fragment(answer: str, guess: str) -> bool:
    short, long = sorted((answer, guess), key=len)
    return short in long and len(long) - len(short) > 2 and len(short) <= _FRAGMENT * len(long)


def _few_letters_differ(answer: str, guess: str) -> bool:
    longer = max(len(answer), len(guess))
    allowed = 0 if longer < 3 else 1 if longer < 6 else max(2, longer // 4)
    return OSA.distance(answer, guess, score_cutoff=allowed) <= allowed
