"""The part of the decision that concerns speech with a wake word in it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from moderator.speech import tuning
from moderator.speech.events import Transcript
from moderator.speech.likeness import (
    as_written,
    nearest,
    same_but_for_endings,
    same_sound,
    spoken_form,
)
from moderator.speech.listening.endings import wait_after
from moderator.speech.listening.evidence import Decision, HeardPart, SecondPass
from moderator.speech.listening.hints import favouring, with_names
from moderator.speech.listening.ranking import Scored, likely, transcript
from moderator.speech.listening.wake_words import (
    Mention,
    addressed_texts,
    mentions,
    sentences,
)
from moderator.speech.recognisers.interface import Hypothesis, Request
from moderator.speech.recognisers.loading import Recognisers
from moderator.words.phrases.templates import PAUSES
from moderator.words.word_data import space

# The hypotheses that are searched for something like a wake word.
_SEARCHED = 4


class CommandRules:
    def __init__(self, part: HeardPart, recognisers: Recognisers, second_pass: SecondPass) -> None:
        self._part, self._request, self._second_pass = part, part.said.request, second_pass
        self._language = recognisers.spoken
        self._has_careful = recognisers.careful is not None
        self._decoys: list[str] = self._language.data("hearing.decoys")

    def decision(self, is_answer_too: bool = False) -> Decision | None:
        """None if the moderator was not addressed."""
        quick = self._part.quick
        if phrases := self._plain_hints(quick):
            return self._obeyed([Transcript(each) for each in phrases])
        first = quick
        if self._has_careful:
            first = self._ask(each.as_meant for each in self.like_wake_words(quick[:1]))
        # Given mere noise, a recogniser's lesser ideas are the words that it was told to expect.
        # But it may also stop at the end of one person's sentence, and leave out the next one's.
        near = likely(first, tuning.SECOND_SENTENCE_NATS)
        whole = [(text, 0.0) for text in near if text.startswith(near[0])]
        if not self.like_wake_words([*first[:1], *whole, *quick[:1]]):
            return None
        heard = self._ask(self._candidates([*first[:_SEARCHED], *quick[:1], *whole]))
        heard = [Hypothesis(self._respelt(text, score), score) for text, score in heard]
        if self._has_careful:
            is_seconded = any(self._wake_words_in(text) for text, _ in quick[:_SEARCHED])
            is_doubted = bool(quick) and not is_seconded
            lead = tuning.DOUBTED_WAKE_LEAD_NATS if is_doubted else tuning.WAKE_LEAD_NATS
            return self._command(heard, is_answer_too) if self._has_wake_word(heard, lead) else None
        if self._part.said.interrupts:
            quick, heard = self._without_hiss(quick), self._without_hiss(heard)
        # Given candidates, a quick recogniser must choose one. In open vocabulary it need not.
        return (
            self._command(heard or quick, is_answer_too) if self._has_wake_word(quick, 0) else None
        )

    def like_wake_words(self, heard: Scored) -> list[Mention]:
        within = tuning.LIKE_WAKE_WORD_SHARE
        return [found for text, _ in heard for found in self._wake_words_in(text, within)[-1:]]

    def _wake_words_in(self, text: str, within: float = 0.0) -> list[Mention]:
        return mentions(text, self._request.wake_words, self._language, within)

    def _addressed(self, text: str) -> list[str]:
        request = self._request
        return addressed_texts(text, request.wake_words, self._language, request.phrases)

    def _ask(self, candidates: Iterable[str]) -> list[Hypothesis]:
        asked = Request("command", tuple(candidates), wake_word=self._request.wake_words[0])
        return self._second_pass(self._part.said, asked)

    def _plain_hints(self, quick: Scored) -> list[str]:
        """The usual commands that were said, if the quick recogniser leaves no doubt about them."""
        request = self._request

        def meant(text: str, within: float) -> tuple[str | None, ...]:
            return tuple(
                words
                and next(iter(nearest([words], request.phrases, self._language, within)), None)
                for words in self._addressed(text)
            )

        best, *others = likely(quick, tuning.QUICK_LEAD_NATS) or [""]
        phrases = meant(best, tuning.PLAIN_HINT_SHARE)
        if None in phrases or any(
            meant(text, tuning.LIKE_HINT_SHARE) != phrases for text in others
        ):
            return []
        is_risky = self._part.said.interrupts and not set(phrases) <= {"", *request.harmless}
        return [] if is_risky else [each or "" for each in phrases]

    def _candidates(self, heard: Scored) -> tuple[str, ...]:
        """What was heard, with the true wake word in it, and with the nearest hints and names."""
        language, found = self._language, self.like_wake_words(heard)
        best = found[0]
        afters = list(dict.fromkeys(each.after.strip(PAUSES) for each in found if each.after))
        within = language.data("hearing.hint_share")
        hints = nearest(afters, self._request.phrases, language, within)[: tuning.HINTS_WEIGHED]
        named = with_names(afters, self._request.names, language)
        texts = [each.as_meant for each in found]
        texts += [
            f"{best.before}{best.meant},{space(language)}{phrase}"
            for phrase in (*afters, *hints, *named)
        ]
        # A recogniser that expects the wake word may never have tried these.
        decoys = nearest([best.meant], self._decoys, language)[: tuning.HINTS_WEIGHED]
        return tuple(dict.fromkeys([*texts, *(best.before + each + best.after for each in decoys)]))

    def _respelt(self, text: str, score: float) -> str:
        """What is nearly the wake word, and no real word, is the wake word."""
        near = self._wake_words_in(text, tuning.MISSPELT_WAKE_WORD_SHARE) or [
            found
            for found in self._wake_words_in(text, tuning.ACCENTED_WAKE_WORD_SHARE)
            if self._near_wording([(found.after, score)])
        ]
        for found in near[-1:]:
            if not found.written.lower().startswith(tuple(self._decoys)):
                return found.as_meant
        return text

    def _near_wording(self, heard: Scored) -> list[str]:
        """The command whose syllables these may be, if any. Less clear ones may differ more."""
        wordings, texts = self._request.wordings, likely(heard, tuning.QUICK_LEAD_NATS)[:3]
        if not (wordings and texts):
            return []
        # A quick recogniser's scores do not tell how clear the speech was.
        doubt = min(1.0, heard[0][1] / tuning.ACCENTED_NATS) if self._has_careful else 1.0
        most = tuning.CLEAR_WORDING_SHARE + doubt * tuning.ACCENTED_WORDING_SHARE
        share, wording = min(wordings.nearest(text, most) for text in texts)
        return [wording] if share <= most else []

    def _without_hiss(self, heard: Scored) -> list[Hypothesis]:
        """The canceller leaves the moderator's "s" longest, and it joins the wake word."""
        mended = []
        for text, score in heard:
            for found in self.like_wake_words([(text, score)]):
                if same_but_for_endings(found.written, [found.meant], self._language):
                    text = found.as_meant
            mended.append(Hypothesis(text, score))
        return mended

    def _has_wake_word(self, heard: Scored, lead_nats: float) -> bool:
        wake = decoy = -math.inf
        for text, score in heard:
            if self._wake_words_in(text):
                wake = max(wake, score)
            for found in self.like_wake_words([(text, score)]):
                written = found.written.lower()
                if written in self._decoys:
                    # To expect "moderator" is to expect "moderators" too.
                    decoy = max(decoy, score + lead_nats * (not written.startswith(found.meant)))
        return bool(heard) and wake > max(decoy, heard[0][1] - tuning.WAKE_TRAIL_NATS)

    def _command(self, heard: Scored, is_answer_too: bool) -> Decision | None:
        called = [(text, score) for text, score in heard if self._wake_words_in(text)]
        if not called:
            return None
        best, top = called[0]
        last = self._wake_words_in(best)[-1]
        stands_last, is_usual = not last.after, self._phrase_in(last.before) is not None
        if stands_last and top < tuning.GARBLED_NATS and not is_usual:
            return None
        readings = [(texts, score) for text, score in called if (texts := self._addressed(text))]
        # The comma of "undo that, moderator" is seldom heard.
        near = top - (tuning.HINT_NATS if stands_last else tuning.COMMA_NATS)
        if not readings or readings[0][1] < near:
            # What follows may yet show that it began a command.
            is_open = stands_last and not is_answer_too
            return Decision("nothing", tuning.UNFINISHED_SECONDS) if is_open else None
        words = self._words([(texts[-1], score) for texts, score in readings])
        decision = self._obeyed([*map(Transcript, readings[0][0][:-1]), words])
        # The words before the wake word may be somebody else's, with the command still to come.
        is_open = stands_last and not is_usual
        return replace(decision, wait_seconds=tuning.UNFINISHED_SECONDS) if is_open else decision

    def _obeyed(self, said: list[Transcript]) -> Decision:
        wait_seconds = self._wait_after(said[-1].text)
        if self._part.said.interrupts:
            said = [Transcript(phrase) for each in said if (phrase := self._interruption(each))]
        return Decision("command", wait_seconds, tuple(said))

    def _interruption(self, said: Transcript) -> str | None:
        """Over the moderator, a command moves the game only if it cannot be a harmless one."""
        offered = [self._phrase_in(text) for text in (said.text, *said.alternatives)]
        if offered[0] in self._request.harmless:
            return offered[0]
        quick = offered[:1]
        if not self._has_careful:
            # A choice among candidates is weak evidence, so open vocabulary must come near it too.
            heard = likely(self._without_hiss(self._part.quick), tuning.QUICK_LEAD_NATS)
            texts = [words for text in heard for words in self._addressed(text)]
            near = nearest(texts, self._request.phrases, self._language, tuning.LIKE_HINT_SHARE)
            quick = [*map(self._phrase_in, texts), *near[:1]]
        harmless = (each for each in (*offered, *quick) if each in self._request.harmless)
        return next(harmless, offered[0] if offered[0] in quick else None)

    def _phrase_in(self, text: str) -> str | None:
        """Not the nearest in sound: "stopped" is nearer to "start" than to "stop"."""
        known = text, self._request.phrases, self._language
        return same_sound(*known) or same_but_for_endings(*known)

    def _words(self, heard: Sequence[tuple[str, float]]) -> Transcript:
        language, request = self._language, self._request
        # A recogniser is apt to stop at the comma, so the wake word alone must lead clearly.
        if not any(text and score > heard[0][1] - tuning.HINT_NATS for text, score in heard):
            return Transcript("")
        # A second sentence may be somebody else's.
        heard = [*heard, (sentences(heard[0][0])[0], heard[0][1] - tuning.HINT_NATS / 2)]
        ranked = favouring(heard, request.phrases, request.names, language)
        if ranked[0].text in request.phrases:
            lead = tuning.MOVING_LEAD_NATS
            ranked.sort(key=lambda each: -each.score - lead * (each.text in request.harmless))
        texts = [as_written(text, language) for text, _ in ranked]
        near = self._near_wording(heard)
        # It counts only where the others mean nothing, unless it is the best one spelt properly:
        # 张伟梅猜中 might otherwise give a point to 张伟, for 张伟没猜中.
        before = 0 if same_sound(texts[0], near, language) else _SEARCHED
        return transcript(list(dict.fromkeys([*texts[:before], *near, *texts])))

    def _wait_after(self, text: str) -> float:
        request = self._request
        if text and spoken_form(text) not in map(spoken_form, request.openers):
            return wait_after(text, self._part.said, request.phrases, self._language)
        return (
            tuning.WORDS_SECONDS if text.lower() in request.phrases else tuning.UNFINISHED_SECONDS
        )
