import av
import numpy as np
import pytest
import soundfile

from moderator.problem import Problem
from moderator.speech.audio import files as audio_files
from moderator.speech.audio.files import stream_audio


def read_audio(file):
    return np.concatenate([np.zeros(0, np.float32), *stream_audio(file)])


def tone(rate):
    return (0.5 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)).astype(np.float32)


def assert_is_the_tone(samples):
    assert samples.dtype == np.float32
    assert len(samples) == pytest.approx(16000, abs=1600)
    assert np.abs(np.fft.rfft(samples, 16000)).argmax() == 440
    assert 0.2 < samples.max() <= 1


def refusal(file):
    with pytest.raises(Problem) as raised:
        read_audio(file)
    assert str(file) in str(raised.value)
    return raised.value.key


@pytest.mark.parametrize(
    ("kind", "rate", "channels"),
    [
        ("WAV", 8000, 1),
        ("FLAC", 96000, 6),
        ("MP3", 44100, 2),
        ("OGG", 22050, 1),
        ("AIFF", 48000, 2),
    ],
)
def test_a_file_is_known_by_its_content(tmp_path, kind, rate, channels):
    file = tmp_path / "录音.wav"
    soundfile.write(file, np.tile(tone(rate)[:, None], channels), rate, format=kind)
    assert_is_the_tone(read_audio(file))


@pytest.mark.parametrize(("name", "codec"), [("memo.m4a", "aac"), ("memo.webm", "libopus")])
def test_what_phones_and_browsers_record(tmp_path, name, codec):
    with av.open(tmp_path / name, "w") as container:
        stream = container.add_stream(codec, rate=48000, layout="mono")
        frame = av.AudioFrame.from_ndarray(tone(48000)[None], format="flt", layout="mono")
        frame.sample_rate = 48000
        container.mux([*stream.encode(frame), *stream.encode()])
    assert_is_the_tone(read_audio(tmp_path / name))


def test_opposed_channels_and_huge_floats(tmp_path):
    sound = 30000 * np.stack([tone(16000), -tone(16000)], axis=1)
    soundfile.write(tmp_path / "a.wav", sound, 16000, "FLOAT")
    assert_is_the_tone(read_audio(tmp_path / "a.wav"))


def test_damage_in_mid_file_loses_only_that_moment(tmp_path):
    soundfile.write(file := tmp_path / "a.mp3", np.tile(tone(16000), 3), 16000)
    content = bytearray(file.read_bytes())
    content[len(content) * 3 // 4 : len(content) * 3 // 4 + 40] = b"\xff" * 40
    file.write_bytes(content)
    assert len(read_audio(file)) > 2.6 * 16000


def test_bad_files_are_refused_by_name_and_cause(tmp_path, monkeypatch):
    file = tmp_path / "a.wav"
    assert refusal(file) == refusal(tmp_path) == "hearing.file_unreadable"
    file.touch()
    assert refusal(file) == "hearing.file_empty"
    file.write_text("<html>Not found</html>")
    assert refusal(file) == "hearing.file_not_audio"
    soundfile.write(file, tone(1000), 1000)
    assert refusal(file) == "hearing.file_rate"
    monkeypatch.setattr(audio_files, "LONGEST_MINUTES", 1)
    soundfile.write(file, np.zeros(61 * 8000), 8000)
    assert refusal(file) == "hearing.file_too_long"


def test_a_file_comes_a_few_seconds_at_a_time(tmp_path):
    soundfile.write(tmp_path / "a.flac", np.tile(tone(8000), 60), 8000)
    lengths = [len(block) for block in stream_audio(tmp_path / "a.flac")]
    assert sum(lengths) == 60 * 16000 and max(lengths) < 10 * 16000
