"""What Cluesome's paper kit needs to know."""

from moderator.games.cluesome.state import USUAL_CARDS
from moderator.web.kit.kit import Kit


class CluesomeKit(Kit):
    def cards_each(self, players: int) -> int:
        return min(USUAL_CARDS, players - 1)
