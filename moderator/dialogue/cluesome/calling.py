"""Calling the guessers one by one, and mending their guesses before the host confirms them."""

from collections import Counter
from collections.abc import Callable

from moderator.dialogue.asides import Fixing, whose
from moderator.dialogue.commands import Command
from moderator.dialogue.proposals import Words, propose
from moderator.dialogue.script import Script
from moderator.dialogue.step import Line, Outcome, Step, does
from moderator.games.cluesome import moves
from moderator.games.cluesome.view import View
from moderator.games.moves import Proposal
from moderator.games.refusal import Refusal
from moderator.speech.events import Transcript
from moderator.speech.listening.merging import combine


class Calling:
    def __init__(self, script: Script[View]) -> None:
        self._script = script
        self._latest: View | None = None
        self.forget()

    def forget(self) -> None:
        self._caller: int | None = None
        # Unsure transcripts, while their players are asked once more.
        self._first_takes: dict[int, Transcript] = {}
        # How often each has spoken with nothing to show for it.
        self._tries: Counter[int] = Counter()

    def step(self, view: View, decoding: frozenset[int]) -> Step:
        if self._latest is None or self._latest.at != view.at:
            self.forget()
        self._latest = view
        waiting = [s for s in view.clue.uncalled if s not in (*view.have_locked, *decoding)]
        if self._caller not in waiting:
            # Whoever must be asked again waits until the others have had their turn.
            order = view.clue.guessers
            later = order[order.index(self._caller) :] if self._caller in order else order
            self._caller = next(
                (seat for seat in (*later, *order) if seat in waiting), self._caller
            )
        if waiting and self._caller is not None:
            return self._call(view, self._caller, waiting)
        if view.clue.uncalled:
            return Step("cluesome.steps.decoding")
        return Step(
            "cluesome.steps.confirm",
            commands={
                "confirm": does(moves.ConfirmGuesses(*view.at)),
                "fix": lambda command: self.fix(view, command),
            },
            obvious="confirm",
            synonyms={"yes": "confirm", "no": "fix"},
            recap=self._script.language.paragraph(*self._read_back(view)),
        )

    def fix(self, view: View, command: Command) -> Outcome:
        seat = command.seat
        if seat is None:
            return whose(lambda named: self.fix(view, named))
        return self.fixing(view, seat, lambda new: moves.FixGuess(*view.at, seat, new)).begin(
            command
        )

    def fixing(self, view: View, seat: int, then: Callable[[Proposal], Outcome]) -> Fixing:
        guess = view.clue.guess_of(seat)
        if guess is None:
            raise Refusal("no_guess")
        name, wrong = view.seating.names[seat], guess.correction or guess.proposal
        return Fixing(self._script.language, seat, name, wrong, self._understand(view), then)

    def _call(self, view: View, seat: int, waiting: list[int]) -> Step:
        script, names = self._script, view.seating.names

        def call(words: Words) -> Outcome:
            proposal = self._understand(view)(words)
            return called(proposal) if proposal else None

        def take(words: Words) -> Outcome:
            if words.how != "spoken":
                return call(words)
            if not (words.transcript.sure and call(words)):
                self._tries[seat] += 1
            if first := self._first_takes.pop(seat, None):
                return call(Words(combine(first, words.transcript) if words.texts[0] else first))
            if not words.transcript.sure and call(words):
                self._first_takes[seat] = words.transcript
                return None
            return call(words)

        def remind() -> Outcome:
            if first := self._first_takes.pop(seat, None):
                return call(Words(first))
            return Line(script.say("no_answer", name=names[seat]))

        def called(proposal: Proposal) -> Outcome:
            return moves.CallGuess(*view.at, seat, proposal)

        commands = {"pass": does(called(Proposal(None)))}
        if tries := self._tries[seat]:
            unheard = Fixing(
                script.language, seat, names[seat], Proposal(None), self._understand(view), called
            )
            commands["spell"] = does(unheard.ask_letters())
        return Step(
            f"cluesome.steps.{('call', 'call_again', 'call_otherwise')[min(tries, 2)]}",
            {"name": names[seat]},
            commands=commands,
            on_words=take,
            expects="answer",
            seat=seat,
            on_silence=remind,
            overlaps=True,
            upcoming=(*self.calls(view, waiting), *self._read_back(view)),
        )

    def calls(self, view: View, seats: list[int] | tuple[int, ...]) -> tuple[str, ...]:
        names = view.seating.names
        return tuple(self._script.say("steps.call.say", name=names[seat]) for seat in seats)

    def _read_back(self, view: View) -> list[str]:
        script, names = self._script, view.seating.names
        return [
            script.say("guess", name=names[guess.seat], text=script.or_pass(guess.text))
            for guess in view.clue.guesses
        ]

    def _understand(self, view: View) -> Callable[[Words], Proposal | None]:
        def same_as(seat: int) -> Proposal | None:
            # The player before may still have been decoding when this one was called.
            guess = (self._latest or view).clue.guess_of(seat)
            return guess.proposal if guess else None

        return lambda words: propose(words, self._script.language, view.seating.names, same_as)
