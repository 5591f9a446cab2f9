"""The careful verdict on an utterance: Whisper's, where Vosk is in doubt or not there."""

from collections.abc import Callable
from functools import partial

from moderator.language import Language
from moderator.speech.events import ListenRequest, Transcript
from moderator.speech.listening.answers import decode, nearest, same_sound
from moderator.speech.listening.ranking import Scored, rank
from moderator.speech.listening.utterance import Utterance
from moderator.speech.listening.verdict import (
    LONGEST_REPLY_SECONDS,
    UNFINISHED_SECONDS,
    WORD_SECONDS,
    WORDS_SECONDS,
    Doubt,
    Order,
    Verdict,
    is_hesitation,
    wait_after_phrase,
    wait_after_words,
)
from moderator.speech.listening.whisper_commands import Command, commands_in, read_commands
from moderator.speech.listening.wording import LIKE_WAKE_WORD, calls
from moderator.speech.recognisers.whisper.model import Whisper

# How much less likely than the best reading a reply may be, as a logarithm.
_REPLY_REACH = 4.0
# How far Whisper's reading may sound from a reply that Vosk heard.
_LIKE_A_REPLY = 0.3
_SHORTEST_CALL_SECONDS = 0.25


class WhisperJudge:
    def __init__(
        self, whisper: Whisper, language: Language, present: Callable[[Scored], Transcript]
    ) -> None:
        self._whisper, self._language, self._present = whisper, language, present

    def judge(self, doubt: Doubt) -> Verdict:
        reply = doubt.said.reply()
        question = reply.question if reply else None
        said = reply or doubt.said
        attention = said.heeded()
        may_call = doubt.called is not False and said.voiced_seconds > _SHORTEST_CALL_SECONDS
        may_call = may_call and bool(attention.wake_words)
        short = said.voiced_seconds <= LONGEST_REPLY_SECONDS
        wanted = question is not None and (question.expects != "nothing" or short)
        if not (may_call or wanted):
            return Verdict()
        part = said if wanted or doubt.called else said.from_its_loudest_voice()
        impression = self._whisper.hear(part.samples, self._language)
        heard: Scored = []
        if wanted and question and not doubt.called:
            heard = decode(impression, doubt.vosk, question.replies)
            may_call = may_call and (not heard or self._is_like_a_call(heard, attention))
        if may_call:
            found, results = read_commands(impression, attention, bool(doubt.called), doubt.phrases)
            if found:
                return self._verdict(found, results, attention)
        if wanted and question and doubt.called:
            heard = decode(impression, doubt.vosk, question.replies)
        verdict = self._uncalled(said, heard) if wanted else Verdict()
        # Whisper misspells a strange name that Vosk knows.
        replies = [order.phrase for order in doubt.fallback.orders if doubt.called is False]
        best = [text for text, _ in heard[:1]]
        if verdict == Verdict() and nearest(best, replies, self._language, within=_LIKE_A_REPLY):
            return doubt.fallback
        return verdict

    def _is_like_a_call(self, heard: Scored, attention: ListenRequest) -> bool:
        return any(calls(text, attention, self._language, LIKE_WAKE_WORD) for text, _ in heard[:3])

    def _verdict(
        self, commands: list[Command], results: Scored, attention: ListenRequest
    ) -> Verdict:
        orders = []
        for phrase, rest in commands:
            if rest:
                rests = self._rests(phrase, results, attention) if len(commands) == 1 else []
                decoding = partial(self._present, rests or [(rest, 0.0)])
                orders.append(Order(attention.ticket, phrase, decoding))
            elif phrase in attention.phrases:
                orders.append(Order(attention.ticket, phrase))
        phrase, rest = commands[-1]
        if rest or not phrase:
            return Verdict(WORDS_SECONDS if rest else UNFINISHED_SECONDS, tuple(orders))
        return Verdict(wait_after_phrase(phrase, attention, self._language), tuple(orders))

    def _rests(self, opener: str, results: Scored, attention: ListenRequest) -> Scored:
        rests = [
            (rest, score)
            for text, score in results[:20]
            for phrase, rest in commands_in(text, attention, self._language)
            if phrase == opener
        ]
        return rank(rests, self._language)

    def _uncalled(self, said: Utterance, heard: Scored) -> Verdict:
        question = said.question
        if not heard or question is None:
            return Verdict()
        best, top = heard[0]
        if is_hesitation(best, self._language):
            return Verdict(UNFINISHED_SECONDS)
        reach = _REPLY_REACH if question.expects == "nothing" else 0
        for text, score in heard if question.replies else ():
            if score < top - reach:
                break
            if phrase := same_sound(text, question.replies, self._language):
                return Verdict(WORD_SECONDS, (Order(question.ticket, phrase),))
        if question.expects == "nothing":
            return Verdict()
        wait = wait_after_words(best, said, self._language)
        return Verdict(wait, answer=partial(self._present, heard))
