"""What a game puts on its score sheet, and how that is scored."""

from typing import Any

from moderator.games.catalogue import GamePart
from moderator.language import Language
from moderator.sheets.shape import BadSheet


class ScoreSheet(GamePart):
    # The key under which the play is listed.
    entries = ""

    def write(self, view: Any) -> dict[str, object]:
        names = view.seating.names
        left = [names[seat] for seat in sorted(view.seating.gone)]
        return {"language": view.language, "players": list(names)} | (
            {"left": left} if left else {}
        )

    def score(self, data: object) -> dict[str, Any]:
        """The result, as `score --json` prints it."""
        raise BadSheet("not_a_sheet")

    def in_words(self, result: dict[str, Any], language: Language) -> list[str]:
        return []
