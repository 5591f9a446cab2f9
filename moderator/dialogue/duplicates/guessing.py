"""The one guess. The guesser thinks aloud and the writers react, so only a final word counts."""

from dataclasses import replace

from moderator.dialogue.duplicates.overheard import Overheard, Thought
from moderator.dialogue.duplicates.reports import DuplicatesReports
from moderator.dialogue.engine.side_questions import Fixing, question, told_apart
from moderator.dialogue.engine.step import Back, Handler, Line, Outcome, Step, does
from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words, propose
from moderator.games.duplicates import moves
from moderator.games.duplicates.view import Playing, View
from moderator.games.moves import Move, Proposal
from moderator.games.refusal import require
from moderator.games.text import equal
from moderator.words.suggestions import is_near_miss

# A word that is followed by so much silence was probably meant as the guess.
_MUSING_SECONDS = 2.5
_MOST_QUESTIONS = 100


class Guessing:
    def __init__(self, reports: DuplicatesReports, view: View, playing: Playing) -> None:
        self._reports, self._view, self._playing = reports, view, playing
        self._language, self._name = reports.language, view.seating.names[playing.guesser]
        self._overheard = Overheard(self._language, (*view.seating.names, *playing.survivors))

    def step(self) -> Step:
        playing, guess = self._playing, self._playing.guess
        step = Step(
            "guess",
            f"duplicates.steps.{'guessing_on_paper' if playing.by_hand else 'guessing'}",
            {"name": self._name, "count": len(playing.awaited) - playing.removed},
            self._commands(),
            on_talk=self._overhear,
            seat=playing.guesser,
            on_silence=self._ask_about_musing if self._reports.musing else None,
            patience_seconds=_MUSING_SECONDS,
            reminders=_MOST_QUESTIONS,
        )
        if guess is None:
            return replace(step, recap=self._reports.clues(playing), on_words=self._take)
        return replace(
            step,
            kind="confirm",
            key=f"duplicates.steps.{'confirm' if guess.text else 'confirm_pass'}",
            values=self._values(guess),
            commands={
                "confirm": does(moves.ConfirmGuess(self._view.dealt)),
                "fix": self.fix,
                "thinking": does(moves.WithdrawGuess(self._view.dealt)),
                **step.commands,
            },
            obvious="confirm",
            synonyms={"yes": "confirm", "no": "fix", "cancel": "thinking"},
            replies=("thinking",),
        )

    def without_buttons(self) -> dict[str, Handler]:
        """For a host who answers before the guess has been asked about."""
        musing: dict[str, Handler] = dict.fromkeys(
            ("confirm", "okay", "yes") if self._reports.musing else (),
            lambda _: self._ask_about_musing(),
        )
        return {"fix": self.fix, "relayed": self._guess, "thinking": self._take_time, **musing}

    def fix(self, command: Command) -> Outcome:
        """There is one guess to fix, so no name is needed, and only the guesser's is one."""
        if command.whole and command.seat != self._playing.guesser and command.text is not None:
            command = command.with_text(command.whole)
        if (wrong := self._playing.guess) is None:
            return self._guess(command)
        return Fixing(
            self._language,
            self._playing.guesser,
            self._name,
            wrong,
            lambda words: propose(words, self._language),
            lambda new: moves.ProposeGuess(self._view.dealt, new),
        ).begin(command)

    def _commands(self) -> dict[str, Handler]:
        return {"guess": self._guess, "pass": self._pass}

    def _guess(self, command: Command) -> Outcome:
        if command.text:
            return self._take(Words.of(command))
        return Step(
            "guess",
            "duplicates.steps.go_on",
            commands={"cancel": does(Back())},
            on_words=self._take,
            expects="answer",
            seat=self._playing.guesser,
        )

    def _pass(self, command: Command) -> Outcome:
        require(command.seat in (None, self._playing.guesser), "not_now")
        return self._instead(Proposal(None))

    def _take(self, words: Words) -> Outcome:
        """Words that were meant as the guess."""
        is_spoken = words.how == "spoken"
        proposal = self._proposal(words, announced=True) if is_spoken else None
        proposal = proposal or propose(words, self._language)
        return self._instead(proposal) if proposal else None

    def _overhear(self, words: Words) -> Outcome:
        said, standing = words.transcript.text, self._playing.guess
        thought, proposal = self._overheard.thought(said), self._proposal(words)
        # A writer's cheer doesn't take a word back.
        if proposal or any(self._overheard.says(kind, said) for kind in ("denials", "doubts")):
            self._reports.musing = None
        if self._overheard.says("passes", said) and not thought.is_offered:
            return self._instead(Proposal(None))
        if standing and self._overheard.says("groans", said):
            self._reports.groaned_at = standing
        if proposal is None:
            return None
        if standing and equal(standing.text or "", proposal.text or ""):
            # "Yes, mango" from the host confirms mango.
            is_yes = words.addressed and self._overheard.says("agreements", said)
            return moves.ConfirmGuess(self._view.dealt) if is_yes else None
        is_retry = thought.is_offered and standing == self._reports.groaned_at
        if standing and standing.text and (thought.says_misheard or is_retry):
            return self._misheard(standing, proposal)
        # "I think it's time for a drink" is no change of mind.
        is_talk = standing and not (words.addressed or self._overheard.is_word(thought.text))
        is_agreed = words.addressed and self._overheard.says("agreements", said)
        if (thought.is_offered and not is_talk) or is_agreed:
            return self._instead(proposal)
        if words.addressed:
            return self._is_that_it(proposal)
        self._reports.musing = proposal
        return None

    def _proposal(self, words: Words, announced: bool = False) -> Proposal | None:
        first, *others = (self._overheard.thought(text, announced) for text in words.texts)
        if first == Thought():
            return None
        texts = tuple(other.text for other in others if other.text)
        heard = replace(words.transcript, text=first.text, alternatives=texts)
        proposal = propose(Words(heard, carried=True), self._language)
        return replace(proposal, heard=words.texts[0]) if proposal and proposal.text else None

    def _misheard(self, standing: Proposal, new: Proposal) -> Outcome:
        """After a writer's groan, "no, I said whale" may be a second try. The host was there."""
        move = moves.ProposeGuess(self._view.dealt, new)
        if is_near_miss(new.text or "", standing.text or "", standing.offered, self._language):
            return move
        return question("duplicates.steps.second_try", move, heard=standing.text, text=new.text)

    def _ask_about_musing(self) -> Outcome:
        musing, self._reports.musing = self._reports.musing, None
        if musing and (standing := self._playing.guess) and standing.text:
            return self._still(standing.text, musing)
        return self._is_that_it(musing) if musing else None

    def _still(self, guess: str, musing: Proposal) -> Step:
        """A word after the guess may be a writer's cheer, so a confirmation keeps the guess."""

        def overhear(words: Words) -> Outcome:
            if equal(self._overheard.thought(words.transcript.text).text, musing.text or ""):
                return self._instead(musing)
            return self._overhear(words)

        step = self.step()
        return replace(
            step,
            key="duplicates.steps.other_word",
            values={"name": self._name, "text": guess, "other": musing.text},
            commands={**step.commands, "no": does(self._instead(musing))},
            synonyms={"yes": "confirm", "cancel": "thinking"},
            on_talk=overhear,
        )

    def _is_that_it(self, musing: Proposal) -> Step:
        """Nothing is saved until somebody says yes, and only the host's yes reveals the target."""

        def overhear(words: Words) -> Outcome:
            said, other = words.transcript.text, self._proposal(words)
            if other and not equal(other.text or "", musing.text or ""):
                return self._overhear(words) or self._ask_about_musing() or Back()
            if other or self._overheard.says("agreements", said):
                return self._instead(musing)
            is_no = self._overheard.says("denials", said) or self._overheard.says("doubts", said)
            return self._overhear(words) or (Back() if is_no else None)

        confirming = (*self._instead(musing), moves.ConfirmGuess(self._view.dealt))
        return Step(
            "confirm",
            "duplicates.steps.musing",
            self._values(musing),
            {"confirm": does(confirming), "thinking": does(Back()), **self._commands()},
            obvious="confirm",
            synonyms={"yes": "confirm", "no": "thinking", "cancel": "thinking"},
            replies=("thinking",),
            on_talk=overhear,
            seat=self._playing.guesser,
        )

    def _instead(self, proposal: Proposal) -> tuple[Move, ...]:
        """A change of mind, so the record doesn't keep the earlier words as what was heard."""
        dealt, self._reports.musing = self._view.dealt, None
        is_change = self._playing.guess and proposal.heard
        withdrawing = [moves.WithdrawGuess(dealt)] if is_change else []
        return (*withdrawing, moves.ProposeGuess(dealt, proposal))

    def _take_time(self, _: Command) -> Line:
        self._reports.musing = None
        return Line(self._reports.say("take_your_time", name=self._name))

    def _values(self, guess: Proposal) -> dict[str, object]:
        text = told_apart(guess.text, None, self._language) if guess.text else ""
        return {"name": self._name, "text": text}
