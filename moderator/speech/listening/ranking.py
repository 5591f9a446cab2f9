"""From the two recognisers' scored lists to one. Scores are logarithms of chances."""

import math
import re
from collections.abc import Sequence

import numpy as np

from moderator.language import Language
from moderator.speech.events import Transcript
from moderator.speech.listening.merging import from_texts, spoken_form
from moderator.words.family import is_obscene
from moderator.words.lore import common_words
from moderator.words.sounds import sounds

Scored = Sequence[tuple[str, float]]

_MOST = 20
# Whisper is surer of itself than it should be.
_TRUST = 0.8
# What Vosk's vote is worth beside Whisper's, and the least that it gives a text that it never had.
_VOTE, _UNHEARD = 0.25, -6.0
# Each word costs a long answer some of its score, so Whisper would rather leave the last ones out.
_A_WORD = 0.5
# The smaller Whispers are apt to say a whole answer over again.
_STUTTER = -4.0
# Below this chance, the speaker is asked once more.
_SURE = 0.35
# Whisper ends a sentence wherever a title has a pause. "Mrs." and initials are shorter.
_STOP_AT_A_PAUSE = re.compile(r"(?<=[^\W\d]{4})\.+(?= )")


def merged(results: Scored) -> Scored:
    """Best first and against the best, with the spellings of one text taken together."""
    texts: dict[str, str] = {}
    scores: dict[str, float] = {}
    for text, score in results:
        if key := spoken_form(text):
            texts.setdefault(key, text)
            scores[key] = float(np.logaddexp(scores.get(key, -math.inf), score))
    best = sorted(scores, key=lambda key: -scores[key])[:_MOST]
    return [(texts[key], scores[key] - scores[best[0]]) for key in best]


def rank(results: Scored, language: Language, vosk: Scored = (), brief: bool = True) -> Scored:
    """Vosk votes by sound, since it spells from a short dictionary."""
    votes = {sound: score for text, score in reversed(vosk) for sound in sounds(text, language)}
    ranked = []
    for text, score in merged(results):
        vote = max([_UNHEARD, *(votes.get(each, _UNHEARD) for each in sounds(text, language))])
        score = _TRUST * score + _VOTE * vote
        ranked.append((text, score + _likeness_to_a_guess(text, language, brief)))
    return sorted(ranked, key=lambda each: -each[1])


def transcript(ranked: Scored, language: Language, family: bool) -> Transcript:
    kept = [each for each in ranked if not (family and is_obscene(each[0], language))]
    if not kept:
        return Transcript("", sure=not ranked)
    # Saying it again would not tell flour from flower.
    heard = sounds(kept[0][0], language)
    chances = [(math.exp(score - ranked[0][1]), sounds(text, language)) for text, score in ranked]
    alike = sum(chance for chance, said in chances if not heard.isdisjoint(said))
    sure = alike > _SURE * sum(chance for chance, _ in chances)
    return from_texts([_as_written(text, language) for text, _ in kept], sure)


def _likeness_to_a_guess(text: str, language: Language, brief: bool) -> float:
    """Recognisers expect running talk. A brief guess is more often one word, in its plain form."""
    text, everyday = text.lower(), common_words(language)
    leaning = language.data("hearing.leanings")
    words = text.split()
    triples = list(zip(words, words[1:], words[2:], strict=False))
    if len(set(triples)) < len(triples):
        return _STUTTER
    is_inflected = any(
        text.endswith(ending)
        and len(stem := text.removesuffix(ending) + plain) > 2
        and everyday.get(stem, math.inf) < everyday.get(text, math.inf)
        for ending, plain in language.data("hearing.inflections")
    )
    return float(
        leaning["everyday"] * (text in everyday)
        + leaning["inflected"] * is_inflected
        + (leaning["several_words"] * (" " in text) if brief else _A_WORD * text.count(" "))
    )


def _as_written(text: str, language: Language) -> str:
    """Whisper capitalises whatever comes first. A lone everyday word needs no capital."""
    text = _STOP_AT_A_PAUSE.sub("", text)
    return text.lower() if len(text) > 1 and text.lower() in common_words(language) else text
