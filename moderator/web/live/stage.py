"""What a table's pages need to know about its game. It follows from the room's view."""

from typing import Generic

from moderator.dialogue.engine.finish import Finish
from moderator.dialogue.engine.script import Script, View
from moderator.dialogue.engine.step import Kind
from moderator.games.catalogue import GamePart
from moderator.web.live.links import Links


class Stage(GamePart, Generic[View]):
    def __init__(self, view: View, links: Links | None = None) -> None:
        self.view = view
        self.invites_phones = bool(links and links.code)
        self.phones = links.phones if links else {}

    @property
    def is_early(self) -> bool:
        """Whether the players are still sitting down, so that the invitation is shown."""
        return self.view.phase == "ready"

    def finish(self, script: Script[View]) -> Finish[View]:
        return Finish.of(script.game)(script, self.view)

    def has_no_secret(self, seat: int) -> bool:
        return self.is_early

    def awaited(self, awaits: Kind) -> dict[int, bool]:
        """The players who may join or type something now, and whether each has."""
        if self.is_early and self.invites_phones:
            return {seat: seat in self.phones for seat in self.view.seating.present}
        return {}
