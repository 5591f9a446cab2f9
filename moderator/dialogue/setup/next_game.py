"""The game that follows another in the terminal: the same again, or the other one."""

from dataclasses import dataclass, replace
from typing import Any

from moderator.decks.classes.groups import Group
from moderator.decks.dealing.deck import Deck, built_in, for_children
from moderator.decks.dealing.sets import PrintedSet, make_sets
from moderator.dialogue.setup.starting import NewGame, game_after, start_game, starter
from moderator.games.catalogue import game_named
from moderator.games.seating import Seating
from moderator.table.table import Table

Source = Deck | PrintedSet | None


@dataclass(frozen=True)
class NextGame:
    # The word list that the host chose for the first game, if any.
    source: Source = None
    # A pipe has no laptop to pass round, so its targets must be printed.
    on_paper: bool = False

    def start(self, table: Table[Any], command: str) -> Table[Any]:
        """With the players who are still here. Raises Refusal if they are too many or too few."""
        view, game = table.view(), game_after(table.game.name, command)
        names, present = view.seating.names, view.seating.present
        chosen = starter(game).choices_in(view) if game == table.game.name else {}
        wanted = NewGame(
            game,
            tuple(names[seat] for seat in present),
            view.language,
            helped=tuple(place for place, seat in enumerate(present) if seat in view.helped),
            children=tuple(place for place, seat in enumerate(present) if seat in view.children),
            rules={name: rule for name, rule in chosen.items() if isinstance(rule, int)},
            # A printed set's cards are known once they have been played.
            source=self.source if isinstance(self.source, Deck) else None,
        )
        if self.on_paper and starter(game).has_targets:
            sizes = game_named(game).sizes
            Seating.of(wanted.players, sizes.fewest, sizes.most)
            decks = [for_children(built_in(view.language))] if wanted.children else []
            (printed,) = make_sets([Group(view.language, wanted.players)], decks)
            wanted = replace(wanted, source=printed)
        following = start_game(table.store, wanted)
        table.close()
        return following
