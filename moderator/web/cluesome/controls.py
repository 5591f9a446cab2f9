"""The host's controls in Cluesome."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from moderator.dialogue.understanding.commands import Command
from moderator.games.cluesome.view import View
from moderator.games.moves import Proposal
from moderator.web.cluesome import record
from moderator.web.host.controls import Button, Controls, Editable


class CluesomeControls(Controls[View]):
    routes = record.ROUTES

    @property
    def other_authors(self) -> list[Button]:
        """Paper cards get passed wrongly."""
        view = self._view
        if not (view.holds_paper and self._step.kind == "author"):
            return []
        others = set(view.seating.present) - {view.cluer, *view.authors}
        return [self._player(seat) for seat in sorted(others)]

    @property
    def marks(self) -> bool:
        return self._view.phase == "checking" or self._view.can_reopen

    @property
    def takes_words(self) -> bool:
        """The guesses have their own fields."""
        return super().takes_words and self._step.kind != "guess"

    @property
    def guesses(self) -> list[Editable]:
        is_shown = self._view.phase in ("calling", "verdict") or self.marks
        return [self._guess(seat) for seat in self._view.clue.guessers] if is_shown else []

    @property
    def proposed(self) -> Editable | None:
        if "fix answer" not in self._step.commands:
            return None
        view, label = self._view, self._language.say("pages.table.answer")
        answer = view.proposed or Proposal(view.card.answer)
        return Editable(self._id(None), view.cluer, label, answer, answer.text or "")

    def mending(self, fix: Command, seat: int | None, mark: str) -> Command:
        if seat is None:
            return replace(fix, name="fix answer")
        if mark:
            return Command("had it" if mark == "right" else "not", seat)
        return replace(fix, seat=seat)

    def _guess(self, seat: int) -> Editable:
        view, names = self._view, self._view.seating.names
        row = Editable(self._id(seat), seat, names[seat], None, is_listed=True)
        if not (guess := view.clue.guess_of(seat)):
            return replace(row, locked=seat in view.have_locked)
        if (copied := guess.proposal.same_as) is not None:
            row = replace(
                row, placeholder=self._language.say("cluesome.same_as", name=names[copied])
            )
        if guess.is_unsure:
            row = replace(row, placeholder=self._language.say("cluesome.unheard"))
        row = replace(row, locked=guess.locked, is_right=seat in view.card.right)
        return replace(row, proposal=guess.proposal, text=guess.text or "")

    def _id(self, seat: int | None) -> str:
        return "{}-{}-{}".format(*self._view.at, seat)

    def _nameable(self) -> Iterable[int]:
        if self._step.kind == "player":
            return super()._nameable()
        return self._view.authors if self._step.kind == "author" else self._view.clue.guessers

    def _to_say(self) -> Sequence[str]:
        if self._step.kind == "confirm" and self.marks:
            return (*self.offered, "had it", "not")
        return self.offered
