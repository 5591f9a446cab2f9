"""A recording, heard by the same listener as the microphone is."""

from dataclasses import replace

from moderator.language import language
from moderator.problem import Problem
from moderator.speech.audio.sampling import FRAME, RATE, Samples
from moderator.speech.events import Commanded, Event, Heard, ListenRequest, Notice, Transcript
from moderator.speech.listening.listener import Listener
from moderator.speech.listening.verdict import is_hesitation
from moderator.speech.recognisers.loading import Recognisers

# A guess is not waited for so often: most are over by then, and cost a single decoding.
_GUESS_BLOCK, _COMMAND_BLOCK = 10 * RATE, 4 * FRAME


class Playback:
    def __init__(
        self, recognisers: Recognisers, attention: ListenRequest, family: bool = True
    ) -> None:
        self._language = language(recognisers.language)
        self._attention = attention
        self._events: list[Event] = []
        self._listener = Listener(recognisers, self._note, family)
        # Recognisers that have failed since the start.
        self.problems: list[Problem] = []

    def guess(self, samples: Samples) -> Transcript:
        """The first answer, as if its speaker had just been called."""
        self._begin(replace(self._attention, expects="answer"))
        for start in range(0, len(samples), _GUESS_BLOCK):
            self._listener.feed(samples[start : start + _GUESS_BLOCK])
            self._listener.catch_up()
            if self._answer():
                break
        self._listener.restart()
        return self._answer() or Transcript("")

    def commands(self, samples: Samples) -> list[Commanded]:
        self._begin(self._attention)
        for start in range(0, len(samples), _COMMAND_BLOCK):
            self._listener.feed(samples[start : start + _COMMAND_BLOCK])
            self._listener.catch_up()
        self._listener.restart()
        return [event for event in self._events if isinstance(event, Commanded)]

    def close(self) -> None:
        self._listener.close()

    def _begin(self, attention: ListenRequest) -> None:
        self._events.clear()
        self._listener.attend(attention)

    def _note(self, event: Event) -> None:
        if isinstance(event, Notice):
            self.problems.append(event.problem)
        self._events.append(event)

    def _answer(self) -> Transcript | None:
        heard = (event.transcript for event in tuple(self._events) if isinstance(event, Heard))
        return next((each for each in heard if not is_hesitation(each.text, self._language)), None)
