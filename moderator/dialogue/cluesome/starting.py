"""How a game of Cluesome is set up."""

from moderator.dialogue.setup.starting import HouseRule, NewGame, Starter
from moderator.games.cluesome.state import LONGEST_WRITING_SECONDS, MOST_PLAYERS, Setup
from moderator.games.cluesome.view import View


class CluesomeStarter(Starter):
    ways = ("paper", "phones")
    house_rules = (
        HouseRule("seconds", "--timer", (0, LONGEST_WRITING_SECONDS), usual=0),
        HouseRule("cards", "--cards", (1, MOST_PLAYERS - 1)),
        HouseRule("half_succeeds", "--half-succeeds"),
        HouseRule("read_back", "--read-back/--quick"),
    )

    def setup(self, wanted: NewGame) -> Setup:
        return Setup(
            wanted.players,
            wanted.language,
            cards=wanted.rules.get("cards"),
            half_succeeds=bool(wanted.rules.get("half_succeeds")),
            writing_seconds=wanted.rules.get("seconds") or 0,
            screens=wanted.phones,
            read_back=bool(wanted.rules.get("read_back")),
            helped=wanted.read_to,
            children=wanted.children,
        )

    def choices_in(self, view: View) -> dict[str, object]:
        setup = view.setup
        return {
            "way": "phones" if setup.screens else "paper",
            "seconds": setup.writing_seconds,
            "cards": setup.cards,
            "half_succeeds": setup.half_succeeds,
            "read_back": setup.read_back,
        }
