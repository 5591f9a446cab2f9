"""The list of games, and how each layer finds a game's part of itself.

A game has a folder of its own name in each layer: games/, dialogue/, sheets/ and web/.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from inspect import isclass
from typing import Any, Self

from moderator.games.game import Game

# In the order in which they are offered.
GAMES = ("cluesome", "duplicates")


@cache
def game_named(name: str) -> Game[Any, Any, Any]:
    """The `Game` in games/NAME/rules.py. Raises KeyError for a name that is not listed."""
    rules = vars(import_module(_module_name(name, "games", "rules")))
    return next(each for each in rules.values() if isinstance(each, Game))


class GamePart:
    """The base of a shared class that each game extends, in a file of the same name.

    `Script` is in dialogue/engine/script.py, so a game's is in dialogue/NAME/script.py. A game
    that is content with the shared class needs no such file.
    """

    @classmethod
    @cache
    def of(cls, game: str) -> type[Self]:
        """Raises KeyError for a game that is not listed."""
        _, layer, *_, file = cls.__module__.split(".")
        name = _module_name(game, layer, file)
        if not (find_spec(name.rpartition(".")[0]) and find_spec(name)):
            return cls
        own = (each for each in vars(import_module(name)).values() if isclass(each))
        return next(each for each in own if issubclass(each, cls) and each.__module__ == name)


def _module_name(game: str, layer: str, file: str) -> str:
    if game not in GAMES:
        raise KeyError(game)
    return f"moderator.{layer}.{game}.{file}"
