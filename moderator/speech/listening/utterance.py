"""A stretch of speech, and the parts of it that are one speaker's."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from moderator.language import language_named
from moderator.speech import tuning
from moderator.speech.audio.sampling import FRAME_SECONDS, Samples, frames_in
from moderator.speech.events import ListenRequest
from moderator.speech.recognisers.interface import Hypothesis, Request, Sound

# The shortest silence that parts two voices, and the longest that an echo takes to arrive.
_GAP_FRAMES, _ECHO_DELAY_FRAMES = 3, 7


@dataclass(frozen=True)
class Frame:
    samples: Samples
    level_db: float
    # The level of the louder moments in the last two seconds.
    lately_db: float
    voiced: bool
    narrating: bool
    request: ListenRequest
    # Whether this is speech that needs no wake word.
    wanted: bool


@dataclass(frozen=True)
class Utterance:
    frames: tuple[Frame, ...]
    # The second passes that have been made, so that none is made twice.
    passes: dict[Request, list[Hypothesis]] = field(default_factory=dict)

    @cached_property
    def samples(self) -> Samples:
        return np.concatenate([frame.samples for frame in self.frames])

    @cached_property
    def sound(self) -> Sound:
        return Sound(self.samples, language_named(self.frames[-1].request.language))

    @property
    def seconds(self) -> float:
        return len(self.frames) * FRAME_SECONDS

    @cached_property
    def voiced(self) -> tuple[Frame, ...]:
        return tuple(frame for frame in self.frames if frame.voiced) or self.frames

    @property
    def voiced_seconds(self) -> float:
        return len(self.voiced) * FRAME_SECONDS

    @cached_property
    def question(self) -> ListenRequest | None:
        """The request under which this may be an answer or a reply."""
        return next((frame.request for frame in self.frames if frame.wanted), None)

    @property
    def request(self) -> ListenRequest:
        """The request under which this may be a command."""
        return self.voiced[: 2 * _ECHO_DELAY_FRAMES][-1].request

    @property
    def interrupts(self) -> bool:
        """Whether it began while the moderator was speaking."""
        opening = self.voiced[: 2 * _ECHO_DELAY_FRAMES]
        return 2 * sum(frame.narrating for frame in opening) > len(opening)

    @property
    def level_db(self) -> float:
        """Of its loudest vowel. A click is too short to count."""
        return sorted(frame.level_db for frame in self.frames)[-_GAP_FRAMES:][0]

    def is_among_talk(self) -> bool:
        """Whether the room was loud when it began."""
        return self.frames[0].lately_db > self.level_db - tuning.FAINT_DB

    def answer_part(self) -> "Utterance | None":
        """The part that answers the question, without the moderator's own voice."""
        asked = next((at for at, frame in enumerate(self.frames) if frame.wanted), None)
        if asked is None:
            return None
        before, after = self.frames[:asked], self.frames[asked:]
        if not any(frame.voiced for frame in before):
            return self
        early = frames_in(tuning.EARLY_SECONDS)
        start = self._onset(asked, early)
        if start is None:
            faint = _peak_db(after) < _peak_db(before[-early:]) - tuning.SOFTER_DB
            if faint and Utterance(after).voiced_seconds < tuning.ECHO_SECONDS:
                return None
            start = asked
        return Utterance(self.frames[max(0, start - _GAP_FRAMES - 1) :])

    def one_voice(self, seconds: tuple[float, float] | None = None) -> "Utterance":
        """Without the softer talk before whoever spoke between those times, or spoke loudest."""
        levels = np.array([frame.level_db for frame in self.frames])
        times = seconds or (0, self.seconds)
        start, end = (min(frames_in(max(0, each)), len(levels) - 1) for each in times)
        loudest = start + int(levels[start : end + 1].argmax())
        own_db = Utterance(self.frames[start : end + 1]).level_db
        loud = np.flatnonzero(levels[: loudest + 1] >= own_db - tuning.SOFTER_DB)
        pauses = np.flatnonzero(np.diff(loud) > frames_in(tuning.OWN_PAUSE_SECONDS))
        began = min(int(np.split(loud, pauses + 1)[-1][0]), start if seconds else loudest)
        first = max(0, began - frames_in(tuning.LEAD_SECONDS))
        is_quiet = self.frames[first].lately_db < own_db - tuning.FAINT_DB
        is_alone = not any(frame.voiced for frame in self.frames[:first])
        return self if is_quiet or is_alone else Utterance(self.frames[first:])

    def _onset(self, index: int, early: int) -> int | None:
        """Where the voice that is heard at `index` began, if that was lately and it is no echo."""
        for start in range(index, max(-1, index - early), -1):
            if not any(frame.voiced for frame in self.frames[max(0, start - _GAP_FRAMES) : start]):
                lately = self.frames[max(0, start - _ECHO_DELAY_FRAMES) : start + 1]
                is_echo = self.frames[start].narrating and not all(f.narrating for f in lately)
                return None if is_echo else start
        return None


def _peak_db(frames: Iterable[Frame]) -> float:
    return max(frame.level_db for frame in frames)
