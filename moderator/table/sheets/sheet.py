"""What a game puts on its score sheet."""

from typing import Any

from moderator.games.catalogue import GamePart
from moderator.table.sheets.shape import players_of


class ScoreSheet(GamePart):
    # The key under which the play is listed.
    entries = ""

    def write(self, view: Any) -> dict[str, object]:
        return {"language": view.language, **players_of(view.seating)}
