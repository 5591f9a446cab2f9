"""The one decision: what an utterance is. It takes a second pass only where it needs one."""

import math
from dataclasses import replace

from moderator.speech import tuning
from moderator.speech.events import ListenRequest
from moderator.speech.likeness import same_sound
from moderator.speech.listening.commands import CommandRules
from moderator.speech.listening.endings import is_hesitation, is_plainly_complete, wait_after
from moderator.speech.listening.evidence import (
    AnswerBefore,
    Decision,
    Evidence,
    HeardPart,
    SecondPass,
)
from moderator.speech.listening.hints import favouring, with_names
from moderator.speech.listening.ranking import best_first, likely, transcript
from moderator.speech.listening.wake_words import clauses, is_listed, mentions
from moderator.speech.recognisers.interface import Hypothesis, Request
from moderator.speech.recognisers.loading import Recognisers
from moderator.words.phrases.spoken import understand
from moderator.words.word_data import space

NOTHING = Decision("nothing")


class Decider:
    def __init__(self, recognisers: Recognisers, second_pass: SecondPass) -> None:
        self._recognisers, self._second_pass = recognisers, second_pass
        self._language = recognisers.spoken

    def decide(self, evidence: Evidence, to_the_end: bool) -> Decision:
        """What the speech is and, `to_the_end`, an answer's final words too."""
        answer, command = evidence.answer, evidence.command
        question = answer.said.question if answer else None
        rules = command and CommandRules(command, self._recognisers, self._second_pass)
        if answer is None or question is None:
            return (rules and rules.decision()) or NOTHING
        if command and rules:
            heard = command.quick[:3]
            if self._recognisers.careful and not rules.like_wake_words(heard):
                heard, to_the_end = self._careful(answer, question)[:3], True
            if rules.like_wake_words(heard) and (found := rules.decision(is_answer_too=True)):
                return found
        return self._as_answer(answer, question, evidence.earlier, to_the_end)

    def _as_answer(
        self,
        part: HeardPart,
        question: ListenRequest,
        earlier: AnswerBefore | None,
        to_the_end: bool,
    ) -> Decision:
        language, heard = self._language, part.quick
        under_narration = all(frame.narrating for frame in part.said.voiced)
        is_doubtful = under_narration or not heard or is_hesitation(heard[0].text, language)
        if settled := self._settled(part, question):
            heard = settled
        elif to_the_end or is_doubtful:
            heard = self._ranked(part, question)
        best = heard[0].text if heard else ""
        # The moderator may have heard itself call a player.
        if not best or (
            under_narration and mentions(best, question.names, language, tuning.LIKE_NAME_SHARE)
        ):
            return NOTHING
        if earlier and self._continues(earlier, best):
            return Decision("continuation")
        if is_hesitation(best, language):
            return Decision("nothing", tuning.UNFINISHED_SECONDS)
        hints = question.replies if question.expects == "reply" else ()
        wait = wait_after(best, part.said, hints, language)
        if question.expects == "spelling":
            wait = tuning.SPELLING_SECONDS
        is_plain = wait <= tuning.WORD_SECONDS and is_plainly_complete(heard, language)
        words = transcript([text for text, _ in heard])
        words = replace(words, sound=self._recognisers.keep(part.said.sound))
        return Decision("answer", wait, (words,), is_plain and question.goes_round)

    def _settled(self, part: HeardPart, question: ListenRequest) -> list[Hypothesis]:
        """The texts to offer, if a second pass would add nothing."""
        language, careful = self._language, self._recognisers.careful
        if question.expects != "reply":
            return [] if careful else best_first([part.quick], language)
        ranked = favouring(part.quick, question.replies, question.names, language)
        best = [text for text, _ in ranked[:1]]
        texts = likely(part.quick, tuning.QUICK_LEAD_NATS) if careful else best
        meant = {same_sound(text, question.replies, language) for text in texts}
        return ranked if len(meant) == 1 and None not in meant else []

    def _ranked(self, part: HeardPart, question: ListenRequest) -> list[Hypothesis]:
        language, careful = self._language, self._careful(part, question)
        if question.expects == "reply":
            return favouring(careful, question.replies, question.names, language)
        return best_first([part.quick, careful] if part.quick else [careful], language)

    def _careful(self, part: HeardPart, question: ListenRequest) -> list[Hypothesis]:
        candidates = tuple(each.text for each in part.quick)
        if not (self._recognisers.careful or any(candidates)):
            return []
        if question.expects != "reply":
            return self._second_pass(part.said, Request("answer", candidates))
        named = with_names(candidates[:3], question.names, self._language)
        hints = (*question.replies, *question.names, *named)
        return self._second_pass(part.said, Request("answer", candidates, hints))

    def _continues(self, earlier: AnswerBefore, text: str) -> bool:
        """False if this is the next player's answer."""
        language = self._language
        is_pass = understand([text], language).text is None
        if is_listed("afterthoughts", text, language) or (
            is_listed("continuations", text, language, "at the start") and not is_pass
        ):
            return True
        longest = tuning.WORDS_SECONDS if " " in earlier.text else tuning.WORD_SECONDS
        can_join = self._recognisers.careful and earlier.pause_seconds <= longest
        if not can_join or is_hesitation(text, language):
            return False
        # A careful recogniser knows titles: it writes "New York City", but "New York. Paris."
        best = {True: -math.inf, False: -math.inf}
        for both, score in self._second_pass(earlier.spliced, Request("answers")):
            if len(both) > len(earlier.text) + len(text) / 2:
                is_parted = len(clauses(both)) > 1 or (" " in both and not space(language))
                best[is_parted] = max(best[is_parted], score)
        return best[False] > best[True] + tuning.JOIN_NATS
