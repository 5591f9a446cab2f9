"""Which topic a sentence is about, by the words that it shares with each topic's examples.

It is a ridge regression on TF-IDF weights, solved when it is first needed.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import log, sqrt

import numpy as np

from moderator.words.sounds.pinyin import simplified
from moderator.words.wordings import HAN, bare_words

_TOKEN = re.compile(rf"{HAN.pattern}|\S+")
# Stands in for a stemmer: "cancels" and "cancelled" start alike.
_STEM_LETTERS = 4


class Topics:
    def __init__(self, examples: Mapping[str, Sequence[str]]) -> None:
        self._names = list(examples)
        topics = [place for place, texts in enumerate(examples.values()) for _ in texts]
        self._rows: dict[str, list[int]] = defaultdict(list)
        for row, text in enumerate(text for texts in examples.values() for text in texts):
            for feature in _features(text):
                self._rows[feature].append(row)
        self._count = len(topics)
        shared = np.zeros((self._count, self._count), np.float32)
        for feature, rows in self._rows.items():
            shared[np.ix_(rows, rows)] += self._weight(feature)
        lengths = np.sqrt(shared.diagonal())[:, None]
        likeness = shared / lengths / lengths.T + np.eye(self._count, dtype=np.float32)
        self._votes = np.linalg.solve(likeness, np.eye(len(examples))[topics]) / lengths

    def nearest(self, text: str) -> tuple[str, float]:
        """With its score: about 1 for a typical example, and about 0 for unrelated words."""
        known = sorted(_features(text) & self._rows.keys())
        scores = np.zeros(len(self._names))
        for feature in known:
            scores += self._weight(feature) * self._votes[self._rows[feature]].sum(axis=0)
        length = sqrt(sum(map(self._weight, known))) or 1.0
        return self._names[scores.argmax()], float(scores.max() / length)

    def _weight(self, feature: str) -> float:
        return (1 + log(self._count / len(self._rows[feature]))) ** 2


def _features(text: str) -> set[str]:
    """Each word, its stem, and each pair of words. A Chinese character counts as a word."""
    words = _TOKEN.findall(" ".join(bare_words(simplified(text))))
    stems = (f"{word[:_STEM_LETTERS]}-" for word in words)
    return {*words, *stems, *map(" ".join, pairwise(["", *words, ""]))}
