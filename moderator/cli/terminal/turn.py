"""Carries a private turn in the terminal: on the covered screen, or by ear with nothing shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from moderator.cli.terminal.keyboard import ENTER, ESCAPE, TAB, Keyboard
from moderator.cli.terminal.screen import Screen
from moderator.dialogue.engine.station import Station
from moderator.dialogue.private.dictation import dictating
from moderator.dialogue.private.helper import Item
from moderator.dialogue.private.questions import Question
from moderator.dialogue.private.seats import Field, Form
from moderator.dialogue.private.turn import PrivateTurn
from moderator.problem import Problem
from moderator.settings import Settings

Speak = Callable[[str], None]
_READINGS = {
    **{" ": "next", "b": "previous", "a": "all", "r": "repeat", "s": "spell"},
    **{"e": "meaning", "c": "recap", "t": "time"},
}


async def opens(cover: str, keyboard: Keyboard, screen: Screen) -> bool:
    """Says whom a secret is for, and waits until they look or go back."""
    screen.show(cover)
    while (key := await keyboard.key()) not in (ENTER, ESCAPE):
        pass
    return key == ENTER


@dataclass
class TerminalTurn:
    turn: PrivateTurn
    station: Station
    keyboard: Keyboard
    screen: Screen
    # None for a player who reads the screen.
    speak: Speak | None = None

    async def look(self, cover: str) -> None:
        if not await opens(cover, self.keyboard, self.screen):
            return
        if self.turn.forms:
            await self._write(self.turn.forms[0])
            return
        self._tell(self._how_to_pick(), self._say("close"))
        while (key := await self.keyboard.key()) not in (ENTER, ESCAPE):
            self._tell(self._press(self._numbered(key)), self._how_to_pick(), self._say("close"))

    async def check_earphones(self, question: str) -> bool:
        """It holds for the whole turn, since that ends if the device goes."""
        self.screen.show(question)
        while (key := (await self.keyboard.key()).lower()) != ESCAPE:
            if key == "y" and self.turn.earphones.confirm(""):
                return True
            self._tell(self.turn.earphones.greeting(self.turn.language))
        return False

    async def listen(self, settings: Settings) -> None:
        turn = self.turn
        self.screen.show(self._say("listening", name=turn.seats.name(turn.seat)), self._keys())
        self._tell(turn.helper.all() if turn.seats.items() else "", self._keys())
        while (key := (await self.keyboard.key()).lower()) not in (ENTER, ESCAPE):
            helper, forms = turn.helper, {"n" if it.is_extra else "w": it for it in turn.forms}
            if key in "-+=":
                settings.change_speed(-1 if key == "-" else 1)
                self._tell(helper.repeat())
            elif key in forms:
                said = await self._write(forms[key])
                self._tell(*said, self._say("close"))
            elif item := helper.current if key == "x" else self._numbered(key):
                self._tell(self._press(item) or turn.helper.repeat())
            else:
                self._tell(turn.read(_READINGS[key]) if key in _READINGS else self._keys())

    def _tell(self, *sentences: str) -> None:
        if self.speak:
            self.speak(self.turn.language.paragraph(*sentences))
        else:
            items = (self._pictured(item.word, item.sentence) for item in self.turn.seats.items())
            self.screen.show(*items, *sentences)

    def _pictured(self, word: str, sentence: str) -> str:
        return sentence if self.speak else f"{self.turn.picture_of(word)}  {sentence}".lstrip()

    def _keys(self) -> str:
        writing = [self._say(f"write.{form.kind}") for form in self.turn.forms]
        spelling = self._say("spelling_how") if writing else ""
        keys = (self._how_to_pick(), *writing, self._say("keys"), spelling)
        return self.turn.language.paragraph(*keys)

    def _how_to_pick(self) -> str:
        return self.turn.seats.about(self.turn.role, "pick") if self._numbered("1") else ""

    def _numbered(self, key: str) -> Item | None:
        items = (item for item in self.turn.seats.items() if item.press in self.turn.presses)
        return {str(number): item for number, item in enumerate(items, 1)}.get(key)

    def _press(self, item: Item | None) -> str:
        """Gives the reason if it was refused."""
        try:
            if item and item.press:
                self.turn.press(item.press)
        except Problem as error:
            return error.told_in(self.turn.language)
        return ""

    async def _write(self, form: Form, typed: str | None = None) -> Sequence[str]:
        """Asks for each of the form's texts, and gives what there is to read back."""
        remark = ""
        while True:
            try:
                texts = []
                for field in form.fields:
                    texts.append(await self._text(form, field, remark, typed))
                    remark, typed = "", None
                    if field.is_own and texts[-1] is None:
                        return []
                return self.turn.hand_in(form, texts).read_back
            except Problem as error:
                remark, typed = error.told_in(self.turn.language), None

    async def _text(self, form: Form, field: Field, remark: str, typed: str | None) -> str | None:
        """One text, with its questions answered. None if the player goes back, or skips it."""
        while (typed := typed or await self._line(form, field, remark)) is not None:
            text, typed = await self._dictated(form) if typed == TAB else typed, None
            while field.is_own and text is not None and (asked := self.turn.ask_about(form, text)):
                text = await self._choice(asked)
            if text is not None:
                return text
        return None

    async def _line(self, form: Form, field: Field, remark: str) -> str | None:
        """None for Escape, and TAB to dictate."""
        turn, how = self.turn, self._say("type" if field.is_own else "copy", label=field.label)
        while True:
            extra = next((it for it in turn.forms if it.is_extra and not form.is_extra), None)
            offers = {"spelling_how": True, "meaning_how": turn.meaning, "note_first": extra}
            unspoken = [self._say(key) for key, is_offered in offers.items() if is_offered]
            self._tell(remark, how, self._say("dictate_how"), *(() if self.speak else unspoken))
            line = await self.keyboard.unseen_line()
            if line in ("?", "？"):
                is_on = not turn.settings.wants_spelling_help(turn.seat)
                turn.settings.set_spelling_help(turn.seat, is_on)
                remark = self._say("spelling_on" if is_on else "spelling_off")
            elif line in ("!", "！"):
                remark = turn.read("meaning")
            elif extra and line and line.startswith("+"):
                await self._write(extra, line[1:])
            elif line != "":
                return line
            # One Enter too many must not cost a player their guess.
            elif field.blank and await self._choice(turn.questions.about_blank(field.blank)) == "":
                return ""

    async def _dictated(self, form: Form) -> str | None:
        # Until the choice is made, since a player may well say the word again.
        with dictating(self.station, self.turn.conversation) as dictation:
            self._tell(self._say("speak" if self.station.sound.can_hear else "cannot_hear"))
            while transcript := await dictation.words_before(self.keyboard.key()):
                if question := self.turn.questions.about_dictated(form.kind, transcript):
                    return await self._choice(question)
        return None

    async def _choice(self, question: Question) -> str | None:
        sentence, *choices, again = question.lines(self.turn.language, aloud=bool(self.speak))
        choices = list(map(self._pictured, (each.text for each in question.choices), choices))
        keys = {ESCAPE: 0} | {str(number): number for number in range(len(choices) + 1)}
        # A letter is no answer, or a word that is typed again would lose its start unseen.
        while True:
            self._tell(sentence, *choices, again)
            if (key := await self.keyboard.key()) in keys:
                return self.turn.questions.choose(keys[key])

    def _say(self, key: str, /, **values: object) -> str:
        return self.turn.language.say(f"terminal.seats.{key}", **values)
