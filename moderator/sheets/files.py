"""A score sheet as a file."""

import json
from pathlib import Path
from typing import Any

from moderator.encoding import encoding_of
from moderator.games.catalogue import GAMES
from moderator.games.text import written_form
from moderator.sheets.shape import FORMAT, BadSheet
from moderator.sheets.sheet import ScoreSheet
from moderator.table.table import Table

LARGEST_BYTES = 10_000_000


def export(table: Table[Any]) -> str:
    """Made from the room's view, so it is safe at any moment of a game."""
    body = ScoreSheet.of(table.game.name)().write(table.view())
    sheet = {"format": FORMAT, "game": table.game.name, **body}
    return json.dumps(sheet, indent=2, ensure_ascii=False) + "\n"


def load(file: Path) -> dict[str, Any]:
    """The JSON of a sheet whose format and game are known."""
    try:
        with file.open("rb") as opened:
            content = opened.read(LARGEST_BYTES + 1)
    except OSError as error:
        raise BadSheet("unreadable", cause=error.strerror) from None
    if len(content) > LARGEST_BYTES:
        raise BadSheet("too_large", megabytes=LARGEST_BYTES // 1_000_000)
    if not content.strip():
        raise BadSheet("empty")
    try:
        data = json.loads(content.decode(encoding_of(content)), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise BadSheet("not_json", cause=error.msg, line=error.lineno, column=error.colno) from None
    except (LookupError, ValueError, RecursionError):
        raise BadSheet("not_a_sheet") from None
    if not isinstance(data, dict) or "game" not in data:
        raise BadSheet("not_a_sheet")
    version = data.get("format", FORMAT)
    if type(version) not in (int, float) or version != FORMAT:
        raise BadSheet("format", found=json.dumps(version)[:20])
    if (game := written_form(str(data["game"])[:50])) not in GAMES:
        raise BadSheet("game", found=json.dumps(data["game"])[:50])
    own = ScoreSheet.of(game).entries
    for other in (ScoreSheet.of(each).entries for each in GAMES):
        if own not in data and isinstance(data.get(other), list):
            raise BadSheet("misspelt", other, meant=own)
    return data | {"game": game}


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise BadSheet("key_twice", key=json.dumps(key[:50]))
        found[key] = value
    return found
