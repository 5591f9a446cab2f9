"""The private side of Cluesome: writing cards, picking one, and locking a guess."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from moderator.dialogue.private.helper import Item
from moderator.dialogue.private.seats import Act, Field, Form, Holders, Seats, Texts
from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words
from moderator.games.cluesome.moves import LockGuess, WriteCardFor, WriteCards
from moderator.games.cluesome.view import View

# By what the step waits for.
_CLUERS_ROLES = {
    "author": "choosing",
    "give_up": "giving_up",
    "anyone": "verdict",
    "answer": "answer",
}
_OWN_COMMANDS = {
    "clueing": ("next", "give up"),
    **dict.fromkeys(("giving_up", "verdict", "slip"), ("yes", "no")),
}


class CluesomeSeats(Seats[View]):
    uncaptioned_roles = ("sits_out", "calling", "locked")

    def role(self, seat: int) -> str:
        view, step = self.view, self.step
        if view.phase == "cards":
            return self._authors_role(seat) if seat < len(view.setup.players) else "late"
        if seat == view.cluer:
            waiting = {"clueing": "clueing", "writing": "clue_given"}.get(view.phase, "")
            return _CLUERS_ROLES.get(step.kind) or (waiting if step.kind == "ready" else "")
        if step.kind == "slip" and step.seat == seat:
            return "slip"
        if view.phase not in ("clueing", "writing", "calling", "verdict"):
            return ""
        if seat not in view.card.guessers:
            return "sits_out"
        if not view.takes_locks:
            return "listening" if view.phase == "clueing" else ""
        if seat in view.have_locked:
            return "locked"
        if view.phase != "calling":
            return "writing"
        if seat not in view.clue.uncalled:
            return ""
        # A guess is what was written before pens down, so none is sent after another was heard.
        return "calling_aloud" if view.clue.guesses else "calling"

    def forms(self, seat: int) -> Sequence[Form]:
        role = self.role(seat)
        if role in ("cards", "cards_in"):
            return [self._hand(seat, role == "cards_in")]
        if role in ("card_for", "card_for_in"):
            return [self._single_cards(seat, role == "card_for_in")]
        if role in ("writing", "calling") or (role == "locked" and self.view.phase != "calling"):
            return [self._guess(seat, role == "locked")]
        return [self._answer()] if role == "answer" else []

    def presses(self, seat: int) -> Mapping[str, Act]:
        role, view = self.role(seat), self.view
        # The cluer names a card's author, and later whoever got it.
        named = view.authors if role == "choosing" else ()
        named = view.clue.guessers if role == "verdict" else named
        players = {f"card:{each}": Command("card", each) for each in named}
        return players | {name: Command(name) for name in _OWN_COMMANDS.get(role, ())}

    def secret(self) -> Sequence[str]:
        return [self.view.own.secret] if self.view.own and self.view.own.secret else []

    def items(self) -> Sequence[Item]:
        own, say = self.view.own, self.say
        if own is None:
            return []
        if own.secret:
            return [Item(say("read.card", text=own.secret), own.secret)]
        if own.locked and own.locked.text:
            return [self.handed_in("guess", own.locked.text)]
        if self.view.phase == "cards":
            return [self.handed_in("card", text) for text in own.written]
        items = []
        for number, card in enumerate(own.hand if any(card.text for card in own.hand) else (), 1):
            name, text = self.name(card.author), card.text or say("read.paper_card")
            sentence = say("read.in_hand", number=number, name=name, text=text)
            items.append(Item(sentence, card.text or "", f"card:{card.author}"))
        return items

    def holders(self) -> Holders:
        view = self.view
        if view.phase == "cards":
            own = [seat for seat in self.read_to if seat < len(view.setup.players)]
            authors = {author for author, _ in view.cards_to_type if author not in own}
            unwritten = (seat for seat in own if seat not in view.have_written)
            typists = {*own, *view.have_written, *(author for author, _ in view.cards_for_helped)}
            return Holders([*sorted(authors), *unwritten], sorted(typists), "cards")
        if view.phase == "choosing":
            holds_typed = view.cluer in view.helped or set(view.authors) & {*view.have_written}
            return Holders([view.cluer] if holds_typed else [], purpose="hand")
        if view.phase not in ("clueing", "writing"):
            return Holders()
        guessers = (s for s in view.card.guessers if view.takes_locks and s in self.read_to)
        return Holders(others=[*([view.cluer] if view.typed_card else []), *guessers])

    def _authors_role(self, seat: int) -> str:
        view = self.view
        if seat in view.have_written:
            return "cards_in"
        if (view.setup.screens and seat in self.phones) or seat in self.read_to:
            return "cards"
        if seat in dict(view.cards_for_helped):
            return "card_for" if seat in dict(view.cards_to_type) else "card_for_in"
        return "cards_on_paper" if view.helped and not view.setup.screens else "cards"

    def _hand(self, seat: int, is_change: bool) -> Form:
        def acts(texts: Texts) -> list[Act]:
            # Shuffled, or an author would know who holds which.
            cards = random.SystemRandom().sample([text or "" for text in texts], len(texts))
            return [WriteCards(seat, tuple(cards))]

        written = (self.view.own and self.view.own.written) or [""] * self.view.setup.hand_size
        fields = [
            Field("card", self.say("card", number=number), text)
            for number, text in enumerate(written, 1)
        ]
        form = Form("cards", "card", "cards", fields, self.say("send_cards"), acts, is_change)
        return replace(form, heading=self.say("change_cards")) if is_change else form

    def _single_cards(self, seat: int, is_change: bool) -> Form:
        """An author on paper types one card for each player who is read to."""
        holders = sorted(holder for author, holder in self.view.cards_for_helped if author == seat)

        def acts(texts: Texts) -> list[Act]:
            return [WriteCardFor(seat, h, t or "") for h, t in zip(holders, texts, strict=True)]

        fields = [Field(f"for_{h}", self.say("card_for", name=self.name(h))) for h in holders]
        button = self.say("send_card")
        return Form("card_for", "card", "cards", fields, button, acts, is_change)

    def _guess(self, seat: int, is_change: bool) -> Form:
        view = self.view

        def acts(texts: Texts) -> list[Act]:
            return [LockGuess(*view.at, seat, texts[0] or None)]

        field = self.guess_field(view.own.locked.text if view.own and view.own.locked else None)
        button = self.language.say("seat.change_guess") if is_change else self.say("lock")
        return Form("lock", "guess", "{}-{}".format(*view.at), [field], button, acts, is_change)

    def _answer(self) -> Form:
        def acts(texts: Texts) -> list[Act]:
            return [Words.typed(texts[0] or "")]

        field, at = Field("text", self.say("answer")), "{}-{}".format(*self.view.at)
        button = self.language.say("host.enter")
        return Form("reveal", "answer", at, [field], button, acts, is_public=True)
