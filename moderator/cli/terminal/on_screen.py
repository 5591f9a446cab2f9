"""A turn at the laptop for a player who reads the screen, behind the cover."""

from moderator.cli.terminal.keyboard import ENTER, ESCAPE, TAB
from moderator.cli.terminal.seats import Seat
from moderator.dialogue.private.handing_in import PrivateQuestion, TextKind
from moderator.games.duplicates import moves as duplicates
from moderator.games.duplicates.view import View as DuplicatesView


class SeatOnScreen(Seat):
    def prompt(self, *sentences: str) -> None:
        self.screen.show(
            *self._secrets(), *sentences, self.say("dictate_how"), self.say("spelling_how")
        )

    def tell(self, sentence: str) -> None:
        self.screen.show(*self._secrets(), sentence)

    def put(self, question: PrivateQuestion) -> None:
        choices = [
            self.language.say("helper.asking.choice", number=number, choice=choice.label)
            for number, choice in enumerate(question.choices, 1)
        ]
        self.screen.show(question.sentence, *choices, self.language.say("helper.asking.again"))

    async def write(self) -> None:
        if not await self._uncover(self.say("cover", name=self.name)):
            return
        remark = ""
        while isinstance(view := self.view, DuplicatesView) and view.own:
            may_note = view.own.may_note
            note = self.say("note_first") if may_note else ""
            if (typed := await self.line(remark, self.say("type_clue"), note)) is None:
                return
            is_note = may_note and typed.startswith("+")
            kind: TextKind = "equivalent" if is_note else "clue"
            if (text := await self.settled(kind, typed[is_note:])) is not None:
                remark = self.send(self.move(kind, text))
                if not (remark or is_note):
                    return

    async def write_cards(self) -> None:
        if await self._uncover(self.say("cover", name=self.name)):
            await self.hand_in_cards()

    async def look_at_cards(self) -> None:
        if not await self._uncover(self.say("cover", name=self.name)):
            return
        how = self.say("pick") if self.view.phase == "choosing" else ""
        self.screen.show(*self._secrets(), how, self.say("close"))
        while (key := await self.keyboard.key()) not in (ENTER, ESCAPE) and not self.pick(key):
            pass

    async def type_slips(self, dealt: int, writers: list[int]) -> None:
        """One writer copies the paper slips as they are, valid or not."""
        if not await self._uncover(self.say("cover_writers")):
            return
        for writer in writers:
            refused = ""
            while True:
                self.screen.show(
                    refused, self.say("type_slip", name=self.view.seating.names[writer])
                )
                slip = await self.keyboard.unseen_line()
                if slip == TAB:
                    continue
                if slip is None or not (
                    refused := self.send(duplicates.WriteClue(dealt, writer, slip))
                ):
                    break

    async def compare(self, strikes: bool) -> None:
        if not await self._uncover(self.say("cover_writers")):
            return
        refused = ""
        while True:
            how = self.say("strike") if strikes else ""
            self.screen.show(*self._secrets(numbered=strikes), refused, how, self.say("close"))
            key = await self.keyboard.key()
            if key in (ENTER, ESCAPE):
                return
            writers = (item.seat for item in self.items if item.seat is not None)
            slips = {str(number): seat for number, seat in enumerate(writers, 1)}
            refused = self.strike(slips.get(key)) if strikes else ""

    def _secrets(self, numbered: bool = False) -> list[str]:
        items = self.items
        slips = [item.sentence for item in items if item.seat is not None]
        if numbered:
            slips = [f"{number}. {slip}" for number, slip in enumerate(slips, 1)]
        return [*(item.sentence for item in items if item.seat is None), *slips]

    async def _uncover(self, cover: str) -> bool:
        self.screen.show(cover)
        while (key := await self.keyboard.key()) not in (ENTER, ESCAPE):
            pass
        return key == ENTER
