"""Whole games of Cluesome with nobody at the keyboard."""

import pytest

from moderator.demo.players import Players
from moderator.demo.plot import Clue, Plot, Turn
from moderator.language import language
from moderator.settings import Settings
from tests.support.models import link_models
from tests.support.voice_game import play_by_voice

PLOT = Plot(
    ("Alice", "Robert", "Carol", "David", "Susan"),
    (
        Turn("umbrella", (Clue("It opens in the rain.", ("hospital", "umbrella", "")),)),
        Turn(),
        Turn("elephant", (Clue("", ("elephant", "mountain", "elephant")),)),
        Turn(),
        Turn(),
    ),
)


@pytest.mark.realtime
@pytest.mark.parametrize("models", ["whisper", "vosk", "both"])
def test_a_whole_game_by_voice_with_echo_on_leaves_no_recording(models, home, monkeypatch):
    link_models(home, models)
    Settings(speed=1.6).save()
    for name in ("HOME", "TMPDIR"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.chdir(home)

    evening = play_by_voice(Players(PLOT, language()))

    final = "Final scores. Alice, 3. David, 1. Robert, Carol and Susan, 0. Alice wins!"
    assert final in evening.transcript
    left = {file.name for file in home.rglob("*") if file.is_file() and file.stat().st_size}
    assert {name for name in left if not name.startswith("games.")} == {"settings.json"}
