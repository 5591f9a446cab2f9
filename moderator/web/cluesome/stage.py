"""What a table's pages need to know about Cluesome."""

from moderator.dialogue.engine.step import Kind
from moderator.games.cluesome.scoring import result
from moderator.games.cluesome.view import View
from moderator.web.cluesome.story import Story
from moderator.web.live.stage import Stage


class CluesomeStage(Stage[View]):
    @property
    def is_early(self) -> bool:
        return self.view.phase == "cards"

    @property
    def story(self) -> Story:
        return Story(self.view)

    @property
    def is_cluesome(self) -> bool:
        """From the host's confirmation of one, until the next card is chosen."""
        view = self.view
        is_between = view.phase == "choosing" and bool(view.cards)
        return is_between and result(view.card, view.setup.half_succeeds) == "cluesome"

    def has_no_secret(self, seat: int) -> bool:
        return self.is_early and seat not in self.view.have_written

    def awaited(self, awaits: Kind) -> dict[int, bool]:
        view = self.view
        if view.phase == "cards":
            if view.helped and not view.setup.screens:
                untyped = dict(view.cards_to_type)
                return {seat: seat not in untyped for seat, _ in sorted(view.cards_for_helped)}
            writers = (seat for seat in view.seating.present if seat < len(view.setup.players))
            done = {seat: seat in view.have_written for seat in writers}
        elif view.takes_locks and view.phase != "calling":
            done = {seat: seat in view.have_locked for seat in view.card.guessers}
        else:
            return {}
        return done if view.setup.screens or self.phones or any(done.values()) else {}
