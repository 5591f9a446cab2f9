"""How each player wants things read and checked. It follows the player to any device or game."""

from collections.abc import Collection

from moderator.web.live.links import Links

# On the screen; on the screen with captions aloud; by the app's voice; by a screen reader.
MODES = ("screen", "narrated", "voice", "reader")
BY_EAR = ("voice", "reader")
_SPELLING_HELP = "spelling"


class SeatSettings:
    def __init__(self, links: Links, helped: Collection[int]) -> None:
        self._links, self._helped = links, helped

    def chosen_mode(self, seat: int) -> str | None:
        return next((mode for mode in MODES if self._links.is_marked(seat, mode)), None)

    def mode(self, seat: int) -> str | None:
        return self.chosen_mode(seat) or ("voice" if seat in self._helped else None)

    def choose_mode(self, seat: int, chosen: str) -> None:
        # The new one first, so that a failure to save never leaves a seat with none.
        for mode in sorted(MODES, key=lambda mode: mode != chosen):
            self._links.mark(seat, mode, mode == chosen)

    def is_read_to(self, seat: int) -> bool:
        return self.mode(seat) in BY_EAR

    def wants_spelling_help(self, seat: int) -> bool:
        return self._links.is_marked(seat, _SPELLING_HELP)

    def set_spelling_help(self, seat: int, on: bool) -> None:
        self._links.mark(seat, _SPELLING_HELP, on)
