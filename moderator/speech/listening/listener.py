"""Turns one source's samples into events. A state machine on audio time, for one thread."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass

import numpy as np

from moderator.speech import tuning
from moderator.speech.audio.sampling import FRAME, FRAME_SECONDS, Samples, decibels, frames_in
from moderator.speech.events import Addressed, Answered, Event, Hearing, ListenRequest
from moderator.speech.listening.decision import NOTHING
from moderator.speech.listening.evidence import AnswerBefore, Decision, Evidence
from moderator.speech.listening.recognition import Recognition
from moderator.speech.listening.utterance import Frame, Utterance
from moderator.speech.listening.voice import VoiceDetector
from moderator.speech.recognisers.fair_queue import FairQueue
from moderator.speech.recognisers.loading import Recognisers

LONGEST_ANSWER_SECONDS = 25.0
# Talk with no pause is cut here, and its end is heard again, in case a command was cut in two.
_LONGEST_TALK_SECONDS, _OVERLAP_SECONDS = 8.0, 2.5
_FOLLOW_FRAMES = 4
_MOST_WAITING = 3


@dataclass
class _Underway:
    frames: list[Frame]
    silent_frames: int = 0
    # Set at a pause, and dropped if the speaker goes on.
    decided: tuple[Evidence, Decision] | None = None
    decoding: Future[Decision] | None = None
    # The question for which `Answered` has gone out.
    announced: ListenRequest | None = None

    @property
    def said(self) -> Utterance:
        return Utterance(tuple(self.frames))

    def has_waited(self, seconds: float) -> bool:
        return self.silent_frames >= frames_in(seconds)

    @property
    def question(self) -> ListenRequest | None:
        """What it has been decided that this answers."""
        return self.said.question if self.decided and self.decided[1].kind == "answer" else None


class Listener:
    """With a queue, answers are decoded while listening goes on. Without, `feed` does it all."""

    def __init__(
        self,
        recognisers: Recognisers,
        emit: Callable[[Event], None],
        queue: FairQueue | None = None,
    ) -> None:
        self.request = ListenRequest(recognisers.language)
        # Whether the sound that is being fed has had to wait.
        self.is_behind = False
        # Whether speech is decoded as it comes, which a recording has no need of.
        self.follows = True
        self.recognition = Recognition(recognisers, emit, queue)
        self._emit, self._is_live = emit, queue is not None
        self._voice = VoiceDetector()
        self._left_over: Samples = np.zeros(0, np.float32)
        self._lead: deque[Frame] = deque(maxlen=frames_in(tuning.LEAD_SECONDS))
        self._now: _Underway | None = None
        # Going round: the answer before, until it is known whether `_now` belongs to it.
        self._before: _Underway | None = None
        # Going round: how loud the last answer was.
        self._player_db = np.inf

    @property
    def is_hearing(self) -> bool:
        return self._now is not None

    def feed(self, samples: Samples, narrating: bool = False) -> None:
        samples = np.clip(np.nan_to_num(samples), -4, 4)
        samples = np.concatenate([self._left_over, samples], dtype=np.float32)
        whole = len(samples) - len(samples) % FRAME
        self._left_over = samples[whole:]
        for block in samples[:whole].reshape(-1, FRAME):
            self._step(self._frame(block.copy(), narrating))
            self.recognition.send_decoded()

    def end_speech(self) -> None:
        """As silence would. For a source that has stopped."""
        while self._now:
            self.feed(np.zeros(FRAME, np.float32))

    def forget_room(self) -> None:
        """What comes next is another recording."""
        self._voice.forget_room()
        self._lead.clear()
        self._left_over, self._player_db = self._left_over[:0], np.inf

    def _frame(self, samples: Samples, narrating: bool) -> Frame:
        level_db, request = decibels(samples), self.request
        voiced = self._voice.hears(samples, level_db, narrating)
        open_answer = self._before or self._now
        if request.expects == "nothing" and open_answer and open_answer.announced:
            # The last caller may go on too, although nobody is called after them.
            request = open_answer.announced
        if not request.goes_round:
            self._player_db = np.inf
        is_loud = level_db > self._player_db - tuning.NEXT_PLAYER_DB
        is_player = is_loud or not narrating
        if voiced and not is_loud and self._now and self._now.question:
            # After an answer, a softer voice may be the moderator's echo or the room's chatter.
            among_talk = self._now.said.is_among_talk()
            voiced = not (narrating or (request.goes_round and among_talk))
        wanted = voiced and is_player and request.expects != "nothing"
        return Frame(samples, level_db, self._voice.lately_db, voiced, narrating, request, wanted)

    def _step(self, frame: Frame) -> None:
        if self._now and self._now.decided and frame.voiced:
            self._go_on(self._now, self._now.decided[1])
        if self._now is None:
            if not frame.voiced:
                self._lead.append(frame)
                return
            self._now = _Underway(list(self._lead))
            self._lead.clear()
        now = self._now
        if frame.wanted and any(f.voiced for f in now.frames) and not now.said.question:
            self._voice.forget_speaker()
        now.frames.append(frame)
        now.silent_frames = 0 if frame.voiced else now.silent_frames + 1
        if now.decided is None:
            longest = LONGEST_ANSWER_SECONDS if self._is_answering(now) else _LONGEST_TALK_SECONDS
            if len(now.frames) * FRAME_SECONDS >= longest:
                self._cut(now)
            elif now.has_waited(self._pause_seconds(now)):
                self._decide(now)
            elif len(now.frames) % _FOLLOW_FRAMES == 0:
                self._follow(now)
        if self._now and self._now.decided:
            self._wait(self._now, *self._now.decided)

    def _is_answering(self, now: _Underway) -> bool:
        question = now.said.question
        return question is not None and question.expects != "reply"

    def _pause_seconds(self, now: _Underway) -> float:
        """Nobody waits on a recording, so a long answer in one is not read anew at each pause."""
        if self.follows or self.request.goes_round or not self._is_answering(now):
            return tuning.PAUSE_SECONDS
        is_long = now.said.voiced_seconds > tuning.LONG_ANSWER_SECONDS
        return tuning.RESUME_SECONDS if is_long else tuning.PAUSE_SECONDS

    def _go_on(self, now: _Underway, decision: Decision) -> None:
        """A voice, after a pause: the same speaker's or, going round, perhaps the next one's."""
        question = now.question
        if question and question.goes_round and decision.wait_seconds <= tuning.WORDS_SECONDS:
            self._before = now
            self._lead.extend(now.frames[-now.silent_frames :])
            self._now = None
        else:
            now.decided = now.decoding = None

    def _follow(self, now: _Underway) -> None:
        said = now.said
        text = self.recognition.follow(said) if self.follows else ""
        if self._before and said.voiced_seconds > tuning.LONGEST_REPLY_SECONDS:
            # The answer before must not wait for the end of a long speech.
            self._report(self._before, followed=True)
            self._before = None
        # What is only heard under the moderator's voice may be its echo.
        is_player = any(frame.wanted and not frame.narrating for frame in now.frames)
        if said.question and is_player and now.silent_frames < _FOLLOW_FRAMES:
            self._emit(Hearing(self.request.ticket if self._before else said.question.ticket, text))

    def _decide(self, now: _Underway) -> None:
        before, earlier = self._before, None
        if before and before.decided:
            onset = next(at for at, frame in enumerate(now.frames) if frame.voiced)
            spliced = Utterance(
                (*before.frames[: -before.silent_frames], *now.frames[max(0, onset - 1) :])
            )
            pause_seconds = before.silent_frames * FRAME_SECONDS
            earlier = AnswerBefore(before.decided[1].text, pause_seconds, spliced)
        end = len(now.frames) - now.silent_frames + frames_in(tuning.PAUSE_SECONDS)
        evidence = self.recognition.first_pass(Utterance(tuple(now.frames[:end])), earlier)
        is_skipped = self._is_skipped(evidence)
        now.decided = evidence, NOTHING if is_skipped else self.recognition.decide(evidence)
        self._before = None
        if before and earlier and now.decided[1].kind == "continuation":
            now.frames, now.announced = list(earlier.spliced.frames), before.announced
            self._decide(now)
        elif before:
            self._report(before, followed=now.question is not None)
        if now.question and now.question.goes_round:
            self._player_db = now.said.level_db

    def _is_skipped(self, evidence: Evidence) -> bool:
        """A computer that cannot keep up with the chatter skips what is probably more of it."""
        question = evidence.answer.said.question if evidence.answer else None
        is_likely = (evidence.command and evidence.command.quick) or (
            question and question.expects != "reply"
        )
        return not is_likely and (self.is_behind or len(self.recognition.waiting) >= _MOST_WAITING)

    def _wait(self, now: _Underway, evidence: Evidence, decision: Decision) -> None:
        question = now.question
        if question and decision.is_plain:
            self._announce(now, question)
        if not now.has_waited(decision.wait_seconds):
            return
        if question and question.expects != "reply":
            self._announce(now, question)
            if self._is_live and not now.decoding:
                now.decoding = self.recognition.decode(evidence)
            moved_on = now.frames[-1].narrating or self.request.ticket != question.ticket
            open_seconds = 0.0 if moved_on else tuning.RESUME_SECONDS
            if not now.has_waited(tuning.WORDS_SECONDS if question.goes_round else open_seconds):
                return
        self._end(now)

    def _cut(self, now: _Underway) -> None:
        self._decide(now)
        self._end(now)
        if now.decided and now.decided[1].kind == "nothing":
            self._now = _Underway(now.frames[-frames_in(_OVERLAP_SECONDS) :])

    def _end(self, now: _Underway) -> None:
        self._now = None
        self._voice.forget_speaker()
        self._lead.extend(now.frames[len(now.frames) - now.silent_frames :])
        self._report(now)

    def _announce(self, now: _Underway, question: ListenRequest, followed: bool = False) -> None:
        if not now.announced and now.decided:
            now.announced = question
            self._emit(Answered(question.ticket, now.decided[1].text, followed))

    def _report(self, now: _Underway, followed: bool = False) -> None:
        if now.decided is None:
            return
        evidence, decision = now.decided
        if question := now.question:
            self._announce(now, question, followed)
        if now.announced:
            decoding = now.decoding or self.recognition.decode(evidence)
            self.recognition.waiting.append((now.announced.ticket, decoding))
        for transcript in decision.transcripts if decision.kind == "command" else ():
            asked = (evidence.command.said if evidence.command else now.said).request
            # "Undo" is about the guess before it, which must arrive first.
            self.recognition.send_decoded(wait=True)
            self._emit(Addressed(asked.ticket, transcript))
