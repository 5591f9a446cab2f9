"""The quick recogniser, which follows a speaker live and searches all talk for a wake word."""

from itertools import islice

from moderator.language import Language
from moderator.speech.listening.evidence import HeardPart
from moderator.speech.listening.utterance import Utterance
from moderator.speech.listening.wake_words import mentions
from moderator.speech.recognisers.vosk import HYPOTHESES, UNKNOWN, Vosk, VoskStream
from moderator.speech.tuning import Tuning
from moderator.words.word_data import common_words

# With no other words to choose from, Vosk would hear a wake word in any talk.
_EVERYDAY_WORDS = 1000


class FirstPass:
    """One for each source, in that source's thread."""

    def __init__(self, vosk: Vosk, language: Language, tuning: Tuning) -> None:
        self._vosk, self._language, self._tuning = vosk, language, tuning
        self._open = vosk.stream(HYPOTHESES)
        self._searches: dict[tuple[str, ...], VoskStream] = {}

    def follow(self, said: Utterance) -> str:
        """Keeps up with the speaker, so that little is left to do at the pause."""
        if answer := answer_in(said, self._tuning):
            self._open.follow(answer.samples)
            return str(self._language.data("language.space").join(self._open.partial().split()))
        if may_hold_a_command(said, self._tuning):
            self._search(said.request.wake_words).follow(said.samples)
        return ""

    def finish(self, said: Utterance) -> tuple[HeardPart | None, HeardPart | None]:
        """The part that may be an answer, and the part that may be a command."""
        answer = answer_in(said, self._tuning)
        heard = self._hear(answer) if answer else None
        is_searched = may_hold_a_command(said, self._tuning) and not self._rules_out(said, heard)
        seconds = self._wake_word_in(said) if is_searched else None
        self.forget()
        if seconds is None:
            return heard, None
        voice = said.one_voice(self._tuning, seconds)
        return heard, heard if voice is answer else self._hear(voice)

    def forget(self) -> None:
        for stream in (self._open, *self._searches.values()):
            stream.finish()

    def _hear(self, said: Utterance) -> HeardPart:
        return HeardPart(
            said, self._vosk.hypotheses(self._open.finish(said.samples), self._language)
        )

    def _rules_out(self, said: Utterance, answer: HeardPart | None) -> bool:
        """With nobody else talking, open vocabulary would have found something like a wake word."""
        if answer is None or answer.said is not said or said.one_voice(self._tuning) is not said:
            return False
        wake_words, within = said.request.wake_words, self._tuning.like_wake_word_share
        texts = [each.text for each in (answer.quick or [])[:3]]
        return not any(mentions(text, wake_words, self._language, within) for text in texts)

    def _wake_word_in(self, said: Utterance) -> tuple[float, float] | None:
        wake_words = said.request.wake_words
        for words, _ in self._search(wake_words).finish(said.samples)[:1]:
            for wanted in (self._vosk.words(each, self._language) for each in wake_words):
                for at, word in enumerate(words):
                    if wanted and tuple(w.text for w in words[at : at + len(wanted)]) == wanted:
                        return word.start_seconds, words[at + len(wanted) - 1].end_seconds
        return None

    def _search(self, wake_words: tuple[str, ...]) -> VoskStream:
        if wake_words not in self._searches:
            language = self._language
            everyday = islice(common_words(language), _EVERYDAY_WORDS)
            wakes, others = (
                [" ".join(words) for text in texts if (words := self._vosk.words(text, language))]
                for texts in (wake_words, [*everyday, *language.data("hearing.decoys")])
            )
            # A sentence is as likely as the number of times that it is listed.
            following = [UNKNOWN, *others[: self._tuning.wake_word_odds]]
            commands = [f"{wake} {word}" for wake in wakes for word in following]
            self._searches[wake_words] = self._vosk.stream(1, [*wakes, *commands, *others])
        return self._searches[wake_words]


def without_first_pass(
    said: Utterance, tuning: Tuning
) -> tuple[HeardPart | None, HeardPart | None]:
    """With no quick recogniser, any speech that is long enough may be a command."""
    answer = answer_in(said, tuning)
    command = (answer or said.one_voice(tuning)) if may_hold_a_command(said, tuning) else None
    return HeardPart(answer, None) if answer else None, HeardPart(
        command, None
    ) if command else None


def answer_in(said: Utterance, tuning: Tuning) -> Utterance | None:
    answer = said.answer_part(tuning)
    is_reply = answer and answer.question and answer.question.expects == "reply"
    return (
        None
        if answer and is_reply and answer.voiced_seconds > tuning.longest_reply_seconds
        else answer
    )


def may_hold_a_command(said: Utterance, tuning: Tuning) -> bool:
    return bool(said.request.wake_words) and said.voiced_seconds > tuning.shortest_command_seconds
