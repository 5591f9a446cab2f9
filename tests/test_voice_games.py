"""Whole games of Cluesome by voice. benchmarks.pace plays in real time."""

import pytest

from moderator.demo.plot import PlannedClue, Plot, Turn, demo_plot
from moderator.demo.stage import Stage
from moderator.language import language_named
from moderator.speech.voices.clip import Clip
from tests.support import voices
from tests.support.models import link_models
from tests.support.voice_game import synthetic, voice_from

PLOT = Plot(
    ("Alice", "Robert", "Carol", "David", "Susan"),
    (
        Turn(
            "window",
            (PlannedClue("", ("garden", "", "river")), PlannedClue("", ("hospital", "window", ""))),
        ),
        Turn(),
        Turn("elephant", (PlannedClue("It never forgets.", ("elephant", "elephant", "mountain")),)),
        Turn(),
        Turn(),
    ),
)
SCORES = (1, 0, 0, 1, 1)


def on_audio_time(plot, code, voice, read_back=False):
    """Returns the scores. At most one spoken remark in ten is a second try.

    A command that has been understood is typed from then on, since it would sound the same again.
    """
    lines, commands, typed = [], set(), []

    def unless_repeated(remark):
        if remark.text in commands and not remark.take:
            typed.append(remark)
            return None
        commands.update([remark.text] if remark.kind == "command" else [])
        return Clip(voice(remark), voices.RATE)

    stage = Stage(plot, language_named(code), lines.append, None, unless_repeated, read_back)
    view = stage.play()
    assert stage.typed == len(typed), "\n".join(lines)
    assert stage.repeated + stage.fixes <= stage.spoken / 10, "\n".join(lines)
    return view.scores


@pytest.mark.parametrize(
    ("models", "read_back"),
    [("whisper", False), pytest.param("vosk", True, marks=pytest.mark.lengthy)],
)
def test_a_whole_game_with_one_recogniser(models, read_back, home):
    link_models(home, models)
    assert on_audio_time(PLOT, "en", synthetic, read_back) == SCORES


@pytest.mark.lengthy
def test_a_whole_game_in_chinese(home):
    link_models(home, "whisper")
    plot = demo_plot(language_named("zh"))
    assert on_audio_time(plot, "zh", voice_from(voices.MANDARIN_VOICES[:3])) == (3, 2, 0, 3, 4)
