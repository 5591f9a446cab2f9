"""The quick recogniser, which follows a speaker live and searches all talk for a wake word."""

from moderator.speech import tuning
from moderator.speech.listening.evidence import HeardPart
from moderator.speech.listening.utterance import Utterance
from moderator.speech.listening.wake_words import mentions
from moderator.speech.recognisers.interface import Stream
from moderator.speech.recognisers.loading import Recognisers


class FirstPass:
    """One for each source, in that source's thread."""

    def __init__(self, recognisers: Recognisers) -> None:
        self._quick = recognisers.quick
        self._language, self._has_careful = recognisers.spoken, recognisers.careful is not None
        # By the wake words that each searches for. With none, it is in open vocabulary.
        self._streams: dict[tuple[str, ...], Stream] = {}
        self._is_called = self._is_followed = False

    def follow(self, said: Utterance) -> str:
        """The answer so far. It keeps up with the speaker, so that little is left at the pause."""
        if self._quick and (answer := self._answer_in(said)):
            self._is_followed = True
            return self._stream().follow(answer.samples)
        if self._quick and self._may_hold_a_command(said):
            wake_words = said.request.wake_words
            so_far = self._stream(wake_words).follow(said.samples)
            self._is_called = any(each in so_far for each in wake_words)
            if self._is_called and said.one_voice() is said:
                self._stream().follow(said.samples)
        return ""

    def finish(self, said: Utterance) -> tuple[HeardPart | None, HeardPart | None]:
        """The part that may be an answer, and the part that may be a command."""
        wake_words = said.request.wake_words
        is_called, is_followed = self._is_called, self._is_followed
        self._is_called = self._is_followed = False
        part = self._answer_in(said)
        is_long = part is not None and part.voiced_seconds > tuning.LONG_ANSWER_SECONDS
        if part and is_long and self._has_careful and not is_followed:
            unheard = HeardPart(part, [])
            return unheard, unheard if wake_words else None
        answer = self._hear(part) if part else None
        if not self._may_hold_a_command(said):
            return answer, None
        if not self._quick:
            return answer, answer or self._hear(said.one_voice())
        whole = answer if part is said else None
        # With nobody else talking, open vocabulary mostly settles whether there is a wake word.
        if (whole or is_called) and said.one_voice() is said:
            whole = whole or self._hear(said)
            texts, within = [each.text for each in whole.quick[:3]], tuning.LIKE_WAKE_WORD_SHARE
            if texts and mentions(texts[0], wake_words, self._language):
                return answer, whole
            if part and not any(mentions(x, wake_words, self._language, within) for x in texts):
                return answer, None
        search = self._stream(wake_words)
        search.finish(said.samples)
        if not (seconds := next(filter(None, map(search.when, wake_words)), None)):
            return answer, None
        voice = said.one_voice(seconds)
        return answer, whole if whole and voice is said else self._hear(voice)

    def _hear(self, said: Utterance) -> HeardPart:
        return HeardPart(said, self._stream().finish(said.samples) if self._quick else [])

    def _stream(self, wake_words: tuple[str, ...] = ()) -> Stream:
        if self._quick and wake_words not in self._streams:
            self._streams[wake_words] = self._quick.stream(self._language, wake_words)
        return self._streams[wake_words]

    def _answer_in(self, said: Utterance) -> Utterance | None:
        answer = said.answer_part()
        if answer and answer.question and answer.question.expects == "reply":
            return answer if answer.voiced_seconds <= tuning.LONGEST_REPLY_SECONDS else None
        return answer

    def _may_hold_a_command(self, said: Utterance) -> bool:
        is_long_enough = said.voiced_seconds > tuning.SHORTEST_COMMAND_SECONDS
        return bool(said.request.wake_words) and is_long_enough
