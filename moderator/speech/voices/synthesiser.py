"""Chooses a voice for each piece of text, and keeps the public ones."""

import sys
import threading
from collections import OrderedDict
from contextlib import suppress

from moderator.language import language_named
from moderator.problem import Problem
from moderator.speech.models.store import InstalledModel, installed
from moderator.speech.voices import piper
from moderator.speech.voices.clip import Clip, joined, silence
from moderator.speech.voices.engine import Engine, VoiceFault
from moderator.speech.voices.text import Piece, pieces

# About six minutes of speech.
_CACHE_BYTES = 32 * 10**6
_PIPER_CHANCES = 2


class Synthesiser:
    def __init__(self) -> None:
        self._piper, self._system = Engine("piper"), Engine("system")
        self._cache = OrderedDict[object, Clip]()
        self._cache_lock = threading.Lock()
        self._piper_failures = 0
        # By language: the engine or the voice that the system lacks.
        self._lacks: dict[str, str] = {}

    def render(self, text: str, code: str, speed: float = 1.0, private: bool = False) -> Clip:
        """Blocks; any thread. A private line is not kept. Raises Problem when there is no voice."""
        clips: list[Clip] = []
        for piece in pieces(text, code):
            clip = self.render_piece(piece, code, speed, private)
            clips += [silence(piece.pause_seconds / speed, clip.rate), clip]
        return joined(clips[1:])

    def render_piece(self, piece: Piece, code: str, speed: float, private: bool = False) -> Clip:
        """`code` is the line's language. A foreign name that has no voice is left out."""
        if not private and (clip := self.cached(piece, speed)):
            return clip
        try:
            clip = self._speak(piece, speed).trimmed()
        except Problem:
            if piece.language == code:
                raise
            return silence(0)
        if not private:
            with self._cache_lock:
                self._cache[self._key(piece, speed)] = clip
                while sum(each.samples.nbytes for each in self._cache.values()) > _CACHE_BYTES:
                    self._cache.popitem(last=False)
        return clip

    def cached(self, piece: Piece, speed: float) -> Clip | None:
        key = self._key(piece, speed)
        with self._cache_lock:
            if key in self._cache:
                self._cache.move_to_end(key)
            return self._cache.get(key)

    def problem(self, code: str) -> Problem | None:
        """Why this language cannot be spoken, if it cannot."""
        try:
            self.render(language_named(code).say("sound.voice.trial"), code)
        except Problem as problem:
            return problem
        return None

    def piper_voice(self, code: str) -> InstalledModel | None:
        if self._piper_failures >= _PIPER_CHANCES or not piper.is_installed():
            return None
        voices = (model for model in installed() if model.engine == "piper")
        return next((voice for voice in voices if voice.serves(code)), None)

    def look_again(self) -> None:
        """Give every voice another chance."""
        self._piper_failures = 0
        self._lacks.clear()

    def close(self) -> None:
        self._piper.close()
        self._system.close()
        self._cache.clear()

    def _key(self, piece: Piece, speed: float) -> tuple[object, ...]:
        voice = self.piper_voice(piece.language)
        return piece.text, piece.language, round(speed, 2), voice and voice.name

    def _speak(self, piece: Piece, speed: float) -> Clip:
        if voice := self.piper_voice(piece.language):
            with suppress(VoiceFault):
                clip = self._piper.speak(text=piece.text, speed=speed, folder=str(voice.path))
                self._piper_failures = 0
                return clip
            self._piper_failures += 1
        language = language_named(piece.language)
        if piece.language not in self._lacks:
            try:
                return self._system.speak(
                    text=piece.text,
                    words_a_minute=round(language.data("sound.voice.words_a_minute") * speed),
                    names=language.data("sound.voice.system_names"),
                )
            except VoiceFault as fault:
                if fault.cause == "failed":
                    raise Problem("sound.voice_failed") from None
                self._lacks[piece.language] = fault.cause
        if self._lacks.get(piece.language) == "engine" and sys.platform == "linux":
            raise Problem("sound.no_espeak")
        raise Problem("sound.no_voice", language=language.say("language.name"))


synthesiser = Synthesiser()
