from moderator.games.toy.rules import Setup

from moderator.dialogue.setup.starting import HouseRule, Starter


class ToyStarter(Starter):
    house_rules = (HouseRule("doubled", "--doubled"),)

    def setup(self, wanted):
        return Setup(wanted.players, wanted.language, bool(wanted.rules.get("doubled")))
