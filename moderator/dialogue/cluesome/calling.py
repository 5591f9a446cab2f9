"""Calling the guessers one by one, and mending their guesses before the cluer is asked."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from moderator.dialogue.cluesome.answering import Answering
from moderator.dialogue.cluesome.called_words import CalledWords
from moderator.dialogue.cluesome.repairs import Repairs
from moderator.dialogue.cluesome.reports import CluesomeReports
from moderator.dialogue.engine.side_questions import Fixing, which, whose
from moderator.dialogue.engine.step import Handler, Line, Outcome, Step, does
from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words, offering
from moderator.games.cluesome import moves
from moderator.games.cluesome.view import View
from moderator.games.moves import Move, Proposal
from moderator.games.refusal import require
from moderator.speech.events import Transcript
from moderator.words.phrases import talk
from moderator.words.phrases.spoken import bare, may_be_talk, understand


class Calling:
    def __init__(self, script: CluesomeReports, view: View) -> None:
        self._script, self._view, self._language = script, view, script.language
        self._notes = script.notes(view)
        self._words = CalledWords(script.book(view), view.clue)
        self._repairs = Repairs(script, view)

    def step(self, decoding: frozenset[int] = frozenset()) -> Step:
        view, notes = self._view, self._notes
        unlocked = [seat for seat in view.clue.uncalled if seat not in view.have_locked]
        if waiting := [seat for seat in unlocked if seat not in decoding]:
            # Whoever must be asked again waits until the others have had their turn.
            return self.call(min(waiting, key=lambda s: notes.tries[s] + notes.put_off[s]), waiting)
        if unlocked:
            return Step("decoding", "cluesome.steps.decoding")
        if view.clue.uncalled or not view.setup.read_back:
            return self._script.then_next("all_in", moves.PensDown())
        return self._read_back()

    def _read_back(self) -> Step:
        def confirm(_: Command) -> Outcome:
            self._notes.irregular = False
            return moves.ConfirmGuesses(*self._view.at)

        return Step(
            "confirm",
            "cluesome.steps.confirm",
            commands={"confirm": confirm, "fix": self.fix},
            obvious="confirm",
            synonyms={"yes": "confirm", "no": "fix"},
            recap=self._language.paragraph(*self._script.read_back(self._view, self._view.clue)),
            on_talk=self.repair,
        )

    def call(self, seat: int, waiting: Sequence[int] = ()) -> Step:
        script, view, language = self._script, self._view, self._language
        name, tries = view.seating.names[seat], self._notes.tries[seat]

        def take(words: Words) -> Outcome:
            return self._hear(seat, words) if words.how == "spoken" else self._take(seat, words)

        def take_addressed(words: Words) -> Outcome:
            said = words.transcript.text
            is_for_me = talk.is_copy(said, language) or talk.correction(said, language)
            return take(words) if is_for_me else None

        def is_verdict(text: str) -> bool:
            verdict = Answering(script, view).verdicts.read(text)
            return verdict.yes and bool(verdict.seats)

        def called(proposal: Proposal) -> Outcome:
            return self._called(seat, proposal)

        def passes(command: Command) -> Outcome:
            if command.seat in (None, seat):
                return called(Proposal(None))
            return self.fix(replace(command, text="", literal=True, transcript=None))

        commands: dict[str, Handler] = {"pass": passes}
        if tries:
            commands["spell"] = does(self._fixing(seat, Proposal(None), called).ask_letters())
        return Step(
            "guess",
            f"cluesome.steps.{('call', 'call_again', 'call_otherwise')[min(tries, 2)]}",
            {"name": name},
            commands=commands,
            on_words=take,
            on_talk=take_addressed,
            expects="answer",
            seat=seat,
            on_silence=lambda: self._ask_what(seat),
            overlaps=True,
            is_aside=lambda text: self._words.is_no_guess(text, seat) or is_verdict(text),
            upcoming=(*script.calls(view, waiting), script.asking_anyone(view)),
        )

    def guess(self, command: Command) -> Outcome:
        """The guess of any player who is still awaited, as the host gives it."""
        seat = command.seat if command.seat is not None else self.step().seat
        if seat is None or command.text is None:
            return None if seat is None else self._ask_what(seat)
        return self._take(seat, Words.of(command))

    def fix(self, command: Command) -> Outcome:
        seat = command.seat
        if seat is None:
            return whose(self.fix)
        self._notes.irregular |= command.transcript is not None
        if seat in self._view.clue.uncalled and seat not in self._view.have_locked:
            return self.guess(command) if command.text is not None else self._repairs.call_now(seat)
        return self.fixing(seat, lambda new: self._fixed(seat, new)).begin(command)

    def repair(self, words: Words) -> Outcome:
        """ "You skipped me", or "no, I said fridge", which mends the last guess."""
        notes, said = self._notes, words.transcript.text
        seat = self._before(None) if notes.last is None else notes.last
        if seat is None or not talk.correction(said, self._language):
            return self._repairs.asked_for(said)
        proposal = self._words.proposal(replace(words, how="spoken"), seat, None)
        if proposal is None or proposal.same_as is not None:
            return None
        notes.irregular = True
        if (guess := self._view.clue.guess_of(seat)) is None:
            return self._called(seat, proposal)
        # It may have been somebody else's remark, so the earlier words stay on offer.
        offers = (guess.text or "", *proposal.alternatives)
        return self._fixed(seat, offering(proposal.text, proposal.heard, offers, proposal.others))

    def fixing(self, seat: int, then: Callable[[Proposal], Outcome]) -> Fixing:
        guess = self._view.clue.called(seat)
        return self._fixing(seat, guess.correction or guess.proposal, then)

    def _hear(self, seat: int, words: Words) -> Outcome:
        notes, said, language = self._notes, words.transcript.text, self._language
        # "Lemon. Lemon!" is taken for one guess, but may have been two.
        clauses = [each.casefold() for each in self._script.book(self._view).clauses(said)]
        is_bare = understand([said], language, doubt="drop").text == said
        is_split = words.is_piece and is_bare and not talk.is_copy(said, language)
        notes.irregular |= is_split or len(set(clauses)) < len(clauses)
        if not said:
            notes.tries[seat] += 1
            notes.last, notes.irregular = seat, True
            return None
        early = Answering(self._script, self._view).too_early
        if outcome := self.repair(words) or early(words, seat):
            return outcome
        if talk.keeps_guess(said, language):
            return self._ask_what(seat)
        if self._words.is_remark(said):
            notes.irregular |= bool(bare(said, language))
            if talk.is_other_talk(said, language) or not notes.is_said_again(said):
                return None
        if (both := self._words.for_another(said)) and both[1] != seat:
            notes.irregular = True
            calls = ((seat, both[0]), (both[1], both[2]))
            made = (self._take(each, Words(Transcript(text), carried=True)) for each, text in calls)
            return tuple(move for move in made if isinstance(move, Move))
        notes.guesses[seat] = words.transcript
        return self._take(seat, words)

    def _take(self, seat: int, words: Words) -> Outcome:
        def take(proposal: Proposal) -> Outcome:
            # Nobody takes up a guess that they have not heard called.
            if proposal.same_as is not None and not self._words.has_called(proposal.same_as):
                self._notes.irregular |= words.how == "spoken"
                return self._ask_what(seat)
            return self._called(seat, proposal)

        if len(named := self._words.copied(words, seat)) > 1:
            names, heard = self._view.seating.names, words.transcript.text
            return which(
                named, names, self._language, lambda s: take(Proposal(None, heard, same_as=s))
            )
        proposal = self._words.proposal(words, seat, self._before(seat))
        return take(proposal) if proposal else None

    def _ask_what(self, seat: int) -> Line:
        return Line(self._script.say("no_answer", name=self._view.seating.names[seat]))

    def _before(self, seat: int | None) -> int | None:
        """Who called aloud just before this seat did, or last of all."""
        clue = self._view.clue
        order = [each for each in clue.guessers if each not in self._notes.called]
        order += self._notes.called
        earlier = order[: order.index(seat)] if seat in order and clue.guess_of(seat) else order
        return next((e for e in reversed(earlier) if e != seat and self._words.has_called(e)), None)

    def _fixing(self, seat: int, wrong: Proposal, then: Callable[[Proposal], Outcome]) -> Fixing:
        def understand(words: Words) -> Proposal | None:
            found = self._words.proposal(words, seat, self._before(seat))
            copied = found.same_as if found else None
            require(copied is None or self._words.has_called(copied), "not_called_aloud")
            return found

        return Fixing(self._language, seat, self._view.seating.names[seat], wrong, understand, then)

    def _called(self, seat: int, proposal: Proposal) -> Outcome:
        notes = self._notes
        is_talk = proposal.heard and may_be_talk(proposal.text or "", self._language)
        notes.irregular |= seat in notes.called or bool(is_talk)
        notes.called = [*(each for each in notes.called if each != seat), seat]
        notes.last, notes.set_aside = seat, ""
        del notes.tries[seat]
        return moves.CallGuess(*self._view.at, seat, proposal)

    def _fixed(self, seat: int, proposal: Proposal) -> Outcome:
        self._notes.last = seat
        self._notes.guesses.pop(seat, None)
        return moves.FixGuess(*self._view.at, seat, proposal)
