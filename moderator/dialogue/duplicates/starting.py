"""How a game of duplicate clues is set up, and which targets it uses up."""

import msgspec

from moderator.decks.dealing.deck import built_in, for_children
from moderator.decks.dealing.drawing import draw, mark_dealt
from moderator.decks.dealing.sets import PrintedSet
from moderator.dialogue.setup.starting import SPARE_TARGETS, HouseRule, NewGame, Starter
from moderator.games.duplicates.state import MOST_ROUNDS, USUAL_ROUNDS, Options, Setup
from moderator.games.duplicates.view import View
from moderator.language import language_named
from moderator.problem import Problem


class DuplicatesStarter(Starter):
    ways = ("laptop", "phones", "paper")
    house_rules = (
        HouseRule("rounds", "--rounds", (1, MOST_ROUNDS), usual=USUAL_ROUNDS),
        HouseRule("equivalents", "--equivalents"),
        HouseRule("table_strikes", "--table-strikes"),
        # The terminal has no screen that is the host's alone.
        HouseRule("host_screens", flag=""),
    )
    has_targets = True

    def setup(self, wanted: NewGame) -> Setup:
        source, rounds = wanted.source or built_in(wanted.language), wanted.rules.get("rounds")
        if rounds is None:
            rounds = source.rounds if isinstance(source, PrintedSet) else USUAL_ROUNDS
        options = Options(
            source.language,
            rounds,
            clue_characters=language_named(source.language).data("language.clue_characters"),
            equivalents=bool(wanted.rules.get("equivalents")),
            table_strikes=bool(wanted.rules.get("table_strikes")),
            printed_set=source.code if isinstance(source, PrintedSet) else None,
            helped=wanted.read_to,
            children=wanted.children,
            host_screens=bool(wanted.rules.get("host_screens")),
        )
        if isinstance(source, PrintedSet):
            if wanted.children and not source.has_pictures:
                raise Problem("deck.set_lacks_pictures", code=source.code)
            return Setup(wanted.players, source.targets, options, source.spares)
        source = for_children(source, min(rounds, MOST_ROUNDS)) if wanted.children else source
        targets = draw(source, max(0, min(rounds, MOST_ROUNDS)) + SPARE_TARGETS)
        return Setup(wanted.players, targets, options)

    def started(self, setup: Setup) -> None:
        """At once, so that the next table in the same room gets other targets."""
        options = setup.options
        if not options.printed_set:
            words = [target.word for target in setup.targets[: options.rounds]]
            mark_dealt(options.language, *words)

    def changed(self, view: View) -> None:
        """A spare counts as dealt only once it has been shown."""
        if view.phase == "review" and view.dealt > view.options.rounds:
            mark_dealt(view.language, view.revealed[-1].target.word)
        elif view.just_uncounted:
            mark_dealt(view.language, view.just_uncounted.target.word)

    def choices_in(self, view: View) -> dict[str, object]:
        options = view.options
        ticks = {rule.name: getattr(options, rule.name) for rule in self.house_rules[1:]}
        if options.printed_set:
            return ticks | {"way": "paper"}
        return ticks | {"way": "laptop", "rounds": options.rounds}

    def targets_in(self, saved_setup: str, view: View) -> tuple[list[str], list[str]]:
        words = [target.word for target in msgspec.json.decode(saved_setup, type=Setup).targets]
        return words, words[: len(words) - view.spare_targets]
