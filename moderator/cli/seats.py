"""Passing the laptop: a writer's turn behind the cover."""

from moderator.cli.keyboard import ENTER, ESCAPE, Keyboard
from moderator.cli.screen import Screen
from moderator.dialogue.conversation import Conversation
from moderator.dialogue.helper import reading
from moderator.games.duplicates import moves
from moderator.games.duplicates.target import fault
from moderator.games.duplicates.view import View
from moderator.games.moves import Move
from moderator.games.refusal import Refusal
from moderator.problem import Problem, explain


class Seat:
    """What a turn on the screen and a turn by ear share."""

    def __init__(
        self, conversation: Conversation[View], seat: int, keyboard: Keyboard, screen: Screen
    ) -> None:
        self.conversation, self.language = conversation, conversation.language
        self.seat, self.keyboard, self.screen = seat, keyboard, screen
        self.name = self.view.seating.names[seat]
        self.dealt = self.view.dealt

    @property
    def view(self) -> View:
        return self.conversation.table.view(self.seat)

    def say(self, key: str, /, **values: object) -> str:
        return self.language.say(f"terminal.seats.{key}", **values)

    def send(self, move: Move) -> str:
        """Why it was refused, for this seat alone. Empty if it was saved."""
        try:
            self.conversation.submit(move)
        except (Refusal, Problem) as error:
            return explain(error, self.language)
        return ""

    def objection(self, clue: str) -> str:
        """Asked before the clue is sent, since the last one in cannot be changed."""
        own = self.view.own
        found = own and fault(clue, own.target, self.view.options.clue_characters)
        if not found:
            return ""
        if found == "empty":
            return self.say("blank")
        reason = self.language.say(f"duplicates.reasons.{found}")
        invalid = self.language.say("helper.invalid", reason=reason)
        return self.language.paragraph(invalid, self.say("keep_invalid"))

    def strike(self, writer: int | None) -> str:
        own = self.view.own
        for slip in own.comparison if own else ():
            if writer is not None and slip.writer == writer:
                struck = slip.removed != "struck"
                return self.send(moves.StrikeClue(self.dealt, self.seat, writer, struck))
        return ""


class SeatOnScreen(Seat):
    async def write(self) -> None:
        if not await self._uncover(self.say("cover", name=self.name)):
            return
        remark = ""
        while own := self.view.own:
            note = self.say("note_first") if own.may_note else ""
            self.screen.show(*self._secrets(), remark, self.say("type_clue"), note)
            clue = await self.keyboard.unseen_line()
            if clue is None:
                return
            if own.may_note and clue.startswith("+"):
                remark = self.send(moves.NoteEquivalent(self.dealt, self.seat, clue[1:]))
            elif await self._insists(clue):
                remark = self.send(moves.WriteClue(self.dealt, self.seat, clue))
                if not remark:
                    return

    async def type_slips(self, writers: list[int]) -> None:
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
                if slip is None or not (
                    refused := self.send(moves.WriteClue(self.dealt, writer, slip))
                ):
                    break

    async def compare(self) -> None:
        if not await self._uncover(self.say("cover_writers")):
            return
        strikes, refused = self.view.options.table_strikes, ""
        while True:
            how = self.say("strike") if strikes else ""
            self.screen.show(*self._secrets(numbered=strikes), refused, how, self.say("close"))
            key = await self.keyboard.key()
            if key in (ENTER, ESCAPE):
                return
            writers = [item.seat for item in reading(self.view, self.language).items]
            slips = {
                str(n): seat for n, seat in enumerate((w for w in writers if w is not None), 1)
            }
            refused = self.strike(slips.get(key)) if strikes else ""

    def _secrets(self, numbered: bool = False) -> list[str]:
        items = reading(self.view, self.language).items
        slips = [item.sentence for item in items if item.seat is not None]
        if numbered:
            slips = [f"{number}. {slip}" for number, slip in enumerate(slips, 1)]
        return [*(item.sentence for item in items if item.seat is None), *slips]

    async def _uncover(self, cover: str) -> bool:
        self.screen.show(cover)
        while (key := await self.keyboard.key()) not in (ENTER, ESCAPE):
            pass
        return key == ENTER

    async def _insists(self, clue: str) -> bool:
        if not (objection := self.objection(clue)):
            return True
        self.screen.show(objection)
        return (await self.keyboard.key()).lower() == "y"
