"""The read-aloud helper in the terminal: a few keys, and no secret on the screen."""

from collections.abc import Callable

from moderator.cli.keyboard import ENTER, ESCAPE
from moderator.cli.seats import Seat
from moderator.dialogue.helper import Helper, reading
from moderator.games.duplicates import moves
from moderator.settings import Settings

Speak = Callable[[str], None]


class SeatByEar(Seat):
    async def check_route(self, in_ear: Speak, in_room: Speak) -> bool:
        """A harmless word first. Only the listener can tell where it came out."""
        question = self.say("check", name=self.name)
        self.screen.show(question)
        in_room(question)
        heard = False
        while (key := (await self.keyboard.key()).lower()) != ESCAPE:
            if key == "y" and heard:
                return True
            in_ear(self.language.say("helper.check"))
            heard = True
        return False

    async def listen(self, speak: Speak, settings: Settings) -> None:
        helper = Helper(self.language, reading(self.view, self.language).items)
        self.screen.show(self.say("listening", name=self.name), self._keys())
        speak(self.language.paragraph(helper.all(), self._keys()))
        while (key := (await self.keyboard.key()).lower()) not in (ENTER, ESCAPE):
            if key in "-+=":
                settings.change_speed(-1 if key == "-" else 1)
                speak(helper.repeat())
            elif key in self._own_keys():
                said = await self._act(key, helper, speak)
                helper.load(reading(self.view, self.language).items)
                speak(said or helper.repeat())
            else:
                moving = {" ": helper.next, "b": helper.previous, "a": helper.all}
                speak((moving | {"r": helper.repeat, "s": helper.spell}).get(key, self._keys)())

    def _own_keys(self) -> dict[str, str]:
        view, keys = self.view, {}
        if view.own and view.phase in ("writing", "cancelling"):
            keys["w"] = self.say("write_key")
        if view.own and view.own.may_note:
            keys["n"] = self.say("note_key")
        if view.own and view.own.comparison and view.options.table_strikes:
            keys["x"] = self.say("strike_key")
        return keys

    def _keys(self) -> str:
        return self.language.paragraph(*self._own_keys().values(), self.say("keys"))

    async def _act(self, key: str, helper: Helper, speak: Speak) -> str:
        if key == "x":
            return self.strike(helper.current.seat if helper.current else None)
        speak(self.say("type_unseen"))
        text = await self.keyboard.unseen_line()
        if text is None:
            return ""
        if key == "n":
            return self.send(moves.NoteEquivalent(self.dealt, self.seat, text)) or self.say("noted")
        if objection := self.objection(text):
            speak(objection)
            if (await self.keyboard.key()).lower() != "y":
                return await self._act(key, helper, speak)
        refused = self.send(moves.WriteClue(self.dealt, self.seat, text))
        clue = self.language.say(
            "helper.own_clue", text=text or self.language.say("duplicates.a_blank")
        )
        return refused or self.language.paragraph(clue, self.say("close"))
