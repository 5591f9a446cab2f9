"""What a game puts on its score sheet."""

from typing import Any

from moderator.games.catalogue import GamePart


class ScoreSheet(GamePart):
    # The key under which the play is listed.
    entries = ""

    def write(self, view: Any) -> dict[str, object]:
        names = view.seating.names
        left = [names[seat] for seat in sorted(view.seating.gone)]
        return {"language": view.language, "players": list(names)} | (
            {"left": left} if left else {}
        )
