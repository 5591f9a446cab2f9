"""The part of the decision that concerns speech with a wake word in it."""

import math
from collections.abc import Sequence

from moderator.speech.events import Transcript
from moderator.speech.likeness import nearest, same_but_for_endings, same_sound, spoken_form
from moderator.speech.listening.endings import wait_after
from moderator.speech.listening.evidence import Decision, Evidence, HeardPart, SecondPass
from moderator.speech.listening.hints import favouring, with_names
from moderator.speech.listening.ranking import Scored, merged, transcript
from moderator.speech.listening.wake_words import (
    PUNCTUATION,
    Mention,
    addressed_texts,
    mentions,
    plain,
    sentences,
)
from moderator.speech.recognisers.interface import Hypothesis, Request

# The hypotheses that are searched for something like a wake word.
_SEARCHED = 4


class CommandRules:
    def __init__(self, evidence: Evidence, part: HeardPart) -> None:
        self._evidence, self._part, self._request = evidence, part, part.said.request
        self._language, self._tuning = evidence.language, evidence.tuning
        self._decoys: list[str] = evidence.language.data("hearing.decoys")

    def decision(self) -> Decision | None:
        """None if the moderator was not addressed."""
        quick, evidence = self._part.quick or [], self._evidence
        if quick and self._is_plain_hint(quick):
            return self._command(quick)
        first = evidence.passes.get("command") if evidence.has_careful else quick
        if first is None:
            return self._asking(())
        # Given mere noise, Whisper's lesser ideas are the words of its prompt.
        if not self.like_wake_words([*first[:1], *quick[:1]]):
            return None
        heard = evidence.passes.get("command with hints")
        if heard is None:
            return self._asking(self._candidates([*first[:_SEARCHED], *quick[:1]]))
        heard = [Hypothesis(self._respelt(text), score) for text, score in heard]
        if not evidence.has_careful:
            if self._part.said.interrupts:
                quick, heard = self._without_hiss(quick), self._without_hiss(heard)
            # Given candidates, Vosk must choose one of them. In open vocabulary it need not.
            return self._command(heard or quick) if self._has_wake_word(quick, 0) else None
        is_seconded = any(self._wake_words_in(text) for text, _ in quick[:_SEARCHED])
        is_doubted = bool(quick) and not is_seconded
        lead = self._tuning.doubted_wake_lead_nats if is_doubted else self._tuning.wake_lead_nats
        return self._command(heard) if self._has_wake_word(heard, lead) else None

    def like_wake_words(self, heard: Scored) -> list[Mention]:
        within = self._tuning.like_wake_word_share
        return [found for text, _ in heard for found in self._wake_words_in(text, within)[-1:]]

    def _wake_words_in(self, text: str, within: float = 0.0) -> list[Mention]:
        return mentions(text, self._request.wake_words, self._language, within)

    def _addressed(self, text: str) -> list[str]:
        request = self._request
        return addressed_texts(text, request.wake_words, self._language, request.phrases)

    def _asking(self, candidates: tuple[str, ...]) -> Decision:
        asked = Request("command", candidates, (), self._request.wake_words[0])
        needs = SecondPass(
            "command with hints" if candidates else "command", self._part.said, asked
        )
        return Decision("undecided", needs=needs)

    def _is_plain_hint(self, quick: Scored) -> bool:
        meant = {
            tuple(
                same_sound(words, self._request.phrases, self._language) if words else ""
                for words in self._addressed(text)
            )
            for text, score in merged(quick)
            if score > -self._tuning.quick_lead_nats
        }
        return len(meant) == 1 and all(each and None not in each for each in meant)

    def _candidates(self, heard: Scored) -> tuple[str, ...]:
        """What was heard, with the true wake word in it, and with the nearest hints and names."""
        language, tuning, found = self._language, self._tuning, self.like_wake_words(heard)
        best = found[0]
        afters = list(dict.fromkeys(each.after.strip(PUNCTUATION) for each in found if each.after))
        hints = nearest(afters, self._request.phrases, language)[: tuning.hints_weighed]
        named = with_names(afters, self._request.names, language, tuning)
        form = language.data("hearing.command_form")
        texts = [each.as_meant for each in found]
        texts += [
            best.before + form.format(wake_word=best.meant, phrase=phrase)
            for phrase in (*afters, *hints, *named)
        ]
        # Whisper's prompt favours the wake word, so its search may never have tried these.
        decoys = nearest([best.meant], self._decoys, language)[: tuning.hints_weighed]
        return tuple(dict.fromkeys([*texts, *(best.before + each + best.after for each in decoys)]))

    def _respelt(self, text: str) -> str:
        """What is nearly the wake word, and no real word, is the wake word."""
        for found in self._wake_words_in(text, self._tuning.misspelt_wake_word_share)[-1:]:
            if not plain(found.written, self._language).startswith(tuple(self._decoys)):
                return found.as_meant
        return text

    def _without_hiss(self, heard: Scored) -> list[Hypothesis]:
        """The canceller leaves the moderator's "s" longest, and Vosk adds it to the wake word."""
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
                written = plain(found.written, self._language)
                if written in self._decoys:
                    # The prompt favours "moderators" just as it does "moderator".
                    decoy = max(decoy, score + lead_nats * (not written.startswith(found.meant)))
        return bool(heard) and wake > max(decoy, heard[0][1] - self._tuning.wake_trail_nats)

    def _command(self, heard: Scored) -> Decision | None:
        called = [(text, score) for text, score in heard if self._wake_words_in(text)]
        if not called:
            return None
        tuning, (best, top) = self._tuning, called[0]
        stands_last = not self._wake_words_in(best)[-1].after
        if stands_last and top < tuning.garbled_nats:
            return None
        readings = [(texts, score) for text, score in called if (texts := self._addressed(text))]
        # Whisper seldom writes the comma of "undo that, moderator".
        near = top - (tuning.hint_nats if stands_last else tuning.comma_nats)
        if not readings or readings[0][1] < near:
            # What follows may yet show that "a moderator" was "hey, moderator".
            is_open = stands_last and not self._evidence.answer
            return Decision("nothing", tuning.words_seconds) if is_open else None
        last = self._words([(texts[-1], score) for texts, score in readings])
        said = [*map(Transcript, readings[0][0][:-1]), last]
        if self._part.said.interrupts:
            said = [Transcript(phrase) for each in said if (phrase := self._interruption(each))]
        return Decision("command", self._wait_after(last.text), transcripts=tuple(said))

    def _interruption(self, said: Transcript) -> str | None:
        """Not the nearest in sound: "stopped" is nearer to "start" than to "stop"."""
        found = (
            same(text, self._request.interruptions, self._language)
            for text in (said.text, *said.alternatives)
            for same in (same_sound, same_but_for_endings)
        )
        return next(filter(None, found), None)

    def _words(self, heard: Sequence[tuple[str, float]]) -> Transcript:
        language, tuning, request = self._language, self._tuning, self._request
        # Whisper is apt to stop at the comma, so the wake word alone must lead clearly.
        if not any(text and score > heard[0][1] - tuning.hint_nats for text, score in heard):
            return Transcript("")
        # A second sentence may be somebody else's.
        heard = [*heard, (sentences(heard[0][0])[0], heard[0][1] - tuning.hint_nats / 2)]
        ranked = favouring(heard, request.phrases, request.names, language, tuning)
        return transcript(ranked, language, tuning)

    def _wait_after(self, text: str) -> float:
        request, tuning = self._request, self._tuning
        if text and spoken_form(text) not in map(spoken_form, request.openers):
            return wait_after(text, self._part.said, request.phrases, self._language, tuning)
        return (
            tuning.words_seconds if text.lower() in request.phrases else tuning.unfinished_seconds
        )
