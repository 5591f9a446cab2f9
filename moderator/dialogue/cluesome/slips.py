"""Asking one player whether their slip says the answer."""

from moderator.dialogue.cluesome.answering import Answering
from moderator.dialogue.cluesome.reports import CluesomeReports
from moderator.dialogue.engine.side_questions import question
from moderator.dialogue.engine.step import Line, Outcome, Step
from moderator.dialogue.understanding.proposals import Words, propose
from moderator.games.cluesome import moves
from moderator.games.cluesome.card import Guess
from moderator.games.cluesome.view import View
from moderator.games.text import equal
from moderator.speech.events import Transcript
from moderator.words.phrases.set_phrases import framed
from moderator.words.phrases.small_talk import has_only_talk_words
from moderator.words.sounds.homophones import homophones, sound_alike
from moderator.words.spelling.aloud import spell_out
from moderator.words.suggestions import is_near_miss

# A table that talks on is not interrupted for ever.
_MOST_REPEATS = 2


class Slips:
    def __init__(self, script: CluesomeReports, view: View) -> None:
        self._script, self._view, self._notes = script, view, script.notes(view)
        self._language, self._answer = script.language, view.card.answer or ""

    def ask(self, guess: Guess) -> Step:
        """A player's yes needs no wake word: it is only a proposal until the host confirms."""
        answer, language, script = self._answer, self._language, self._script
        name, text = self._view.seating.names[guess.seat], guess.text or ""
        if guess.locked:
            yes, no = self._moves(guess, answer), self._moves(guess, None)
            return question(
                "cluesome.steps.typed_slip",
                yes,
                no,
                "slip",
                name=name,
                text=script.or_pass(text),
                answer=answer,
            )
        is_unclear = homophones(answer, language) or (
            not equal(answer, text) and sound_alike(answer, text, language)
        )
        letters = script.say("letters", letters=spell_out(answer, language)) if is_unclear else ""
        return Step(
            "slip",
            "cluesome.steps.own_slip",
            {"name": name, "answer": answer, "letters": letters},
            commands={
                "no": lambda _: self._wrote(guess, None),
                "yes": lambda _: self._wrote(guess, answer),
            },
            synonyms={"cancel": "no"},
            replies=("yes", "no"),
            on_talk=lambda words: self._by_its_word(guess, words),
            on_unclear=lambda _: self._repeat(guess),
            seat=guess.seat,
            on_silence=lambda: self._reminder(guess),
        )

    def _by_its_word(self, guess: Guess, words: Words) -> Outcome:
        """A reply that names a word counts by that word: "yeah, I put cats" is no yes to cat."""
        answer, language = self._answer, self._language
        answering = Answering(self._script, self._view)
        verdict = answering.verdicts.read(words.transcript.text)
        if not self._view.card.right and (other_answer := answering.told_again(words)):
            return other_answer
        is_reveal = not verdict.yes and answering.verdicts.announces(verdict.rest)
        if verdict.seats - {guess.seat} or (is_reveal and answering.verdicts.is_guessed(answer)):
            # That is the cluer, repeating herself.
            return self._repeat(guess)
        stated = next(
            (inner for _, inner in framed("spoken.statements", verdict.rest, language)), ""
        )
        found = propose(Words(Transcript(stated or verdict.rest), carried=bool(stated)), language)
        text = (found and found.text) or ""
        if equal(text, answer):
            return None if verdict.no else self._wrote(guess, answer)
        # The ear cannot tell flour from flower, so only a yes or a no can.
        if not text or sound_alike(text, answer, language) or has_only_talk_words(text, language):
            return None
        is_like = equal(text, guess.text or "") or is_near_miss(answer, text, (), language)
        if is_like or stated:
            return self._wrote(guess, text)
        # "Yes please, a small one" was said to somebody else.
        return None if verdict.no else self._repeat(guess)

    def _reminder(self, guess: Guess) -> Line:
        name = self._view.seating.names[guess.seat]
        return Line(self._script.say("no_slip", name=name, answer=self._answer))

    def _repeat(self, guess: Guess) -> Line:
        self._notes.repeats += 1
        return self._reminder(guess) if self._notes.repeats <= _MOST_REPEATS else Line("")

    def _wrote(self, guess: Guess, text: str | None) -> Outcome:
        self._notes.ask_again.discard(guess.seat)
        self._notes.repeats = 0
        return self._moves(guess, text)

    def _moves(self, guess: Guess, text: str | None) -> Outcome:
        """No text means only that the slip doesn't say the answer."""
        view = self._view
        if text is None and guess.seat in view.card.right:
            return moves.MarkGuesses(len(view.cards), wrong=(guess.seat,))
        if text is None or (equal(text, guess.text or "") and guess.copies is None):
            return moves.KeepGuess(*view.at, guess.seat)
        return moves.CorrectGuess(*view.at, guess.seat, text)
