"""The room's sound, as the dialogue sees it: say this, listen for that."""

import atexit
from collections.abc import Callable

from moderator.language import language_named
from moderator.problem import Problem
from moderator.settings import Settings
from moderator.speech.audio.intake import CardSource
from moderator.speech.audio.sound_card import SoundCard
from moderator.speech.audio.sources import Source, Speaker
from moderator.speech.cues import Cue, chime
from moderator.speech.events import Event, ListenRequest, Notice
from moderator.speech.listening.live import LiveListening
from moderator.speech.narrator import Narrator
from moderator.speech.recognisers.sharing import SharedRecognisers
from moderator.speech.voices.synthesiser import synthesiser


class Sound:
    """Only `close` waits, and briefly. `emit` is called from any thread, and must not block."""

    def __init__(
        self,
        settings: Settings,
        emit: Callable[[Event], None],
        speaker: Speaker | None = None,
        recognisers: SharedRecognisers | None = None,
    ) -> None:
        """With no speaker, it opens the sound card, whose microphone is then its first source."""
        self._settings, self._emit = settings, emit
        self._language = settings.language
        self._closed = False
        self.recognisers = recognisers or SharedRecognisers()
        self._owns_recognisers = recognisers is None
        self._listening = LiveListening(settings, self.recognisers, self._pass_on)
        self.microphone = CardSource(lambda problem: self._pass_on(Notice(problem)))
        self._card: SoundCard | None = None
        if speaker is None:
            self._card = SoundCard(settings, self.microphone.hand_over, self._notify)
            speaker = self._card.speaker
            self.add_source(self.microphone)
        self.speaker: Speaker = speaker
        self._narrator = Narrator(speaker, self._pass_on)

    def start(self) -> None:
        atexit.register(self.close)
        if self._card:
            self._card.start()
        self._narrator.start(self._card.tried if self._card else None)
        self._listening.start()

    def close(self) -> None:
        atexit.unregister(self.close)
        self._closed = True
        self._narrator.close()
        if self._card:
            self._card.close()
        self._listening.close()
        if self._owns_recognisers:
            self.recognisers.close()

    def add_source(self, source: Source) -> None:
        self._listening.sources += (source,)

    def remove_source(self, source: Source) -> None:
        """What was being said into it is still decoded."""
        self._listening.sources = tuple(
            each for each in self._listening.sources if each is not source
        )

    def say(self, text: str, language: str) -> None:
        """A public line. One `Finished` follows when nothing is left to say, heard or not."""
        self._language = language
        self._narrator.say(text, language, self._settings.speed)

    def chime(self, cue: Cue) -> None:
        self._narrator.play(chime(cue), self._language)

    def prepare(self, text: str, language: str) -> None:
        """Render a public line now, so that it starts at once when it is said."""
        self._narrator.prepare(text, language, self._settings.speed)

    def hush(self) -> None:
        self._narrator.hush()

    def attend(self, request: ListenRequest) -> None:
        self._listening.attend(request)

    def mute(self, muted: bool) -> None:
        """Muting ends whatever was being said into the microphone, and it is still decoded."""
        self._listening.mute(muted)

    def reload(self) -> None:
        """After a change to the installed models, or to the settings."""
        synthesiser.look_again()
        if self._card:
            self._card.look_again()
        self.recognisers.reload()
        self._narrator.faults.clear()
        self.prepare(language_named(self._language).say("sound.voice.trial"), self._language)

    @property
    def speaking(self) -> bool:
        return self._narrator.speaking

    @property
    def can_speak(self) -> bool:
        """True until the speaker or the voice is known to be missing."""
        return not self.speaker.is_missing and self._language not in self._narrator.faults

    @property
    def can_hear(self) -> bool:
        card = self._card
        has_microphone = card is not None and card.tried.is_set() and not card.microphone.is_missing
        working = (
            each is not self.microphone or has_microphone for each in self._listening.sources
        )
        return self._listening.is_ready and any(working)

    @property
    def loading(self) -> bool:
        """While the devices are first opened, or recognisers load."""
        return self._listening.loading or bool(self._card and not self._card.tried.is_set())

    @property
    def level(self) -> float:
        """How loud the microphone is, from 0 (-60 dB) to 1."""
        return self.microphone.level

    def _notify(self, problem: Problem) -> None:
        card = self._card
        has_gone_deaf = card is not None and card.tried.is_set() and card.microphone.is_missing
        self._pass_on(Notice(problem, aloud=has_gone_deaf))

    def _pass_on(self, event: Event) -> None:
        if not self._closed:
            self._emit(event)
