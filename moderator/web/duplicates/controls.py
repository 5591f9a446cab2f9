"""The host's controls in duplicate clues."""

from collections.abc import Iterable

from moderator.dialogue.understanding.commands import Command
from moderator.games.duplicates.moves import HideClue, LetThrough, ShowClues
from moderator.games.duplicates.view import View
from moderator.games.refusal import require
from moderator.web.host.controls import Button, Controls, Editable
from moderator.web.server.routing import TABLE, actions
from moderator.web.server.visit import Visit


def hide(visit: Visit) -> None:
    live = visit.table_at_this_moment()
    require(isinstance(live.view(), View), "not_now")
    live.conversation.submit(HideClue(live.view().dealt, visit.text("text")))
    if not live.waits_for_laptop:
        live.conversation.retract()


def let_through(visit: Visit) -> None:
    live = visit.table_at_this_moment()
    require(isinstance(live.view(), View), "not_now")
    live.conversation.submit(LetThrough(live.view().dealt, visit.text("text")))
    view = live.view()
    if view.phase == "screening" and not (view.held_clues or view.options.host_screens):
        live.conversation.submit(ShowClues(view.dealt))


def correct(visit: Visit) -> None:
    live = visit.table()
    require(isinstance(live.view(), View) and visit.number("round"), "not_now")
    live.conversation.command(Command("fix", number=visit.number("round")))


class DuplicatesControls(Controls[View]):
    routes = actions(TABLE, hide, let_through, correct)

    @property
    def replies(self) -> list[Button]:
        if "removed" not in self._step.commands or not self._view.playing:
            return super().replies
        counts = range(len(self._view.playing.awaited) + 1)
        return [Button(f"removed:{count}", str(count), str(count)) for count in counts]

    @property
    def proposed(self) -> Editable | None:
        view, playing = self._view, self._view.playing
        if not (playing and playing.guess and "confirm" in self._step.commands):
            return None
        seat, guess = playing.guesser, playing.guess
        return Editable(str(view.dealt), seat, view.seating.names[seat], guess, guess.text or "")

    def _phrase(self, name: str) -> str:
        # There is only one guess to fix, so its phrase needs no name.
        return self._conversation.book.definitions[name].phrases[name == "fix"]

    def _buttons(self, names: Iterable[str]) -> list[Button]:
        # A guess that is proposed has "Hear again" beside it.
        return super()._buttons(name for name in names if name != "fix" or not self.proposed)
