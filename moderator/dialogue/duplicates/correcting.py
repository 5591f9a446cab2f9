"""Mending a guess or a pass after its reveal. It asks what was said, and is no second attempt."""

from dataclasses import replace

from moderator.dialogue.duplicates.overheard import Overheard
from moderator.dialogue.duplicates.reports import DuplicatesReports
from moderator.dialogue.engine.side_questions import confirmation, question, told_apart
from moderator.dialogue.engine.step import Back, Handler, Outcome, Step, does
from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words, propose
from moderator.games.duplicates import moves
from moderator.games.duplicates.view import View
from moderator.games.refusal import require
from moderator.games.text import equal


def corrections(reports: DuplicatesReports, view: View) -> dict[str, Handler]:
    """Every way in which a host may ask for it."""

    def fix(command: Command) -> Outcome:
        return Correcting(reports, view, round_meant(view, command)).fix(command)

    def guess(command: Command) -> Outcome:
        # In a later round, any other word is its own guesser's, who is too early.
        require(not view.playing or _round_of_target(view, command.text), "not_now")
        return fix(command)

    return dict.fromkeys(("fix", "relayed", "the point", "had it", "not"), fix) | {"guess": guess}


def round_meant(view: View, command: Command) -> int:
    """By its number, its guesser or its target, or else the last."""
    rounds = enumerate(view.revealed, 1)
    own = [number for number, played in rounds if command.seat in (None, played.guesser)]
    by_target = _round_of_target(view, command.card or command.text)
    number = command.number or (by_target if by_target in own else max(own, default=0))
    require(0 < number <= len(view.revealed), "no_guess")
    return number


def _round_of_target(view: View, text: str | None) -> int:
    rounds = enumerate(view.revealed, 1)
    return max((n for n, played in rounds if equal(played.target.word, text or "")), default=0)


class Correcting:
    def __init__(self, reports: DuplicatesReports, view: View, number: int) -> None:
        self._view, self._number, self._played = view, number, view.revealed[number - 1]
        self._reports, self._language = reports, reports.language
        self._name = view.seating.names[self._played.guesser]

    def fix(self, command: Command) -> Outcome:
        if text := command.text or (command.whole if command.seat is None else None):
            words = Words.of(command.with_text(text))
            # With no name, "fix the total" is as likely as a guess that takes a point away.
            is_safe = command.seat is not None or command.literal or not self._played.correct
            return self._record(words, is_sure=command.name == "fix" and is_safe)
        if not self._played.correct and command.name != "not":
            return self.ask(self._played.target.word, "said")
        return self._ask_for_words()

    def ask(self, answer: str, step: str) -> Step:
        """Whether the guesser said this answer."""
        view, played = self._view, self._played
        correcting = moves.CorrectGuess(view.dealt, answer, self._number)
        is_open = view.phase == "review" and self._number == len(view.revealed)

        def overhear(words: Words) -> Outcome:
            """The target is out, and anybody may say it, so the host has the last word."""
            overheard, said = Overheard(self._language, ()), words.transcript.text
            heard = overheard.thought(said).text
            if not (equal(heard, answer) if heard else overheard.says("agreements", said)):
                return None
            asked = confirmation("duplicates.steps.corrected", correcting, text=answer)
            return correcting if words.addressed else asked

        def named(command: Command) -> Outcome:
            return correcting if equal(command.text or "", answer) else self._other(command)

        asked = question(
            f"duplicates.steps.{step}",
            yes=correcting,
            no=moves.KeepGuess(view.dealt) if is_open and not played.checked else Back(),
            kind="slip",
            name=self._name,
            heard=played.answer,
            answer=told_apart(answer, played.answer or "", self._language),
        )
        synonyms = {**asked.synonyms, "the point": "yes", "relayed": "fix", "guess": "fix"}
        commands = {**asked.commands, "fix": named}
        return replace(asked, commands=commands, synonyms=synonyms, on_talk=overhear)

    def _other(self, command: Command) -> Outcome:
        return self.fix(command) if command.text or command.whole else self._ask_for_words()

    def _ask_for_words(self) -> Step:
        return Step(
            "fix",
            "duplicates.steps.correct",
            {"name": self._name},
            commands={"cancel": does(Back())},
            on_words=self._record,
            expects="answer",
        )

    def _record(self, words: Words, is_sure: bool = False) -> Outcome:
        proposal = propose(words, self._language)
        if proposal is None:
            return None
        move = moves.CorrectGuess(self._view.dealt, proposal.text, self._number)
        if is_sure and words.how != "spoken":
            return move
        text = self._reports.or_pass(proposal.text)
        return confirmation("duplicates.steps.corrected", move, text=text)
