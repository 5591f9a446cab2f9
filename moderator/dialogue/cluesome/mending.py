"""Who had it, and corrections to clues and cards that are past. They work at any time."""

from collections.abc import Callable, Iterator

from moderator.dialogue.cluesome.reports import CluesomeReports
from moderator.dialogue.engine.side_questions import Fixing, confirmation, question, whose
from moderator.dialogue.engine.step import Handler, Outcome
from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import propose
from moderator.games.cluesome import moves
from moderator.games.cluesome.card import Card
from moderator.games.cluesome.mending import marked
from moderator.games.cluesome.view import View
from moderator.games.moves import Move, Proposal
from moderator.games.refusal import Refusal
from moderator.games.text import equal
from moderator.words.suggestions import is_near_miss


class Mending:
    def __init__(self, script: CluesomeReports, view: View) -> None:
        self._script, self._view, self._language = script, view, script.language

    def commands(self) -> dict[str, Handler]:
        view, commands = self._view, dict[str, Handler]()
        if any(clue.confirmed for card in view.cards for clue in card.clues):
            commands["fix"] = self.fix_guess
        if any(card.answer for card in view.cards) or view.can_reopen:
            commands |= dict.fromkeys(("had it", "not", "only", "move point"), self._mark)
        if any(card.answer and card.ending for card in view.cards):
            commands["fix answer"] = self.fix_answer
        if view.can_reopen:
            commands["somebody"] = lambda _: self._reopen(moves.Reopen())
        return commands

    def fix_guess(self, command: Command) -> Outcome:
        seat, view = command.seat, self._view
        if seat is None:
            return whose(self.fix_guess)
        places = [
            (number, place, clue.called(seat))
            for number, card in self._cards(command.card)
            for place, clue in reversed(list(enumerate(card.clues, 1)))
            if clue.confirmed and clue.guess_of(seat)
        ]
        if not places:
            raise Refusal("no_guess")
        # "Ed had flour" is about the card that was flour.
        answered = (
            p for p in places if equal(view.cards[p[0] - 1].answer or "", command.text or " ")
        )
        number, place, guess = next(answered if command.text else iter(()), places[0])
        name, card = view.seating.names[seat], self._script.card_name(view, view.cards[number - 1])

        def mend(new: Proposal) -> Outcome:
            move = moves.MendGuess(number, place, seat, new.text)
            text = self._script.or_pass(new.text)
            return self._heard(new, move, "mend_guess", name=name, card=card, text=text)

        return self._fixing(seat, guess.correction or guess.proposal, mend).begin(command)

    def fix_answer(self, command: Command) -> Outcome:
        ended = ((n, card) for n, card in self._cards(command.card) if card.answer and card.ending)
        number, card = next(ended, (0, None))
        if card is None:
            raise Refusal("not_revealed")

        def mend(new: Proposal) -> Outcome:
            move = moves.MendAnswer(number, new.text or new.heard or "")
            return self._heard(new, move, "mend_answer", card=card.answer, text=move.text)

        return self._fixing(card.cluer, Proposal(card.answer), mend).begin(command)

    def _mark(self, command: Command) -> Outcome:
        view, seats = self._view, command.seats
        if not seats:
            return whose(lambda named: self._mark(Command(command.name, named.seat)))
        if view.can_reopen and command.name != "not" and not command.card:
            self._script.notes(view).named = frozenset(seats)
            marking = moves.MarkGuesses(len(view.cards), seats)
            return self._reopen(marking if view.typed_card else moves.Reopen())
        number, card = next(((n, c) for n, c in self._cards(command.card) if c.answer), (0, None))
        if card is None:
            raise Refusal("not_revealed")
        right, wrong = _marks(command.name, seats, card.right)
        if card.ending is None:
            # Its confirmation is still to come, and any copier will be asked before that.
            notes = self._script.notes(view)
            is_whole = command.name == "only" or bool(right and wrong)
            known = frozenset(card.right) if is_whole and notes.named is None else notes.named
            notes.named = None if known is None else known.difference(wrong).union(right)
            return moves.MarkGuesses(number, right, wrong)
        return self._mark_earlier(number, right, wrong, is_heard=command.transcript is not None)

    def _mark_earlier(
        self, number: int, right: tuple[int, ...], wrong: tuple[int, ...], is_heard: bool
    ) -> Outcome:
        view, card = self._view, self._view.cards[number - 1]
        after = marked(card, right, wrong)
        for seat in (each for each in card.right if each not in (*after.right, *wrong)):
            yes = self._mark_earlier(number, (*right, seat), wrong, is_heard)
            no = self._mark_earlier(number, right, (*wrong, seat), is_heard)
            name = view.seating.names[seat]
            return question("cluesome.steps.copier", yes, no, name=name, answer=card.answer)
        move, values = moves.MarkGuesses(number, right, wrong), self._script.who_had(view, after)
        return confirmation("cluesome.steps.mend_card", move, **values) if is_heard else move

    def _reopen(self, move: Move) -> Outcome:
        return question("cluesome.steps.reopen", move) if self._view.typed_card else move

    def _cards(self, answer: str | None) -> Iterator[tuple[int, Card]]:
        """With their numbers, the latest first. Only revealed cards can be named."""
        cards = list(enumerate(self._view.cards, 1))[::-1]
        if answer is None:
            return iter(cards)
        same = [(n, card) for n, card in cards if equal(card.answer or "", answer)]
        language = self._language
        like = [
            (n, c) for n, c in cards if c.answer and is_near_miss(c.answer, answer, (), language)
        ]
        if not (same or like):
            raise Refusal("no_such_card", text=answer)
        return iter(same or like)

    def _fixing(self, seat: int, wrong: Proposal, then: Callable[[Proposal], Outcome]) -> Fixing:
        language, name = self._language, self._view.seating.names[seat]
        return Fixing(language, seat, name, wrong, lambda words: propose(words, language), then)

    def _heard(self, new: Proposal, move: Move, step: str, **values: object) -> Outcome:
        """Speech only proposes, and no later confirmation covers this."""
        return confirmation(f"cluesome.steps.{step}", move, **values) if new.heard else move


def _marks(
    name: str, seats: tuple[int, ...], right: tuple[int, ...]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Who had it and who didn't, by a command that names these seats."""
    others = tuple(seat for seat in right if seat not in seats)
    if name == "move point":
        # With nobody named to lose it, it can only be the one who has it.
        losers = tuple(seat for seat in seats[1:] if seat in right)
        return seats[:1], losers or (others if len(right) == 1 else ())
    return {"not": ((), seats), "only": (seats, others)}.get(name, (seats, ()))
