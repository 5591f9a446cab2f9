"""From the two recognisers' scored lists to one."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from moderator.language import Language
from moderator.speech.events import Transcript
from moderator.speech.hearing.merging import from_texts, spoken_form
from moderator.words.family import is_obscene
from moderator.words.lore import common_words

Scored = Sequence[tuple[str, float]]

_MOST = 30
_SURE = 0.4


@dataclass
class Candidate:
    """Scores are logarithms of chances, against that recogniser's best."""

    text: str
    whisper: float = -math.inf
    vosk: float = -math.inf


def pool(whisper: Scored, vosk: Scored) -> list[Candidate]:
    candidates: dict[str, Candidate] = {}
    for engine, results in (("whisper", whisper), ("vosk", vosk)):
        for text, score in results:
            if key := spoken_form(text):
                candidate = candidates.setdefault(key, Candidate(text))
                total = np.logaddexp(getattr(candidate, engine), score - results[0][1])
                setattr(candidate, engine, float(total))
    return list(candidates.values())


def rank(candidates: Iterable[Candidate], language: Language) -> list[tuple[str, float]]:
    """Texts and their scores, best first."""
    scored = [(c.text, max(c.whisper, -14) + 0.5 * max(c.vosk, -8)) for c in candidates]
    return sorted(scored, key=lambda each: -each[1])


def transcript(ranked: Scored, language: Language, family: bool) -> Transcript:
    kept = [each for each in ranked[:_MOST] if not (family and is_obscene(each[0], language))]
    if not kept:
        return Transcript("", sure=not ranked)
    chance = 1 / sum(math.exp(score - kept[0][1]) for _, score in ranked)
    return from_texts([_as_written(text, language) for text, _ in kept], chance > _SURE)


def _as_written(text: str, language: Language) -> str:
    """Whisper capitalises whatever comes first. A lone everyday word needs no capital."""
    return text.lower() if len(text) > 1 and text.lower() in common_words(language) else text
