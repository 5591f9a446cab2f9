"""The quick verdict on an utterance: Vosk's, ready as soon as the speaker pauses."""

from collections.abc import Callable
from functools import partial

from moderator.language import Language
from moderator.speech.events import ListenRequest, Transcript
from moderator.speech.listening.answers import same_sound
from moderator.speech.listening.grammars import among_decoys, known
from moderator.speech.listening.ranking import Scored
from moderator.speech.listening.spotting import Sighting, Spotter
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
from moderator.speech.listening.wording import LIKE_WAKE_WORD, calls
from moderator.speech.recognisers.vosk import Vosk

_HYPOTHESES = 20
# No wake word is said in less, so most guesses need no search for one.
_SHORTEST_CALL_SECONDS = 0.4
# A command is sure when every reading without it is this much less likely, as a logarithm.
_SURE_LEAD = 2.5
_REPLY_REACH, _WAKE_REACH = 3.0, 4.0
# How many times likelier than a decoy each reply is.
_REPLY_WEIGHT = 20
# Whisper hears this much before a wake word: enough for "the".
_LEAD_SECONDS = 0.35


class VoskJudge:
    """For the feeding thread only."""

    def __init__(
        self, vosk: Vosk, language: Language, decode: Callable[[Utterance, Scored], Transcript]
    ) -> None:
        self._vosk, self._language, self._decode = vosk, language, decode
        self._open = vosk.stream(_HYPOTHESES)
        self._spotter: Spotter | None = None
        self._commands: tuple[tuple[str, ...], ...] = ()

    def prepare(self, attention: ListenRequest) -> None:
        """Between utterances. Building a grammar takes a moment, but they seldom change."""
        commands = attention.wake_words, attention.phrases, attention.openers
        if (*commands, attention.interruptions) != self._commands:
            self._commands = (*commands, attention.interruptions)
            wanted = bool(attention.wake_words)
            self._spotter = Spotter(self._vosk, attention, self._language) if wanted else None

    def follow(self, said: Utterance) -> str:
        """Keep up with the speaker. Returns the answer so far."""
        if self._spotter and said.voiced_seconds > _SHORTEST_CALL_SECONDS:
            self._spotter.stream.follow(said.samples)
        if reply := _worth_decoding(said):
            self._open.follow(reply.samples)
            return self._open.partial()
        return ""

    def forget(self) -> None:
        self._open.finish()
        if self._spotter:
            self._spotter.stream.finish()

    def judge(self, said: Utterance) -> Verdict | Doubt:
        readings = []
        if self._spotter and said.voiced_seconds > _SHORTEST_CALL_SECONDS:
            readings = self._spotter.sightings(said)
        reply = _worth_decoding(said)
        heard = self._hear(reply)
        sightings = readings[0][0] if readings else []
        if sightings and reply and self._is_plainly_no_call(heard, sightings[-1]):
            found = self._uncalled(reply, heard)
            return Doubt(said, heard, _without_whisper(found), called=None)
        if not sightings:
            return self._uncalled(reply, heard)
        orders = tuple(order for each in sightings if (order := self._order(each, said)))
        last = sightings[-1]
        doubted = said if reply else said.between(sightings[0].start_seconds - _LEAD_SECONDS)
        thought_of = (each.phrase for other, _ in readings for each in other[-1:] if each.is_whole)
        phrases = tuple(dict.fromkeys(filter(None, thought_of)))
        if not orders:
            if last.alone and last.phrase not in last.attention.phrases:
                return Verdict(UNFINISHED_SECONDS)
            # It may be a name that Vosk lacks, or an answer that sounds like the wake word.
            fallback = _without_whisper(self._uncalled(reply, heard))
            if not last.goes_on and not fallback.answer:
                fallback = Verdict(UNFINISHED_SECONDS)
            return Doubt(doubted, heard, fallback, True, phrases)
        if last.phrase and not last.goes_on:
            wait = wait_after_phrase(last.phrase, last.attention, self._language)
        else:
            wait = WORDS_SECONDS
        verdict = Verdict(wait, orders)
        meaning = [each.phrase for each in sightings]
        rivals = (score for other, score in readings if [s.phrase for s in other] != meaning)
        # What seems to be "fix" and a strange name may be "fix seat two", misheard.
        plain = last.alone and not (last.goes_on and last.phrase in last.attention.phrases)
        if len(orders) > 1:
            return verdict
        sure = plain and next(rivals, -_SURE_LEAD) <= -_SURE_LEAD
        if not sure and not self._vosk.alone:
            return Doubt(doubted, heard, verdict, True, phrases)
        # The grammar would find a wake word in "more data". Open vocabulary must find it too.
        call = said.between(last.start_seconds - 0.1, last.end_seconds + 0.1)
        texts = [text for text, score in heard or self._hear(call) if score > -_WAKE_REACH]
        if any(calls(text, last.attention, self._language) for text in texts):
            return verdict
        fallback = _without_whisper(self._uncalled(reply, heard)) if self._vosk.alone else verdict
        return Doubt(doubted, heard, fallback, None)

    def _is_plainly_no_call(self, heard: Scored, sighting: Sighting) -> bool:
        """The grammar leans so hard towards commands that it can find one in an answer."""
        texts = [text for text, _ in heard]
        likes = (calls(text, sighting.attention, self._language, LIKE_WAKE_WORD) for text in texts)
        return sighting.alone and any(texts) and not any(likes)

    def _order(self, sighting: Sighting, said: Utterance) -> Order | None:
        attention, phrase = sighting.attention, sighting.phrase
        if phrase is None:
            return None
        if not sighting.goes_on:
            return Order(attention.ticket, phrase) if phrase in attention.phrases else None
        if phrase not in attention.openers:
            return None
        rest = said.between(sighting.end_seconds)
        return Order(attention.ticket, phrase, partial(self._decode, rest, self._hear(rest)))

    def _uncalled(self, reply: Utterance | None, heard: Scored) -> Verdict | Doubt:
        """The verdict on speech with no command in it."""
        if reply is None or (question := reply.question) is None:
            return Verdict()
        best = heard[0][0] if heard else ""
        if is_hesitation(best, self._language):
            return Doubt(reply, heard, Verdict(UNFINISHED_SECONDS))
        verdict = Verdict()
        if question.expects != "nothing":
            wait = wait_after_words(best, reply, self._language)
            verdict = Verdict(wait, answer=partial(self._decode, reply, heard))
        if not question.replies or reply.voiced_seconds > LONGEST_REPLY_SECONDS:
            return verdict
        for text, score in heard:
            if score < (0 if verdict.answer else -_REPLY_REACH):
                break
            if phrase := same_sound(text, question.replies, self._language):
                verdict = Verdict(WORD_SECONDS, (Order(question.ticket, phrase),))
                if text == best:
                    return verdict
                break
        unheard = not (verdict.answer or verdict.orders)
        if self._vosk.alone and unheard and (phrase := self._spot_reply(reply, question)):
            verdict = Verdict(WORD_SECONDS, (Order(question.ticket, phrase),))
        return Doubt(reply, heard, verdict)

    def _spot_reply(self, said: Utterance, question: ListenRequest) -> str | None:
        """In open vocabulary, a name on its own is seldom the likeliest thing to say."""
        replies = known(question.replies, self._vosk, self._language)
        sentences = [" ".join(words) for words in replies] * _REPLY_WEIGHT
        stream = self._vosk.stream(1, among_decoys(sentences, self._vosk, self._language))
        found = stream.finish(said.samples)
        return replies.get(tuple(word.text for word in found[0].words)) if found else None

    def _hear(self, said: Utterance | None) -> Scored:
        space = self._language.data("language.space")
        found = self._open.finish(said.samples if said else None)
        return [(each.text(space), each.score) for each in found] if said else []


def _without_whisper(found: Verdict | Doubt) -> Verdict:
    return found.fallback if isinstance(found, Doubt) else found


def _worth_decoding(said: Utterance) -> Utterance | None:
    reply = said.reply()
    if reply is None or reply.question is None:
        return None
    too_long = reply.question.expects == "nothing" and reply.voiced_seconds > LONGEST_REPLY_SECONDS
    return None if too_long else reply
