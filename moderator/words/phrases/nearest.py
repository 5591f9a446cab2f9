"""The wording that sounds most like a text, where each character is a syllable.

A recogniser often gets Mandarin's syllables nearly right and its characters wrong, above all in a
regional accent: 现在水里潜 for 现在谁领先. A template allows too many sentences to list, so the
edit distance is worked out along it.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import inf

import hassil

from moderator.language import Language
from moderator.words.sounds.distance import distance, word_sounds
from moderator.words.word_data import meanings, space

# A longer text is no single command.
_MOST_SYLLABLES = 16

# For each beginning of the text, from the empty one on: the least cost of hearing a wording as
# that, and the wording. A syllable that is lost or added costs 1.
_Row = list[tuple[float, str]]


@dataclass(frozen=True, eq=False)
class Wordings:
    language: Language
    template: str
    # What may stand in each slot. A wording with any other slot is never the nearest.
    slots: Mapping[str, Sequence[str]]

    def nearest(self, text: str, within: float) -> tuple[float, str]:
        """The share of the sound that differs, and the wording. Past `within`, neither is exact.

        One syllable is left out of the count, since a short text is near many things by chance.
        """
        heard = "".join(filter(str.isalnum, text))
        is_wanted = not space(self.language) and 1 < len(heard) <= _MOST_SYLLABLES
        return _nearest(self, heard, within) if is_wanted else (inf, "")


@lru_cache(maxsize=64)
def _nearest(wordings: Wordings, heard: str, within: float) -> tuple[float, str]:
    language, most = wordings.language, within * (len(heard) - 1)

    def after_syllable(row: _Row, syllable: str) -> _Row:
        after = [(row[0][0] + 1, row[0][1] + syllable)]
        for place, other in enumerate(heard):
            (cost, so_far), (lost_cost, lost_so_far) = row[place : place + 2]
            misheard = cost + _apart(syllable, other, language), so_far + syllable
            lost = lost_cost + 1, lost_so_far + syllable
            added = after[-1][0] + 1, after[-1][1]
            after.append(min(misheard, lost, added))
        return after

    def after_any(row: _Row, ways: Iterable[hassil.Expression]) -> _Row:
        rows = (after(row, way) for way in ways)
        return [min(cells) for cells in zip([(inf, "")] * len(row), *rows, strict=True)]

    def after(row: _Row, part: hassil.Expression) -> _Row:
        # Costs only grow, and most wordings are out of reach after a syllable or two.
        if min(row)[0] > most + 1e-9:
            return row
        match part:
            case hassil.TextChunk():
                for syllable in filter(str.isalnum, part.text):
                    row = after_syllable(row, syllable)
            case hassil.ListReference():
                row = after_any(row, map(hassil.TextChunk, wordings.slots.get(part.slot_name, ())))
            case hassil.RuleReference():
                row = after_any(row, map(_parsed, meanings(language, "rules")[part.rule_name]))
            case hassil.Alternative():
                row = after_any(row, part.items)
            case hassil.Sequence():
                for item in part.items:
                    row = after(row, item)
        return row

    start = [(float(count), "") for count in range(len(heard) + 1)]
    cost, wording = after(start, _parsed(wordings.template))[-1]
    return cost / (len(heard) - 1), wording


@cache
def _parsed(template: str) -> hassil.Expression:
    return hassil.parse_sentence(template).expression


@lru_cache(maxsize=1 << 15)
def _apart(one: str, other: str, language: Language) -> float:
    """Of two wordings that sound alike, the one that was written is the nearer."""
    return 0.001 * (one != other) + distance(
        word_sounds(one, language), word_sounds(other, language)
    )
