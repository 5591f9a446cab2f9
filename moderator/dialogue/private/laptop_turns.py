"""Who gets a laptop that is passed round, and for how long. It follows from the room's view."""

from collections.abc import Collection
from dataclasses import dataclass

from moderator.dialogue.engine.step import Kind
from moderator.games.cluesome.view import View as CluesomeView
from moderator.games.duplicates.view import View as DuplicatesView

View = CluesomeView | DuplicatesView


@dataclass(frozen=True)
class Holders:
    # Those whom the game waits for, in order.
    due: tuple[int, ...] = ()
    # Those who may have it too: to look again, say, or to change what they handed in.
    others: tuple[int, ...] = ()

    @property
    def all(self) -> tuple[int, ...]:
        return self.due + self.others

    def among(self, seats: Collection[int]) -> "Holders":
        due = tuple(seat for seat in self.due if seat in seats)
        return Holders(due, tuple(s for s in self.others if s in seats and s not in due))


def helped(view: View) -> tuple[int, ...]:
    """The seats that were named at the start as being read to."""
    return view.setup.helped if isinstance(view, CluesomeView) else view.options.helped


def holders(view: View, awaits: Kind, read_to: Collection[int]) -> Holders:
    if isinstance(view, CluesomeView):
        return _in_cluesome(view, read_to).among(view.seating.present)
    return _in_duplicates(view, awaits, read_to).among(view.seating.present)


def stretch(view: View) -> object:
    """The part of the game in which the same players know the same secret. No turn outlasts it."""
    if isinstance(view, DuplicatesView):
        return view.dealt, view.phase in ("screening", "guessing"), view.playing is None
    is_clueing = view.phase in ("choosing", "clueing", "writing")
    return view.lap, view.cluer, is_clueing or view.phase


def cards_for(view: CluesomeView, author: int) -> tuple[int, ...]:
    """The players who are read to, and for whom this author on paper types one card."""
    if author in view.have_written:
        return ()
    return tuple(sorted(holder for each, holder in view.cards_for_helped if each == author))


def _in_duplicates(view: DuplicatesView, awaits: Kind, read_to: Collection[int]) -> Holders:
    playing = view.playing
    if playing is None:
        return Holders()
    if awaits in ("clues", "typed_slips"):
        # On paper, whoever is read to needs the target before the others' slips are typed.
        first = read_to if view.options.printed_set else ()
        return Holders(
            tuple(sorted(playing.awaited, key=lambda s: s not in first)), playing.writers
        )
    if view.phase == "comparing":
        # Those who read look together, and then the rest listen.
        writers = (seat for seat in playing.writers if seat not in playing.absent)
        return Holders(tuple(sorted(writers, key=lambda seat: seat in read_to)), playing.writers)
    is_reading = view.phase == "guessing" and playing.guess is None and playing.guesser in read_to
    return Holders((playing.guesser,) if is_reading else ())


def _in_cluesome(view: CluesomeView, read_to: Collection[int]) -> Holders:
    if view.phase == "cards":
        own = tuple(seat for seat in sorted(read_to) if seat < len(view.setup.players))
        authors = (author for author, _ in view.cards_to_type if author not in own)
        unwritten = (seat for seat in own if seat not in view.have_written)
        typists = {*own, *view.have_written, *(author for author, _ in view.cards_for_helped)}
        return Holders((*sorted(set(authors)), *unwritten), tuple(sorted(typists)))
    if view.phase == "choosing":
        holds_typed = view.cluer in view.setup.helped or set(view.authors) & {*view.have_written}
        return Holders((view.cluer,) if holds_typed else ())
    if view.phase not in ("clueing", "writing"):
        return Holders()
    guessers = (seat for seat in view.card.guessers if view.takes_locks and seat in read_to)
    return Holders((), (*([view.cluer] if view.typed_card else []), *guessers))
