"""What a form would do, shown on it before it is sent: the names, the decks and any warnings."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from starlette.responses import JSONResponse

from moderator.decks.dealing.deck import Deck
from moderator.decks.reading.grid import Question
from moderator.games.text import written_form
from moderator.language import language_named
from moderator.problem import Problem
from moderator.web.server.page import Page
from moderator.web.server.rendering import render
from moderator.web.server.visit import Visit
from moderator.web.setup.last_form import typed_sayings

# Each is a field of the form, and a form may have only so many.
MOST_SAYINGS = 150


@dataclass
class FormPreview:
    visit: Visit
    # Whether the moderator will say these names.
    spoken: bool = True
    # Each group's title and players. The start page's one group has no title.
    groups: list[tuple[str, Sequence[str]]] = field(default_factory=list)
    # The classroom's and the kit's class, to correct, or else the doubts about typed players.
    roster: object = None
    questions: Sequence[Question] = ()
    # The titles of open tables that the form would replace.
    replaced: Sequence[str] = ()
    name_warnings: list[Problem] = field(default_factory=list)
    decks: Sequence[Deck] = ()
    deck_warnings: list[Problem] = field(default_factory=list)
    # Whether a group in another language than her list's gets the built-in deck.
    mixed: bool = False

    def deal_from(self, decks: Mapping[str, Deck], own: Deck | None) -> None:
        self.decks, self.mixed = list(decks.values()), own is not None and len(decks) > 1
        self.deck_warnings += deck_warnings(decks, own)

    def response(self) -> JSONResponse:
        """The HTML of each part of the form, by its id."""
        language, names = self.visit.language, sum(len(players) for _, players in self.groups)
        known = self.visit.app.settings.say_as | typed_sayings(self.visit)
        said = {written_form(name): saying for name, saying in known.items()}
        values = {
            "understood": self,
            "told": lambda errors: [error.told_in(language) for error in errors],
            "has_sayings": self.spoken and names <= MOST_SAYINGS,
            "saying": lambda name: said.get(written_form(name), ""),
            "form_url": self.visit.connection.url.path.rpartition("/")[0],
        }

        def drawn(part: str) -> str:
            return render(Page(f"setup/preview_{part}", language, "", values), whole=False)

        return JSONResponse({f"understood-{part}": drawn(part) for part in ("names", "targets")})


def deck_warnings(decks: Mapping[str, Deck], own: Deck | None) -> list[Problem]:
    if own is None:
        return []
    others = [
        Problem(
            "pages.targets.other",
            deck=deck.name,
            language=language_named(code).data("language.name"),
        )
        for code, deck in decks.items()
        if deck is not own
    ]
    return [*others, *own.warnings]


@contextmanager
def noted_in(warnings: list[Problem]) -> Iterator[None]:
    """What would refuse the form is only a warning while it is being filled in."""
    try:
        yield
    except Problem as error:
        warnings.insert(0, error)
