"""The read-aloud helper in the terminal: a few keys, and no secret on the screen."""

from collections.abc import Callable

from moderator.cli.terminal.keyboard import ENTER, ESCAPE
from moderator.cli.terminal.seats import Laptop, Seat
from moderator.dialogue.private.earphone_check import EarphoneCheck
from moderator.dialogue.private.handing_in import PrivateQuestion, TextKind, read_back
from moderator.dialogue.private.helper import Helper
from moderator.games.cluesome.view import View as CluesomeView
from moderator.settings import Settings

Speak = Callable[[str], None]


class SeatByEar(Seat):
    def __init__(self, laptop: Laptop, seat: int, speak: Speak) -> None:
        super().__init__(laptop, seat)
        self._speak = speak

    def prompt(self, *sentences: str) -> None:
        self._say_all(*sentences, self.say("dictate_how"))

    def tell(self, sentence: str) -> None:
        self._speak(sentence)

    def put(self, question: PrivateQuestion) -> None:
        self._say_all(*question.aloud(self.language))

    async def check_earphones(self, in_room: Speak) -> bool:
        """It holds for the whole turn, since that ends if the device goes."""
        question, check = self.say("check", name=self.name), EarphoneCheck()
        self.screen.show(question)
        in_room(question)
        while (key := (await self.keyboard.key()).lower()) != ESCAPE:
            if key == "y" and check.confirm(self.conversation.script.moment(self.view)):
                return True
            self._speak(check.greeting(self.language))
        return False

    async def listen(self, settings: Settings) -> None:
        helper, speak = Helper(self.language, self.items), self._speak
        self.screen.show(self.say("listening", name=self.name), self._keys())
        self._say_all(helper.all() if self.items else "", self._keys())
        while (key := (await self.keyboard.key()).lower()) not in (ENTER, ESCAPE):
            # A voice command may have changed what there is to read.
            helper.load(self.items)
            if key in "-+=":
                settings.change_speed(-1 if key == "-" else 1)
                speak(helper.repeat())
            elif self.pick(key):
                helper.load(self.items)
                self._say_all(helper.all(), self.say("close"))
            elif key in self._own_keys():
                said = await self._act(key, helper)
                helper.load(self.items)
                speak(said or helper.repeat())
            else:
                moving = {" ": helper.next, "b": helper.previous, "a": helper.all}
                speak((moving | {"r": helper.repeat, "s": helper.spell}).get(key, self._keys)())

    def _say_all(self, *sentences: str) -> None:
        self._speak(self.language.paragraph(*sentences))

    def _own_keys(self) -> dict[str, str]:
        view, keys = self.view, {}
        if isinstance(view, CluesomeView):
            if view.phase == "cards":
                return {"w": self.say("cards_key")}
            guesses = view.takes_locks and self.seat in view.card.guessers
            return {"w": self.say("guess_key")} if guesses else {}
        if view.own and view.phase in ("writing", "cancelling"):
            keys["w"] = self.say("write_key")
        if view.own and view.own.may_note:
            keys["n"] = self.say("note_key")
        if view.own and view.own.comparison and view.options.table_strikes:
            keys["x"] = self.say("strike_key")
        return keys

    def _keys(self) -> str:
        pick = self.say("pick") if self.view.phase == "choosing" else ""
        spelling = self.say("spelling_how") if "w" in self._own_keys() else ""
        return self.language.paragraph(pick, *self._own_keys().values(), self.say("keys"), spelling)

    async def _act(self, key: str, helper: Helper) -> str:
        if key == "x":
            return self.strike(helper.current.seat if helper.current else None)
        kind = "equivalent" if key == "n" else self._kind()
        writing = (
            self.hand_in_cards() if kind == "card" else self.hand_in(kind, self.say("type_unseen"))
        )
        said = read_back(kind, await writing, self.language)
        return self.language.paragraph(*said, self.say("close") if said and key == "w" else "")

    def _kind(self) -> TextKind:
        if isinstance(self.view, CluesomeView):
            return "card" if self.view.phase == "cards" else "guess"
        return "clue"
