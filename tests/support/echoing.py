"""The moderator and the players in a simulated room, heard faster than real time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from moderator.speech.audio.intake import CardSource
from moderator.speech.audio.sampling import Samples
from moderator.speech.audio.streams import Block
from moderator.speech.events import Addressed, Event, Heard, ListenRequest
from moderator.speech.listening.listener import Listener
from moderator.speech.narrator import has_wake_word
from moderator.speech.recognisers.loading import Recognisers
from moderator.speech.voices.synthesiser import synthesiser
from moderator.speech.voices.text import pieces
from tests.support.rooms import RATE, decibels, hiss, in_a_room
from tests.support.voices import silence, speak

_BLOCK = 512
DELAY_SECONDS, _SPEAKER_LATENCY_SECONDS = 0.12, 0.06
_PLAYER_DB, _NOISE_DB = -32, -62


@dataclass
class Narration:
    """What the speaker plays. Each span is a sentence's samples, and whether it is withheld."""

    samples: Samples
    spans: list[tuple[int, int, bool]]

    def say(self, line: str, then_seconds: float, voice: str = "") -> None:
        """In the installed voice, or in one of the players'."""
        for number, piece in enumerate(pieces(line, "en")):
            self.wait(piece.pause_seconds if number else 0)
            start = len(self.samples)
            said = (
                speak(piece.text, voice)
                if voice
                else synthesiser.render(piece.text, "en").at(RATE).samples
            )
            self.samples = np.append(self.samples, said)
            self.spans.append((start, len(self.samples), has_wake_word(piece.text, "en")))
        self.wait(then_seconds)

    def wait(self, seconds: float) -> None:
        self.samples = np.append(self.samples, silence(seconds))

    def seconds_since(self, now: int, withheld: bool) -> float:
        ends = [end for start, end, held in self.spans if start <= now and held >= withheld]
        return (now - max(ends, default=-60 * RATE)) / RATE - _SPEAKER_LATENCY_SECONDS


def listen(
    recognisers: Recognisers,
    request: ListenRequest,
    narration: Narration,
    remarks: dict[int, Samples],
    echo_db: int,
) -> Iterator[tuple[int, Addressed | Heard]]:
    """Remarks and events are placed by sample. `echo_db` is the echo's level over a player's."""
    played = narration.samples
    late = np.pad(np.tanh(played), (round(DELAY_SECONDS * RATE), 0))[: len(played)]
    heard = in_a_room(late, echo_share=0.1)
    heard *= 10 ** ((_PLAYER_DB + echo_db - decibels(heard[played != 0])) / 20)
    heard += hiss(len(heard), _NOISE_DB)
    for start, remark in remarks.items():
        voice = in_a_room(remark, echo_share=0.2, seed=1)
        heard[start : start + len(voice)] += voice * 10 ** ((_PLAYER_DB - decibels(voice)) / 20)
    events: list[Event] = []
    source, listener = CardSource(lambda _: None), Listener(recognisers, events.append)
    listener.request = request
    for now in range(_BLOCK, len(played), _BLOCK):
        source.hand_over(Block("output", played[now - _BLOCK : now].tobytes(), RATE))
        since = narration.seconds_since(now, False), narration.seconds_since(now, True)
        source.hand_over(Block("input", heard[now - _BLOCK : now].tobytes(), RATE, 1, *since))
        for captured in source.read():
            listener.feed(*captured)
        yield from ((now, event) for event in events if isinstance(event, Addressed | Heard))
        events.clear()
