"""A stretch of speech, with what the listener was attending to at each moment of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from moderator.speech.audio.sampling import FRAME, FRAME_SECONDS, Samples
from moderator.speech.events import ListenRequest

# All in frames. How long before its turn an answer may start, and how much is kept before that.
_EARLY, _LEAD = 22, 4
# A voice that starts as soon after the moderator's as this is its echo.
_ECHO_DELAY = 7
_GAP = 3
# The words just before a moment may be the speaker's own.
_OWN_WORDS_SECONDS, _QUIET_DB, _AS_LOUD_DB = 0.8, 24, 2
# The soft sounds of a word lie within this of its loud ones.
_CONSONANT, _HUSHED = 5, 0.05
# Kept before the loudest voice, which may have begun with a soft word.
_SOFT_WORD = 12
# What is left after the moderator stops is its echo if it is this short and softer.
_ECHO_TAIL, _SOFTER_DB = 9, 6


@dataclass(frozen=True)
class Frame:
    samples: Samples
    level_db: float
    # The level of the louder moments in the last two seconds.
    lately_db: float
    voiced: bool
    narrating: bool
    attention: ListenRequest

    @property
    def is_wanted(self) -> bool:
        """Whether this is speech that needs no wake word."""
        asked = self.attention.expects != "nothing" or bool(self.attention.replies)
        return asked and self.voiced and not self.narrating


@dataclass(frozen=True)
class Utterance:
    frames: tuple[Frame, ...]
    # The first frame that is wanted without a wake word, if any is.
    asked_at: int | None = None

    def plus(self, frame: Frame) -> "Utterance":
        first = self.asked_at is None and frame.is_wanted
        return Utterance((*self.frames, frame), len(self.frames) if first else self.asked_at)

    @property
    def samples(self) -> Samples:
        return np.concatenate([frame.samples for frame in self.frames])

    @property
    def seconds(self) -> float:
        return len(self.frames) * FRAME_SECONDS

    @property
    def voiced_seconds(self) -> float:
        return sum(frame.voiced for frame in self.frames) * FRAME_SECONDS

    @property
    def question(self) -> ListenRequest | None:
        """The attention under which this may be an answer or a reply."""
        return None if self.asked_at is None else self.frames[self.asked_at].attention

    def reply(self) -> "Utterance | None":
        """The part that answers the question, without the moderator's own voice."""
        if self.asked_at is None:
            return None
        before, after = self.frames[: self.asked_at], self.frames[self.asked_at :]
        if not any(frame.voiced for frame in before):
            return self
        start = self._onset(self.asked_at)
        if start is None:
            faint = _peak_db(after) < _peak_db(before[-_EARLY:]) - _SOFTER_DB
            if faint and sum(frame.voiced for frame in after) < _ECHO_TAIL:
                return None
            start = self.asked_at
        start = max(0, start - _LEAD)
        return Utterance(self.frames[start:], self.asked_at - start)

    def between(self, start_seconds: float, end_seconds: float | None = None) -> "Utterance":
        start = min(max(0, round(start_seconds / FRAME_SECONDS)), len(self.frames) - 1)
        end = None if end_seconds is None else max(start + 1, round(end_seconds / FRAME_SECONDS))
        return Utterance(self.frames[start:end])

    def loudness_db(self) -> float:
        """Of its vowels, more or less."""
        return float(np.percentile([frame.level_db for frame in self.frames], 80))

    def has_talk_before(self, seconds: float, level_db: float) -> bool:
        """Whether softer voices were talking when a voice of this level spoke at this moment."""
        lately_db = self.between(seconds - _OWN_WORDS_SECONDS).frames[0].lately_db
        return level_db - _QUIET_DB < lately_db < level_db - _AS_LOUD_DB

    def from_its_loudest_voice(self) -> "Utterance":
        """Without the softer talk that came before."""
        levels = np.array([frame.level_db for frame in self.frames])
        loud = np.flatnonzero(levels > np.sort(levels)[-_GAP:][0] - _SOFTER_DB)
        return Utterance(self.frames[max(0, loud[0] - _SOFT_WORD) :])

    def foreground(self, level_db: float) -> Samples:
        """The sound, hushed wherever nothing near is as loud as this."""
        loud = np.array([frame.level_db > level_db for frame in self.frames])
        near = np.convolve(loud, np.ones(2 * _CONSONANT + 1))[_CONSONANT:-_CONSONANT] > 0
        middles = (np.arange(len(loud)) + 0.5) * FRAME
        gains = np.interp(np.arange(len(loud) * FRAME), middles, np.where(near, 1, _HUSHED))
        return (self.samples * gains).astype(np.float32)

    def heeded(self) -> ListenRequest:
        """What counts as a command here: only an interruption, if the moderator was speaking."""
        frames = [frame for frame in self.frames if frame.voiced] or self.frames
        opening = frames[: 2 * _ECHO_DELAY]
        attention = opening[-1].attention
        if 2 * sum(frame.narrating for frame in opening) <= len(opening):
            return attention
        return replace(attention, phrases=attention.interruptions, openers=())

    def _onset(self, index: int) -> int | None:
        """Where the voice that is heard at `index` began, if that was lately and it is no echo."""
        for start in range(index, max(-1, index - _EARLY), -1):
            if not any(frame.voiced for frame in self.frames[max(0, start - _GAP) : start]):
                lately = self.frames[max(0, start - _ECHO_DELAY) : start + 1]
                is_echo = self.frames[start].narrating and not all(f.narrating for f in lately)
                return None if is_echo else start
        return None


def _peak_db(frames: Iterable[Frame]) -> float:
    return max(frame.level_db for frame in frames)
