"""A game of Cluesome in a lesson's results."""

from collections.abc import Iterator, Sequence

from moderator.decks.dealing.deck import Target
from moderator.games.cluesome.view import View
from moderator.web.classroom.report import Attempt, Report, Row


class CluesomeReport(Report[View]):
    def attempts(self) -> Iterator[Attempt]:
        for card in self.view.cards:
            if card.answer and card.ending in ("scored", "given_up"):
                guesses = [each.text for clue in card.clues for each in clue.guesses if each.text]
                yield Attempt(Target(card.answer), not card.right, guesses)

    def seats_played(self) -> set[int]:
        cards = self.view.cards
        guessed = {each.seat for card in cards for clue in card.clues for each in clue.guesses}
        return guessed | {seat for card in cards for seat in (card.cluer, card.author)}

    def points(self, seat: int) -> int:
        return self.view.scores[seat]

    def columns(self) -> Sequence[str]:
        return list(self.language.data("pages.lesson.cluesome_columns"))

    def rows(self) -> Iterator[Row]:
        view, language, names, comma = self.view, self.language, self.names, self.comma
        for number, card in enumerate((card for card in view.cards if card.ending), 1):
            guesses = (each.text for clue in card.clues for each in clue.guesses if each.text)
            yield (
                number,
                card.answer or "",
                names[card.author],
                names[card.cluer],
                len(card.clues),
                comma.join(dict.fromkeys(guesses)),
                comma.join(names[seat] for seat in card.right)
                if card.ending == "scored"
                else language.say(f"pages.lesson.results.{card.ending}"),
            )
