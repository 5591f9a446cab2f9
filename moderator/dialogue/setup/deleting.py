"""Deleting a saved game, and with it the names that nothing else needs."""

from moderator.decks.classes.class_list import CLASSES
from moderator.games.text import written_form
from moderator.settings import Settings
from moderator.table.listing import listing, with_progress
from moderator.table.store import Store

# Of the start page's form. They go together, since the last two may have only first names.
_NAME_FIELDS = ("names", "helped", "child_seats")


def delete_game(store: Store, number: int, settings: Settings) -> bool:
    """Returns whether the settings have changed, and so have to be saved."""
    # Latecomers are only in the moves. Replaying every old game for them would take too long.
    games = listing(store)
    games += with_progress(store, [game for game in games if game.number == number])
    players = {game.number: game.players for game in games}
    store.delete(number)
    gone = set(map(written_form, players.pop(number, ())))
    gone -= {written_form(name) for names in players.values() for name in names}
    typed = written_form(" ".join(settings.last_game.get(field, "") for field in _NAME_FIELDS))
    if is_in_form := any(name in typed for name in gone):
        settings.last_game |= dict.fromkeys(_NAME_FIELDS, "")
    # A kept class will want to know next week how its names are said.
    gone -= {written_form(pupil.name) for kept in CLASSES.everything()[0] for pupil in kept.pupils}
    sayings = [name for name in settings.say_as if written_form(name) in gone]
    for name in sayings:
        del settings.say_as[name]
    return is_in_form or bool(sayings)
