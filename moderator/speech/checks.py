"""The doctor's checks. Each blocks for a few seconds at most, and needs nobody at the keyboard."""

import time
from dataclasses import dataclass
from typing import Literal, Self

from moderator.language import language_named
from moderator.problem import Problem
from moderator.settings import Settings
from moderator.speech.audio import devices
from moderator.speech.audio.acoustics import measure
from moderator.speech.audio.device_list import device_list
from moderator.speech.audio.earphones import earphone_devices, find_earphones
from moderator.speech.audio.sound_card import SoundCard
from moderator.speech.audio.streams import Block, DeviceStream
from moderator.speech.models import first_run, history
from moderator.speech.models.store import damaged, installed
from moderator.speech.voices.clip import Clip, joined
from moderator.speech.voices.synthesiser import synthesiser

_PATIENCE_SECONDS = 8.0

State = Literal["good", "advice", "fault"]


@dataclass(frozen=True)
class Finding:
    subject: Literal["models", "voice", "speaker", "microphone", "room", "earphones"]
    state: State
    # What was found and, unless it is good, how to mend it.
    message: Problem


def check_models(code: str) -> list[Finding]:
    found: list[tuple[State, Problem]] = []
    models = [model for model in installed() if model.engine != "piper" and model.serves(code)]
    if models:
        from moderator.speech.recognisers.loading import load_recognisers

        recognisers = load_recognisers(code)
        if recognisers:
            found.append(
                ("good", Problem("doctor.models.good", names=", ".join(recognisers.names)))
            )
        found += [("fault", problem) for problem in recognisers.problems]
    else:
        found.append(("fault", Problem("sound.no_models", language=_name(code))))
    failures = history.failures()
    for offer in first_run.lacking(code):
        if offer.name in failures:
            found.append(("advice", failures[offer.name]))
        elif models or offer.engine == "piper":
            found.append(("advice", Problem(f"doctor.models.no_{offer.engine}", name=offer.name)))
    for folder in damaged():
        found.append(("fault", Problem("models.damaged", name=folder.name, folder=folder)))
    return [Finding("models", *each) for each in found]


def check_voice(code: str, needed: bool = True) -> Finding:
    if problem := synthesiser.problem(code):
        return Finding("voice", "fault" if needed else "advice", problem)
    voice = synthesiser.piper_voice(code)
    key = "doctor.voice.piper" if voice else "doctor.voice.system"
    return Finding("voice", "good", Problem(key, language=_name(code), name=voice and voice.name))


def check_earphones(settings: Settings) -> Finding:
    try:
        find_earphones(settings.earphones, settings.speaker, device_list())
    except Problem as problem:
        if settings.earphones:
            return Finding("earphones", "advice", problem)
        names = _listed(earphone_devices())
        return Finding("earphones", "good", Problem("doctor.earphones.not_chosen", names=names))
    return Finding("earphones", "good", Problem("doctor.earphones.good", name=settings.earphones))


class DeviceChecks:
    """Holds the chosen speaker and microphone open, as a game would."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._heard: list[Block] = []
        self._card = SoundCard(settings, self._keep, lambda problem: None)

    def __enter__(self) -> Self:
        self._card.start()
        self._card.tried.wait(_PATIENCE_SECONDS)
        return self

    def __exit__(self, *_: object) -> None:
        self._card.close()

    @property
    def has_microphone(self) -> bool:
        return self._card.microphone.is_open

    def speaker(self, code: str) -> Finding:
        """Says a sentence aloud."""
        speaker = self._card.speaker
        if not speaker.is_open:
            return Finding("speaker", "fault", self._fault(speaker))
        if synthesiser.problem(code):
            return Finding("speaker", "good", Problem("doctor.speaker.open"))
        clip = synthesiser.render(language_named(code).say("doctor.speaker.line"), code)
        speaker.play(clip)
        deadline = time.monotonic() + clip.seconds + _PATIENCE_SECONDS
        while speaker.is_playing:
            if time.monotonic() > deadline:
                return Finding("speaker", "fault", Problem("doctor.stuck"))
            time.sleep(0.05)
        return Finding("speaker", "good", Problem("doctor.speaker.good"))

    def microphone(self) -> Finding:
        """By all that it has heard so far, which may include the speaker's sentence."""
        if not self.has_microphone:
            return Finding("microphone", "fault", self._fault(self._card.microphone))
        if not (recording := self._record(1.5)):
            return Finding("microphone", "fault", Problem("doctor.stuck"))
        sound = measure(recording)
        if sound.verdict == "dead":
            return Finding("microphone", "fault", Problem("doctor.microphone.dead"))
        message = Problem("doctor.microphone.good", noise=round(sound.noise))
        return Finding("microphone", "good", message)

    def room(self, seconds: float = 6.0) -> Finding:
        """Call it just after asking a player to say doctor.room.words from their seat."""
        self._heard.clear()
        if not (recording := self._record(seconds)):
            return Finding("room", "fault", Problem("doctor.stuck"))
        sound = measure(recording)
        verdict = "nobody" if sound.verdict == "dead" else sound.verdict
        message = Problem(f"doctor.room.{verdict}", above=round(sound.voice - sound.noise))
        return Finding("room", "good" if verdict == "good" else "advice", message)

    def _keep(self, block: Block) -> None:
        if block.direction == "input":
            self._heard.append(block)

    def _record(self, seconds: float) -> Clip | None:
        deadline = time.monotonic() + seconds + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            recording = joined([Clip(block.mono(), block.rate) for block in self._heard[:]])
            if recording.seconds >= seconds:
                return recording
            time.sleep(0.2)
        return None

    def _fault(self, stream: DeviceStream) -> Problem:
        problem = self._card.faults.get(stream)
        if problem is None or problem.key == "sound.no_portaudio":
            return problem or Problem("doctor.stuck")
        is_input = stream.direction == "input"
        subject = "microphone" if is_input else "speaker"
        names = devices.microphones() if is_input else devices.speakers()
        if chosen := getattr(self._settings, subject):
            return Problem(f"doctor.{subject}.not_found", name=chosen, names=_listed(names))
        return Problem(f"doctor.{subject}.none")


def _name(code: str) -> str:
    return language_named(code).say("language.name")


def _listed(names: list[str]) -> str:
    return ", ".join(f'"{name}"' for name in names) or "-"
