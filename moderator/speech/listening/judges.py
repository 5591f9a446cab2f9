"""Both recognisers as one panel, which carries on when either of them fails."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from moderator.language import language
from moderator.problem import Problem
from moderator.speech.events import ListenRequest, Transcript
from moderator.speech.listening.answers import by_vosk_alone, decode
from moderator.speech.listening.ranking import Scored, transcript
from moderator.speech.listening.utterance import Utterance
from moderator.speech.listening.verdict import Doubt, Verdict
from moderator.speech.listening.vosk_judge import VoskJudge
from moderator.speech.listening.whisper_judge import WhisperJudge
from moderator.speech.recognisers.loading import Recognisers
from moderator.words.family import is_obscene


class Judges:
    """`second_opinion` and the verdicts' decodings are slow. The rest is for the feeding thread."""

    def __init__(
        self, recognisers: Recognisers, notify: Callable[[Problem], None], family: bool
    ) -> None:
        self._language, self._notify, self._family = language(recognisers.language), notify, family
        self._whisper = recognisers.whisper
        self._vosk: VoskJudge | None = None
        if recognisers.vosk:
            with self._watching("Vosk"):
                self._vosk = VoskJudge(recognisers.vosk, self._language, self._decode)

    def prepare(self, attention: ListenRequest) -> None:
        if self._vosk:
            with self._watching("Vosk"):
                self._vosk.prepare(attention)

    def follow(self, said: Utterance) -> str:
        if self._vosk:
            with self._watching("Vosk"):
                text = self._vosk.follow(said)
                text = self._language.data("language.space").join(text.split())
                return "" if self._family and is_obscene(text, self._language) else text
        return ""

    def forget(self) -> None:
        if self._vosk:
            with self._watching("Vosk"):
                self._vosk.forget()

    def first_opinion(self, said: Utterance) -> Verdict | Doubt:
        found: Verdict | Doubt = Doubt(said, called=None)
        if self._vosk:
            with self._watching("Vosk"):
                found = self._vosk.judge(said)
        return found.fallback if isinstance(found, Doubt) and not self._whisper else found

    def second_opinion(self, doubt: Doubt) -> Verdict:
        if self._whisper:
            with self._watching("Whisper"):
                return WhisperJudge(self._whisper, self._language, self._present).judge(doubt)
        return doubt.fallback

    def _decode(self, said: Utterance, vosk: Scored) -> Transcript:
        if self._whisper:
            with self._watching("Whisper"):
                impression = self._whisper.hear(said.samples, self._language)
                return self._present(decode(impression, vosk))
        return self._present(by_vosk_alone(vosk, self._language))

    def _present(self, ranked: Scored) -> Transcript:
        return transcript(ranked, self._language, self._family)

    @contextmanager
    def _watching(self, engine: str) -> Iterator[None]:
        try:
            yield
        # The libraries raise plain Exception. Its text is dropped: it may hold what was said.
        except Exception:
            if engine == "Vosk":
                self._vosk = None
            else:
                self._whisper = None
            key = "hearing.one_failed" if self._vosk or self._whisper else "hearing.last_failed"
            self._notify(Problem(key, engine=engine))
