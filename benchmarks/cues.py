"""Whether a chime is ever heard as speech, and how long a finish takes to say.

    python -m benchmarks.cues

Each chime reaches the listener with no echo cancelled, which is the worst case: loud and faint,
near and through a room, while a guess, a reply or only a command is awaited.
"""

import os
import tempfile
from contextlib import suppress
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random
from typing import get_args

from moderator.dialogue.engine.finish import Finish
from moderator.games.moves import EndGame
from moderator.games.refusal import Refusal
from moderator.speech.audio.sampling import RATE
from moderator.speech.cues import Cue, chime
from moderator.speech.events import Event
from moderator.speech.listening.recordings import RecordingListener
from moderator.speech.recognisers.loading import load_recognisers
from moderator.speech.voices.synthesiser import synthesiser
from tests.support.hearing import request_in
from tests.support.models import link_models
from tests.support.random_play import random_move
from tests.support.rooms import hiss, in_a_room
from tests.support.tables import Party, cluesome_setup, duplicates_setup, scratch_store
from tests.support.voices import padded

GAMES = 6


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MODERATOR_HOME"] = folder
        link_models(Path(folder), "both", "piper")
        for code in ("en", "zh-Hans"):
            listen(code)
            time_finishes(code)


def listen(code: str) -> None:
    recognisers = load_recognisers(code)
    assert recognisers
    listener, heard = RecordingListener(recognisers), []
    # A silence would prove nothing if the listener heard no speech either.
    word = padded(synthesiser.render("elephant" if code == "en" else "大象", code).at(RATE).samples)
    print(f"{code}: a spoken word is heard as {listener.guess(word, request_in(code)).text!r}")
    trials = list(product(get_args(Cue), (0.2, 3), (0, 0.5), ("answer", "reply", "nothing")))
    for cue, gain, ringing, expects in trials:
        sound = gain * padded(chime(cue).at(RATE).samples)
        sound = in_a_room(sound, ringing) if ringing else sound
        request = replace(request_in(code), expects=expects, goes_round=expects == "answer")
        events: list[Event] = []
        listener.play(sound + hiss(len(sound), -60), lambda r=request: r, events.append)  # type: ignore[misc]
        heard += [(cue, gain, ringing, expects, events[-1])] if events else []
    print(f"{code}: {len(heard)} of {len(trials)} chimes drew any event from the listener")
    print(*heard, sep="\n")


def time_finishes(code: str) -> None:
    """Of random games, which all the same players play, so that there are records to tell."""
    seconds = []
    with scratch_store() as store:
        for seed, setup in product(range(GAMES), (cluesome_setup, duplicates_setup)):
            party, rng = Party(setup(7, language=code), store), Random(seed)
            for move in [*(None for _ in range(300)), EndGame()]:
                with suppress(Refusal):
                    party.table.submit(move or random_move(party.view, rng))
            script = party.conversation.script
            told = Finish.of(script.game)(script, party.view).told()
            seconds.append(synthesiser.render(told, code).seconds)
            party.table.close()
    print(f"{code}: the longest of {len(seconds)} finishes takes {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
