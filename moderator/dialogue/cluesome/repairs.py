"""Putting the calling right: a player who was skipped, and guesses at the wrong seats."""

from collections.abc import Sequence
from dataclasses import replace

from moderator.dialogue.cluesome.reports import CluesomeReports
from moderator.dialogue.engine.side_questions import whose
from moderator.dialogue.engine.step import Back, Handler, Outcome
from moderator.dialogue.understanding.commands import Command
from moderator.games.cluesome import moves
from moderator.games.cluesome.view import View
from moderator.games.moves import Move, Proposal
from moderator.games.refusal import require
from moderator.games.text import equal
from moderator.words.phrases.spoken import may_be_talk


class Repairs:
    def __init__(self, script: CluesomeReports, view: View) -> None:
        self._script, self._view, self._notes = script, view, script.notes(view)
        # The guesses that were called aloud. One that was typed is surely at the right seat.
        self._spoken = [guess for guess in view.clue.guesses if not guess.locked]
        self._seats = [guess.seat for guess in self._spoken]

    def commands(self) -> dict[str, Handler]:
        return {
            "call again": lambda _: self._reseat(self._seats, ()),
            "come back": self._come_back,
            "skipped": self._skipped,
            "one behind": self._one_behind,
        }

    def asked_for(self, said: str) -> Outcome:
        """A player may ask for a repair without the wake word."""
        book, commands = self._script.book(self._view), self.commands()
        texts = (*book.cores(said), *book.clauses(said))
        command = next(filter(None, (book.means(each, commands) for each in texts)), None)
        return commands[command.name](command) if command else None

    def call_now(self, seat: int) -> Outcome:
        self._notes.put_off[seat] = min([0, *self._notes.put_off.values()]) - 1
        return Back()

    def _come_back(self, command: Command) -> Outcome:
        awaited = self._script.step(self._view, frozenset())
        if (
            awaited.kind != "guess"
            or awaited.seat is None
            or command.seat not in (None, awaited.seat)
        ):
            return self._skipped(command)
        self._notes.irregular = True
        self._notes.put_off[awaited.seat] = max([0, *self._notes.put_off.values()]) + 1
        return Back()

    def _skipped(self, command: Command) -> Outcome:
        seat, clue = command.seat, self._view.clue
        self._notes.irregular = True
        if seat is None:
            return whose(self._skipped)
        require(seat in clue.guessers, "sits_out")
        if seat in clue.uncalled:
            return self.call_now(seat)
        require(seat in self._seats, "guess_was_typed")
        # If some are still to call, their neighbours' words may have filled this seat and the next.
        return self._reseat(self._seats[self._seats.index(seat) :] if clue.uncalled else [seat], ())

    def _one_behind(self, command: Command) -> Outcome:
        """A remark was taken for a guess. Unless it is plain which, everybody calls again."""
        heard, language = self._heard(), self._script.language
        strays = [n for n, each in enumerate(heard) if may_be_talk(each.text or "", language)]
        if command.text and command.seat in self._seats:
            place = self._seats.index(command.seat)
            is_next = any(equal(e.text or "", command.text) for e in heard[place + 1 : place + 2])
            strays = ([n for n in strays if n <= place] or [place]) if is_next else []
        if len(strays) != 1:
            return self._reseat(self._seats, ())
        return self._reseat(self._seats[strays[0] :], heard[strays[0] + 1 :])

    def _reseat(self, seats: Sequence[int], heard: Sequence[Proposal]) -> Outcome:
        """The seats that get no words are called again."""
        require(seats, "no_guess")
        notes = self._notes
        notes.irregular, notes.last, notes.left_over = True, None, []
        notes.put_off.clear()
        notes.guesses = {seat: each for seat, each in notes.guesses.items() if seat not in seats}
        return moves.Reseat(tuple(zip(seats, [*heard, *[None] * len(seats)], strict=False)))

    def _heard(self) -> list[Proposal]:
        """In the order of the seats. A copy keeps its text, since its neighbour may change."""
        called = (replace(guess.proposal, same_as=None) for guess in self._spoken)
        return [*called, *self._notes.left_over]

    def of_the_record(self) -> tuple[Move, ...]:
        """Once it is known who had it: mends the seats if that is plain, or marks them unsure."""
        card, heard, count = self._view.card, self._heard(), len(self._seats)
        as_called = heard[:count]

        def fits(order: Sequence[Proposal]) -> bool:
            said_it = (bool(card.answer and equal(each.text or "", card.answer)) for each in order)
            return list(said_it) == [seat in card.right for seat in self._seats]

        is_regular = not (self._notes.left_over or any(each.unsure for each in heard))
        if card.answer and fits(as_called) and is_regular:
            return ()
        if len(heard) == count + 1:
            orders = [heard[:stray] + heard[stray + 1 :] for stray in range(count + 1)]
        elif heard and heard[-1].unsure:
            orders = [[*heard[:lost], heard[-1], *heard[lost:-1]] for lost in range(count)]
        else:
            orders = []
        possible, changes = list(filter(fits, orders)), []
        # One player's words turned out to be another's.
        is_swapped = len([each for each in self._spoken if each.correction]) > 1 and any(
            each.is_disowned for each in self._spoken
        )
        # After a lost line, the last player is asked for a guess that they have already called.
        last = [e.text for e in self._spoken[-2:] if e.copies is None and e.seat not in card.right]
        is_repeated = len(last) == 2 and all(last) and equal(last[0] or "", last[1] or "")
        is_shifted = is_repeated and any(each.correction for each in self._spoken)
        for place, guess in enumerate(self._spoken):
            if possible and all(order[place] == possible[0][place] for order in possible):
                changes.append((guess.seat, possible[0][place]))
            elif guess.is_disowned:
                changes.append((guess.seat, replace(as_called[place], text=None, unsure=True)))
            elif (orders or is_swapped or is_shifted or self._notes.left_over) and not (
                guess.correction or guess.seat in card.right
            ):
                changes.append((guess.seat, replace(as_called[place], unsure=True)))
        return (moves.Reseat(tuple(changes)),) if changes else ()
