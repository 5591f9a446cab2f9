"""A folder of recordings with a manifest.tsv: a row a clip, with its file, text, lang and set."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from unicode_rbnf import RbnfEngine

from moderator.speech.audio.files import stream_audio
from moderator.speech.audio.sampling import Samples

_ENGLISH = RbnfEngine.for_language("en")


@dataclass(frozen=True)
class Clip:
    path: Path
    # Empty for noise and chatter.
    text: str
    language: str
    group: str

    def samples(self) -> Samples:
        return np.concatenate([*stream_audio(self.path)])

    def is_right(self, heard: str) -> bool:
        """Ignoring case, spaces and punctuation, with digits read as words."""
        return self._plain(heard) == self._plain(self.text)

    def _plain(self, text: str) -> str:
        if self.language == "en":
            text = re.sub(r"\d+", lambda digits: _ENGLISH.format_number(int(digits[0])).text, text)
        return "".join(filter(str.isalnum, text.lower()))


def read_manifest(folder: Path) -> dict[str, list[Clip]]:
    sets: dict[str, list[Clip]] = {}
    with (folder / "manifest.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            clip = Clip(folder / row["file"], row["text"], row["lang"], row["set"])
            sets.setdefault(clip.group, []).append(clip)
    return sets
