"""How each player wants things read and checked. It follows the player to any device or game."""

from collections.abc import Sequence

from moderator.games.game import AnyView
from moderator.table.tokens import Tokens

# On the screen; the same with captions aloud; by the app's voice; by a screen reader; and a
# child's seat, which has pictures and the app's voice.
MODES = ("screen", "narrated", "voice", "reader", "child")
BY_EAR = ("voice", "reader")


class SeatSettings:
    def __init__(self, marks: Tokens, view: AnyView) -> None:
        self._marks = marks
        self._at_first = dict.fromkeys(view.helped, "voice") | dict.fromkeys(view.children, "child")

    def take_over(self, earlier: "SeatSettings", seats: Sequence[int]) -> None:
        """From the game before. `seats` are those that this game's players had in it."""
        for seat, old in enumerate(seats):
            for word in (*MODES, "spelling", "no_spelling"):
                self._marks.mark(seat, word, earlier._marks.is_marked(old, word))

    def mode(self, seat: int) -> str | None:
        chosen = (mode for mode in MODES if self._marks.is_marked(seat, mode))
        return next(chosen, self._at_first.get(seat))

    def choose_mode(self, seat: int, chosen: str) -> None:
        # The new one first, so that a failure to save never leaves a seat with none.
        for mode in sorted(MODES, key=lambda mode: mode != chosen):
            self._marks.mark(seat, mode, mode == chosen)

    def is_by_ear(self, seat: int) -> bool:
        """No secret is shown to such a player."""
        return self.mode(seat) in BY_EAR

    def is_read_to(self, seat: int) -> bool:
        return self.mode(seat) in (*BY_EAR, "child")

    def wants_spelling_help(self, seat: int) -> bool:
        """It is on for anybody who is read to, until they turn it off."""
        is_usual = self.is_read_to(seat) and not self._marks.is_marked(seat, "no_spelling")
        return is_usual or self._marks.is_marked(seat, "spelling")

    def set_spelling_help(self, seat: int, on: bool) -> None:
        self._marks.mark(seat, "spelling", on)
        self._marks.mark(seat, "no_spelling", not on)
