import io
import json
import shutil
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
import vosk

from moderator.language import language_named
from moderator.problem import Problem
from moderator.speech.models.store import put_in_store
from moderator.speech.recognisers.interface import Request, Sound
from moderator.speech.recognisers.whisper.recogniser import Whisper
from moderator.speech.voices import engine
from moderator.speech.voices.synthesiser import Synthesiser
from moderator.speech.voices.system import NoSuchVoice, choose
from moderator.speech.voices.text import pieces
from tests.support.models import link_models, model_path

HANGS = [sys.executable, "-c", "import time; time.sleep(60)"]


@pytest.fixture
def synthesiser():
    synthesiser = Synthesiser()
    yield synthesiser
    synthesiser.close()


@pytest.mark.lengthy
def test_pipers_words_are_recognised_back(synthesiser, home):
    draft = shutil.copytree(model_path("piper-ljspeech"), home / "draft")
    config = json.loads((draft / "voice.onnx.json").read_bytes())
    # Otherwise it never says a line the same way twice.
    config["inference"] |= {"noise_scale": 0, "noise_w": 0}
    (draft / "voice.onnx.json").write_text(json.dumps(config))
    (home / "models").mkdir(exist_ok=True)
    put_in_store(draft, "piper-steady", "piper", ["en"], [])
    clip = synthesiser.render("Everybody, please write your answer.", "en")
    vosk.SetLogLevel(-2)
    recogniser = vosk.KaldiRecognizer(vosk.Model(str(model_path("vosk-small-en"))), 16000)
    recogniser.AcceptWaveform(
        (np.pad(clip.at(16000).samples, 4000) * 30000).astype("<i2").tobytes()
    )
    assert {"everybody", "please"} <= set(json.loads(recogniser.FinalResult())["text"].split())
    assert synthesiser.piper_voice("en") and not synthesiser.piper_voice("zh-Hans")


def test_a_line_is_whole_trimmed_and_follows_the_speed(synthesiser):
    line = "Each player writes five words on cards and signs them and passes them to the left"
    usual, fast = synthesiser.render(line, "en"), synthesiser.render(line, "en", speed=1.5)
    assert 3 < usual.seconds < 7 and fast.seconds < 0.8 * usual.seconds
    edge = usual.rate // 25
    assert min(np.abs(usual.samples[:edge]).max(), np.abs(usual.samples[-edge:]).max()) > 0.005
    samples, rate = soundfile.read(io.BytesIO(usual.wav()))
    assert rate == usual.rate and np.allclose(samples, usual.samples, atol=1e-3)


def test_mandarin_takes_a_syllables_time_for_each_character(synthesiser):
    """The wrong voices say "Chinese letter", or each tone's number, which takes far longer."""
    assert 1.2 < synthesiser.render("请大家写下自己的答案", "zh-Hans").seconds < 3.2


@pytest.mark.lengthy
def test_the_mandarin_voices_words_are_recognised_back(synthesiser):
    whisper, mandarin = Whisper(model_path("whisper-small")), language_named("zh")
    lines = ("请大家写下自己的答案", "准备好了", "请写下答案", "谢谢大家")
    recognised = 0
    for line in lines:
        sound = np.pad(synthesiser.render(line, "zh-Hans").at(16000).samples, 4000)
        heard = whisper.transcribe(Sound(sound, mandarin), Request())
        recognised += any(text == line for text, _ in heard[:3])
    assert recognised >= len(lines) - 1


def test_nothing_speakable_is_silence_and_never_the_line_before(synthesiser):
    synthesiser.render("lighthouse", "en", private=True)
    assert synthesiser.render("🎉 \x00", "en").seconds == 0


def test_a_private_line_is_not_kept_written_or_put_on_a_command_line(
    synthesiser, tmp_path, monkeypatch
):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append((a, k)) or start(*a, **k)
    )
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    untouched = tmp_path.stat().st_mtime_ns
    (piece,) = pieces("Xylophone", "en")

    assert synthesiser.render(piece.text, "en", 1.0, private=True).seconds > 0.4
    assert synthesiser.cached(piece, 1.0) is None
    assert started and piece.text not in str(started)
    # Not even for a moment, so a kill can leave nothing behind.
    assert tmp_path.stat().st_mtime_ns == untouched

    synthesiser.render(piece.text, "en", 1.0, private=False)
    assert synthesiser.cached(piece, 1.0) and not synthesiser.cached(piece, 1.2)


def test_a_voice_that_hangs_is_given_up_and_replaced(synthesiser, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(engine, "child_command", lambda *_: HANGS)
        broken.setattr(engine, "TIME_LIMIT_SECONDS", 0.2)
        assert synthesiser.problem("en").key == "sound.voice_failed"
    assert synthesiser.problem("en") is None


def test_the_systems_voice_stands_in_for_a_piper_that_fails(synthesiser, home, monkeypatch):
    link_models(home, "piper")
    command = engine.child_command
    crashes = [sys.executable, "-c", "pass"]
    monkeypatch.setattr(
        engine, "child_command", lambda *a: crashes if "piper" in a else command(*a)
    )
    assert synthesiser.render("One. Two. Three.", "en", 1.0, private=False).seconds > 1
    assert synthesiser.piper_voice("en") is None


def test_a_language_without_a_voice_says_so_and_spoils_no_other(synthesiser, monkeypatch):
    monkeypatch.setitem(language_named("zh")._found, "sound.voice.system_names", ["nobody"])
    with pytest.raises(Problem, match="no voice for 简体中文"):
        synthesiser.render("你好", "zh-Hans", 1.0, private=False)
    assert synthesiser.render("Hello, 小明", "en", 1.0, private=False).seconds > 0.2


def test_voices_are_found_as_macos_and_windows_name_them():
    def names(code):
        return language_named(code).data("sound.voice.system_names")

    mac = SimpleNamespace(id="com.apple.speech.synthesis.voice.ting-ting", languages=["zh_CN"])
    windows = SimpleNamespace(id=r"HKEY\Tokens\TTS_MS_EN-US_ZIRA_11.0", languages=[])
    assert choose([windows, mac], names("zh")) == mac.id
    assert choose([mac, windows], names("en")) == windows.id
    with pytest.raises(NoSuchVoice):
        choose([windows], names("zh"))
