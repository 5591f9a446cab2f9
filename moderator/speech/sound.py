"""The room's sound, as the dialogue sees it: say this, listen for that."""

import atexit
from collections.abc import Callable

from moderator.language import language as language_named
from moderator.problem import Problem
from moderator.settings import Settings
from moderator.speech.audio.sound_card import SoundCard
from moderator.speech.events import Event, ListenRequest, Notice
from moderator.speech.microphone import Listening
from moderator.speech.narrator import Narrator
from moderator.speech.voices.synthesiser import synthesiser


class Sound:
    """Only `close` waits, and briefly. `emit` is called from any thread, and must not block."""

    def __init__(self, settings: Settings, emit: Callable[[Event], None]) -> None:
        self._settings, self._emit = settings, emit
        self._language = settings.language
        self._closed = False
        self._listening = Listening(settings, self._pass_on)
        self._card = SoundCard(settings, self._listening.hand_over, self._notify)
        self._narrator = Narrator(self._card, self._pass_on)

    def start(self) -> None:
        atexit.register(self.close)
        self._card.start()
        self._narrator.start()
        self._listening.start()

    def close(self) -> None:
        atexit.unregister(self.close)
        self._closed = True
        self._narrator.close()
        self._card.close()
        self._listening.close()

    def say(self, text: str, language: str) -> None:
        """A public line. One `Finished` follows when nothing is left to say, heard or not."""
        self._language = language
        self._narrator.say(text, language, self._settings.speed)

    def prepare(self, text: str, language: str) -> None:
        """Render a public line now, so that it starts at once when it is said."""
        self._narrator.prepare(text, language, self._settings.speed)

    def hush(self) -> None:
        self._narrator.hush()

    def attend(self, attention: ListenRequest) -> None:
        self._listening.attend(attention)

    def mute(self, muted: bool) -> None:
        """Muting ends whatever was being said into the microphone, and it is still decoded."""
        self._listening.mute(muted)

    def reload(self) -> None:
        """After a change to the installed models, or to the settings."""
        synthesiser.look_again()
        self._card.look_again()
        self._listening.reload()
        self._narrator.faults.clear()
        self.prepare(language_named(self._language).say("sound.voice.trial"), self._language)

    @property
    def speaking(self) -> bool:
        return self._narrator.speaking

    @property
    def can_speak(self) -> bool:
        """True until the speaker or the voice is known to be missing."""
        has_speaker = self._card.speaker not in self._card.faults
        return has_speaker and self._language not in self._narrator.faults

    @property
    def can_hear(self) -> bool:
        has_microphone = self._card.microphone not in self._card.faults
        return self._card.tried.is_set() and has_microphone and self._listening.is_ready

    @property
    def loading(self) -> bool:
        """While the devices are first opened, or recognisers load."""
        return self._listening.loading or not self._card.tried.is_set()

    @property
    def level(self) -> float:
        """How loud the microphone is, from 0 (-60 dB) to 1."""
        return self._listening.intake.level

    def _notify(self, problem: Problem) -> None:
        has_gone_deaf = self._card.tried.is_set() and self._card.microphone in self._card.faults
        self._pass_on(Notice(problem, aloud=has_gone_deaf))

    def _pass_on(self, event: Event) -> None:
        if not self._closed:
            self._emit(event)
