"""What a table's pages need to know about duplicate clues."""

from moderator.dialogue.engine.step import Kind
from moderator.games.duplicates.view import View
from moderator.web.live.stage import Stage


class DuplicatesStage(Stage[View]):
    def awaited(self, awaits: Kind) -> dict[int, bool]:
        playing = self.view.playing
        if playing and awaits in ("clues", "typed_slips"):
            writers = (seat for seat in playing.writers if seat not in playing.absent)
            return {seat: seat not in playing.awaited for seat in writers}
        return super().awaited(awaits)
