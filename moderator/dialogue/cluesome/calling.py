"""Calling the guessers one by one, and mending their guesses before the cluer is asked."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from moderator.dialogue.cluesome.reports import CluesomeReports
from moderator.dialogue.engine.side_questions import Fixing, which, whose
from moderator.dialogue.engine.step import Handler, Line, Outcome, Step, does
from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words, propose
from moderator.games.cluesome import moves
from moderator.games.cluesome.view import View
from moderator.games.moves import Proposal
from moderator.speech.events import Transcript
from moderator.speech.listening.merging import combine
from moderator.words.phrases import talk


class Calling:
    def __init__(self, script: CluesomeReports) -> None:
        self._script, self._language = script, script.language
        self.forget()

    def forget(self) -> None:
        # Whose guess was last heard or mended.
        self._last: int | None = None
        # Unsure transcripts, while their players are asked once more.
        self._first_takes: dict[int, Transcript] = {}
        # How often each player still awaited has spoken with nothing to show for it.
        self._tries: Counter[int] = Counter()

    def step(self, view: View, decoding: frozenset[int]) -> Step:
        waiting = [s for s in view.clue.uncalled if s not in (*view.have_locked, *decoding)]
        if waiting:
            # Whoever must be asked again waits until the others have had their turn.
            return self.call(view, min(waiting, key=self._tries.__getitem__), waiting)
        if view.clue.uncalled:
            return Step("decoding", "cluesome.steps.decoding")
        confirming = moves.ConfirmGuesses(*view.at)
        return Step(
            "confirm",
            "cluesome.steps.confirm",
            commands={"confirm": does(confirming), "fix": lambda c: self.fix(view, c)},
            obvious="confirm",
            synonyms={"yes": "confirm", "no": "fix"},
            recap=self._language.paragraph(*self._script.read_back(view, view.clue)),
            on_talk=lambda words: self.correction(view, words),
        )

    def guess(self, view: View, command: Command) -> Outcome:
        """The guess of any player who is still awaited, as the host gives it."""
        seat = command.seat if command.seat is not None else self.step(view, frozenset()).seat
        if seat is None or command.text is None:
            return Line(self._language.paragraph(*self.calls(view, [] if seat is None else [seat])))
        return self._take(view, seat, Words.of(command), self._before(view, seat))

    def fix(self, view: View, command: Command) -> Outcome:
        seat = command.seat
        if seat is None:
            return whose(lambda named: self.fix(view, named))
        if seat in view.clue.uncalled and command.text is not None:
            return self.guess(view, command)
        return self.fixing(view, seat, lambda new: self._fixed(view, seat, new)).begin(command)

    def correction(self, view: View, words: Words) -> Outcome:
        """ "No, I said fridge" mends the last guess."""
        seat = self._before(view, None) if self._last is None else self._last
        if seat is None or not talk.correction(words.transcript.text, self._language):
            return None
        proposal = self._proposal(view, seat, replace(words, how="spoken"), None)
        if proposal and self._tries[seat]:
            return self._called(view, seat, proposal)
        return self._fixed(view, seat, proposal) if proposal else None

    def fixing(self, view: View, seat: int, then: Callable[[Proposal], Outcome]) -> Fixing:
        guess = view.clue.called(seat)
        return self._fixing(view, seat, guess.correction or guess.proposal, then)

    def calls(self, view: View, seats: Sequence[int]) -> tuple[str, ...]:
        names = view.seating.names
        return tuple(self._script.say("steps.call.say", name=names[seat]) for seat in seats)

    def call(self, view: View, seat: int, waiting: Sequence[int] = ()) -> Step:
        script, name = self._script, view.seating.names[seat]

        def take(words: Words) -> Outcome:
            last = self._before(view, seat) if self._last in (None, seat) else self._last
            if words.how != "spoken":
                return self._take(view, seat, words, last)
            return self.correction(view, words) or self._hear(view, seat, words.transcript, last)

        def remind() -> Outcome:
            if first := self._first_takes.pop(seat, None):
                return self._take(view, seat, Words(first), self._before(view, seat))
            return Line(script.say("no_answer", name=name))

        def is_for_me(words: Words) -> bool:
            said, language = words.transcript.text, self._language
            return bool(talk.is_copy(said, language) or talk.correction(said, language))

        def called(proposal: Proposal) -> Outcome:
            return self._called(view, seat, proposal)

        def passes(command: Command) -> Outcome:
            if command.seat in (None, seat):
                return called(Proposal(None))
            return self.fix(view, replace(command, text="", literal=True, transcript=None))

        commands: dict[str, Handler] = {"pass": passes}
        if tries := self._tries[seat]:
            commands["spell"] = does(self._fixing(view, seat, Proposal(None), called).ask_letters())
        read_back = script.read_back(view, view.clue) if view.setup.read_back else ()
        return Step(
            "guess",
            f"cluesome.steps.{('call', 'call_again', 'call_otherwise')[min(tries, 2)]}",
            {"name": name},
            commands=commands,
            on_words=take,
            on_talk=lambda words: take(words) if is_for_me(words) else None,
            expects="answer",
            seat=seat,
            on_silence=remind,
            overlaps=True,
            is_aside=lambda text: bool(
                talk.is_other_talk(text, self._language) or talk.correction(text, self._language)
            ),
            upcoming=(*self.calls(view, waiting), *read_back, script.asking_anyone(view)),
        )

    def _hear(self, view: View, seat: int, heard: Transcript, last: int | None) -> Outcome:
        if heard.text and talk.is_other_talk(heard.text, self._language):
            return None
        if first := self._first_takes.pop(seat, None):
            heard = replace(combine(first, heard) if heard.text else first, sure=True)
        # At the quick pace a doubt can wait: it matters only if the guess is like the answer.
        if heard.text and (heard.sure or not view.setup.read_back):
            return self._take(view, seat, Words(heard), last)
        if heard.text:
            self._first_takes[seat] = heard
        self._tries[seat] += 1
        self._last = seat
        return None

    def _take(self, view: View, seat: int, words: Words, last: int | None) -> Outcome:
        named = self._copied(view, seat, words)
        if len(named) > 1:
            return which(
                named,
                view.seating.names,
                self._language,
                lambda meant: self._called(view, seat, _copy(words, meant)),
            )
        proposal = self._proposal(view, seat, words, last)
        return self._called(view, seat, proposal) if proposal else None

    def _proposal(self, view: View, seat: int, words: Words, last: int | None) -> Proposal | None:
        is_copy = words.how != "literal" and talk.is_copy(words.transcript.text, self._language)
        copied = (last,) if is_copy else self._copied(view, seat, words)
        if len(copied) == 1 and copied[0] is not None:
            return _copy(words, copied[0])
        # With nobody to copy, "Me Too" is a guess like any other.
        said = words.transcript.text
        return Proposal(said, _heard(words)) if is_copy else propose(words, self._language)

    def _copied(self, view: View, seat: int, words: Words) -> tuple[int, ...]:
        """Whom "same as Bo" may mean."""
        names = [talk.copied_name(text, self._language) for text in words.texts]
        if words.how == "literal" or names[0] is None:
            return ()
        roster = self._script.roster(view)
        for name in filter(None, names):
            fitting = roster.fitting(name, words.how == "spoken")
            if guessers := [s for s in fitting if s in view.clue.guessers and s != seat]:
                return tuple([s for s in guessers if view.clue.guess_of(s)] or guessers)
        return ()

    def _before(self, view: View, seat: int | None) -> int | None:
        """Who called aloud before this seat, or last of all, going by the order of the seats."""
        order = view.clue.guessers
        earlier = order[: order.index(seat)] if seat in order else order
        called = (view.clue.guess_of(each) for each in reversed(earlier))
        return next((guess.seat for guess in called if guess and not guess.locked), None)

    def _fixing(
        self, view: View, seat: int, wrong: Proposal, then: Callable[[Proposal], Outcome]
    ) -> Fixing:
        def understand(words: Words) -> Proposal | None:
            return self._proposal(view, seat, words, self._before(view, seat))

        return Fixing(self._language, seat, view.seating.names[seat], wrong, understand, then)

    def _called(self, view: View, seat: int, proposal: Proposal) -> Outcome:
        self._last = seat
        self._first_takes.pop(seat, None)
        del self._tries[seat]
        return moves.CallGuess(*view.at, seat, proposal)

    def _fixed(self, view: View, seat: int, proposal: Proposal) -> Outcome:
        self._last = seat
        return moves.FixGuess(*view.at, seat, proposal)


def _copy(words: Words, seat: int) -> Proposal:
    """The words stay on offer, since a real answer can look like a copy."""
    return Proposal(None, _heard(words), (words.transcript.text,), same_as=seat)


def _heard(words: Words) -> str | None:
    return words.transcript.text if words.how == "spoken" else None
