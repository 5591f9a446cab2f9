"""A recording, heard by the same listener as a microphone is, but in no real time."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace

import numpy as np

from moderator.problem import Problem
from moderator.speech.audio.sampling import FRAME, Samples
from moderator.speech.events import Addressed, Event, Heard, ListenRequest, Notice, Transcript
from moderator.speech.listening.endings import is_hesitation
from moderator.speech.listening.listener import Listener
from moderator.speech.recognisers.loading import Recognisers

# All of its samples, or blocks of them.
Recording = Samples | Iterable[Samples]


class RecordingListener:
    def __init__(self, recognisers: Recognisers) -> None:
        self._language = recognisers.spoken
        self._events: list[Event] = []
        self._listener = Listener(recognisers, self._events.append)
        self._listener.follows = False
        # Recognisers that have failed since the start.
        self.problems: list[Problem] = []

    def play(
        self,
        sound: Recording,
        request: Callable[[], ListenRequest],
        deliver: Callable[[Event], None],
    ) -> None:
        """Each event is delivered as it arises, so the request may change in mid-recording."""
        for event in self._hear(sound, request):
            deliver(event)

    def guess(self, sound: Recording, request: ListenRequest) -> Transcript:
        """The first answer, as if its speaker had just been called. The rest is not read."""
        asked = replace(request, expects="answer")
        with closing(self._hear(sound, lambda: asked)) as events:
            heard = (event.transcript for event in events if isinstance(event, Heard))
            said = (each for each in heard if not is_hesitation(each.text, self._language))
            return next(said, Transcript(""))

    def commands(self, sound: Recording, request: ListenRequest) -> list[Addressed]:
        return [each for each in self._hear(sound, lambda: request) if isinstance(each, Addressed)]

    def _hear(
        self, sound: Recording, request: Callable[[], ListenRequest]
    ) -> Generator[Event, None, None]:
        listener = self._listener
        try:
            for block in [sound] if isinstance(sound, np.ndarray) else sound:
                for start in range(0, len(block), FRAME):
                    listener.request = request()
                    listener.feed(block[start : start + FRAME])
                    yield from self._arisen()
            while listener.is_hearing:
                listener.request = request()
                listener.feed(np.zeros(FRAME, np.float32))
                yield from self._arisen()
        finally:
            listener.end_speech()
            listener.forget_room()
            self._events.clear()

    def _arisen(self) -> Iterator[Event]:
        while self._events:
            event = self._events.pop(0)
            if isinstance(event, Notice):
                self.problems.append(event.problem)
            yield event
