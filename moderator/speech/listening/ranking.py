"""From the recognisers' lists of hypotheses to the one list that the host is shown."""

import math
import operator
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from moderator.language import Language
from moderator.speech import tuning
from moderator.speech.events import Transcript
from moderator.speech.likeness import spoken_form
from moderator.speech.recognisers.interface import Hypothesis
from moderator.words.sounds.distance import method, sounds
from moderator.words.sounds.pinyin import syllables, toneless
from moderator.words.word_data import common_words

Scored = Sequence[tuple[str, float]]

_SHOWN, _MOST = 5, 20


def merged(results: Scored) -> list[Hypothesis]:
    """Best first, with the spellings of one text taken together."""
    texts: dict[str, str] = {}
    scores: dict[str, float] = {}
    for text, score in results:
        if key := spoken_form(text):
            texts.setdefault(key, text)
            scores[key] = float(np.logaddexp(scores.get(key, -math.inf), score))
    best = sorted(scores, key=lambda key: -scores[key])[:_MOST]
    return [Hypothesis(texts[key], scores[key]) for key in best]


def likely(results: Scored, within_nats: float) -> list[str]:
    """The best text, and those that come near it."""
    ranked = merged(results)
    return [text for text, score in ranked if score > ranked[0].score - within_nats]


def best_first(heard: Sequence[Scored], language: Language) -> list[Hypothesis]:
    """One list from each recogniser's, given in the order in which they were asked.

    The texts are the last one's, which has weighed the others' too. Those vote by sound, since
    they may spell from a short dictionary.
    """
    *earlier, last = heard
    votes = [
        {sound: x - each[0].score for text, x in reversed(each) for sound in sounds(text, language)}
        for each in map(merged, earlier)
    ]
    offered = merged(last)
    ranked = []
    for text, score in offered:
        if method(language) == "pinyin":
            score = tuning.CHARACTER_WEIGHT * score + _by_syllables(text, offered)
        else:
            score *= tuning.LAST_WEIGHT
        score += _likeness_to_a_guess(text, offered[0][0], language)
        for vote in votes:
            given = (vote[sound] for sound in sounds(text, language) if sound in vote)
            score += tuning.EARLIER_WEIGHT * max([tuning.UNHEARD_NATS, *given])
        ranked.append(Hypothesis(text, score))
    return sorted(ranked, key=lambda each: -each.score)


def transcript(ranked: Sequence[str]) -> Transcript:
    return Transcript(ranked[0], tuple(ranked[1:_SHOWN]), tuple(ranked[_SHOWN:_MOST]))


def _by_syllables(text: str, offered: Scored) -> float:
    """The score of all the texts together that have this one's syllables."""
    own, scores = _syllables(text), []
    for other, score in offered:
        theirs = _syllables(other)
        if list(map(toneless, theirs)) == list(map(toneless, own)):
            scores.append(score - tuning.TONE_NATS * sum(map(operator.ne, own, theirs)))
    return float(np.logaddexp.reduce(scores))


@lru_cache(maxsize=4 * _MOST)
def _syllables(text: str) -> list[str]:
    return syllables(spoken_form(text))


def _likeness_to_a_guess(text: str, likeliest: str, language: Language) -> float:
    """Recognisers expect running talk. A brief guess is more often one word, in its plain form."""
    text, everyday = text.lower(), common_words(language)
    leaning = language.data("hearing.leanings")
    words = text.split()
    triples = list(zip(words, words[1:], words[2:], strict=False))
    if len(set(triples)) < len(triples):
        return -tuning.REPETITION_NATS
    if likeliest.count(" ") > 1:
        # Beside a sentence, a single word is most often just its beginning.
        return 0.0
    is_inflected = any(
        text.endswith(ending)
        and len(stem := text.removesuffix(ending) + plain) > 2
        and everyday.get(stem, math.inf) < everyday.get(text, math.inf)
        for ending, plain in language.data("hearing.inflections")
    )
    return float(
        leaning["everyday"] * (text in everyday)
        + leaning["inflected"] * is_inflected
        + leaning["several_words"] * (" " in text)
    )
