"""A player's private turn. A phone, the laptop's page and the terminal only carry it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from moderator.decks.dealing.pictures import picture_card
from moderator.dialogue.engine.conversation import Conversation
from moderator.dialogue.private.earphone_check import EarphoneCheck
from moderator.dialogue.private.helper import Helper
from moderator.dialogue.private.host_typing import HostTyping
from moderator.dialogue.private.questions import Question, Questions
from moderator.dialogue.private.seats import Act, Form, Holders, Seats, Texts
from moderator.dialogue.private.settings import SeatSettings
from moderator.dialogue.understanding.commands import Command
from moderator.games.moves import Move, on_paper
from moderator.games.refusal import Refusal, require
from moderator.table.tokens import Tokens

# What the helper may read without earphones, whatever else the seat knows.
PUBLIC_READINGS = ("recap", "time")


@dataclass(frozen=True)
class Outcome:
    """Either a question about the text at this place, or else what went in, to be read back."""

    question: Question | None = None
    place: int = 0
    read_back: Sequence[str] = ()


class PrivateTurns:
    """The private side of one table."""

    def __init__(
        self,
        conversation: Conversation[Any],
        marks: Tokens,
        phones: Callable[[], Collection[int]] = tuple,
    ) -> None:
        self.conversation, self._phones = conversation, phones
        self.settings = SeatSettings(marks, conversation.table.view())
        self.host = HostTyping(conversation, self.settings)
        self._turns: dict[int, PrivateTurn] = {}

    def __getitem__(self, seat: int) -> "PrivateTurn":
        if seat not in self._turns:
            self._turns[seat] = PrivateTurn(self, seat)
        return self._turns[seat]

    def seats(self, seat: int | None = None) -> Seats[Any]:
        """As this seat knows the game. A player who has left knows what the room does."""
        conversation, table = self.conversation, self.conversation.table
        present = table.view().seating.present
        view = table.view(seat if seat in present else None)
        read_to = [each for each in present if self.settings.is_read_to(each)]
        own = Seats.of(game := table.game.name)
        return own(game, view, conversation.step, conversation.language, read_to, self._phones())

    def holders(self) -> Holders:
        """Of those who are here, and have no phone."""
        seats = self.seats()
        found, able = seats.holders(), set(seats.view.seating.present) - set(seats.phones)
        due = [seat for seat in found.due if seat in able]
        others = [seat for seat in found.others if seat in able and seat not in due]
        return replace(found, due=due, others=others)


class PrivateTurn:
    """A Refusal or Problem that it raises is for this player alone."""

    def __init__(self, turns: PrivateTurns, seat: int) -> None:
        self._turns, self.seat = turns, seat
        self.conversation, self.settings = turns.conversation, turns.settings
        self.language = self.conversation.language
        self.questions, self.earphones = Questions(self.language), EarphoneCheck()
        self._helper = Helper(self.language)

    @property
    def seats(self) -> Seats[Any]:
        return self._turns.seats(self.seat)

    @property
    def role(self) -> str:
        seats = self._turns.seats()
        return seats.role(self.seat) if self.seat in seats.view.seating.present else "gone"

    @property
    def forms(self) -> Sequence[Form]:
        return () if self.role == "gone" else self.seats.forms(self.seat)

    @property
    def presses(self) -> Mapping[str, Act]:
        return {} if self.role == "gone" else self.seats.presses(self.seat)

    @property
    def helper(self) -> Helper:
        """With what there is to read now, since the game may have moved on."""
        self._helper.load(self.seats.items())
        return self._helper

    @property
    def reads_secrets(self) -> bool:
        return any(item.is_secret for item in self.seats.items())

    @property
    def word(self) -> str:
        """This seat's secret word, if it has one."""
        return next(iter(self.seats.secret()), "")

    @property
    def meaning(self) -> str:
        return picture_card(self.word, self.language.code).meaning

    def picture_of(self, word: str | None) -> str:
        """Only for a child, and for the grown-ups in a game with children."""
        sees = self.settings.mode(self.seat) == "child" or self.conversation.table.view().children
        return picture_card(word or "", self.language.code).picture if sees else ""

    def read(self, what: str) -> str:
        """What one of the helper's keys says."""
        helper = self.helper
        acts = (helper.next, helper.previous, helper.repeat, helper.spell)
        own = {"meaning": self._explain, "recap": self._recap, "time": self._time_left}
        return ({act.__name__: act for act in acts} | own).get(what, helper.all)()

    def form(self, name: str, at: str) -> Form:
        for form in self.forms:
            if (form.name, form.at) == (name, at):
                return form
        raise Refusal("too_late")

    def ask_about(self, form: Form, text: str) -> Question | None:
        text, spelling_help = on_paper(text), self.settings.wants_spelling_help(self.seat)
        # Asked beforehand, since the last text in cannot be changed, and any may be the last.
        if warning := form.warning(text):
            warning = self.language.paragraph(
                self.seats.handed_in(form.kind, text).sentence, warning
            )
        return self.questions.about_typed(text, spelling_help, form.kind == "guess", warning)

    def hand_in(self, form: Form, typed: Texts) -> Outcome:
        """Nothing goes in until every question has been answered."""
        form, texts = self.form(form.name, form.at), [text and on_paper(text) for text in typed]
        require(any(text is not None for text in texts), "nothing_typed")
        own = [text for field, text in zip(form.fields, texts, strict=True) if field.is_own]
        for place, text in enumerate(own):
            if text and (question := self.ask_about(form, text)):
                return Outcome(question, place)
        for act in form.acts(texts):
            self._do(act)
        self.questions.forget()
        said = [self.seats.handed_in(form.kind, text).sentence for text in own if text is not None]
        return Outcome(read_back=() if form.is_public else said)

    def press(self, name: str) -> None:
        require(name in self.presses, "too_late")
        self._do(self.presses[name])

    def _explain(self) -> str:
        if not (self.reads_secrets and self.word):
            return self.helper.all()
        key = "helper.meaning" if self.meaning else "helper.no_meaning"
        return self.language.say(key, text=self.word, meaning=self.meaning)

    def _recap(self) -> str:
        lines = self._turns.seats().recap(self.conversation.script, self.seat)
        return self.conversation.captions.mask(self.language.paragraph(*lines))

    def _time_left(self) -> str:
        if timer := self.conversation.timer:
            return self.language.say("helper.time_left", count=ceil(timer.left_seconds))
        return self.language.say("helper.no_timer")

    def _do(self, act: Act) -> None:
        if isinstance(act, Move):
            self.conversation.submit(act)
        elif isinstance(act, Command):
            self.conversation.command(act)
        else:
            self.conversation.answer(act)
