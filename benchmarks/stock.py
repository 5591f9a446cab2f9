"""Vosk and faster-whisper as they come, on the installed models."""

import json
from pathlib import Path

from moderator.speech.audio.sampling import RATE, Samples
from moderator.speech.recognisers.whisper.recogniser import THREADS


class StockVosk:
    def __init__(self, folder: Path) -> None:
        import vosk

        vosk.SetLogLevel(-2)
        self._recogniser = vosk.KaldiRecognizer(vosk.Model(str(folder)), RATE)
        self._recogniser.SetMaxAlternatives(5)

    def hear(self, samples: Samples) -> list[str]:
        self._recogniser.AcceptWaveform((samples * 32767).astype("<i2").tobytes())
        # Fed whole, a clip is one utterance, whether or not Vosk has found its end.
        found = json.loads(self._recogniser.FinalResult())["alternatives"]
        return [each["text"].strip() for each in found]


class StockWhisper:
    def __init__(self, folder: Path, language: str) -> None:
        from faster_whisper import WhisperModel

        self._model = WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=THREADS)
        self._language = language

    def hear(self, samples: Samples) -> list[str]:
        segments, _ = self._model.transcribe(samples, language=self._language)
        return ["".join(segment.text for segment in segments).strip()]
