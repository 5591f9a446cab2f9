"""A table of players who answer the captions, and mend whatever the moderator mishears."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from moderator.demo.cues import Cue, Cues
from moderator.demo.plot import Plot
from moderator.games.text import equal
from moderator.language import Language
from moderator.speech.listening.merging import spoken_form
from moderator.words.spelling import spell_out

HOST = 0
# Said again, then picked or spelled, then once more for luck.
MOST_FIXES = 3
_TRIES_BEFORE_SPELLING = 3


@dataclass(frozen=True)
class Remark:
    seat: int
    text: str
    # "words" are a guess or an answer. "talk" is not meant for the moderator.
    kind: Literal["command", "reply", "words", "spelling", "talk"]
    # How often this has been tried before, in vain.
    take: int = 0


class Players:
    def __init__(self, plot: Plot, language: Language, most_fixes: int = MOST_FIXES) -> None:
        self.plot, self._most_fixes = plot, most_fixes
        # Whether the moderator has asked something since the last reply.
        self.is_asked = False
        self.question = Cue("")
        # For each (cluer, clue, seat): how often the host asked to fix it, and what stands.
        self.fixes: Counter[tuple[int, int, int]] = Counter()
        self.heard: dict[tuple[int, int, int], str] = {}
        self._said: Counter[tuple[int, int, int]] = Counter()
        self._language, self._cues = language, Cues(language, plot.players)
        self.cluer = self._clue = self._take = 0
        # Whose words are being mended.
        self._mending, self._is_fixing = 0, False
        self._options: list[str] = []
        # The moderator took the wrong author, or no for yes.
        self._must_undo = False

    @property
    def is_over(self) -> bool:
        return self.question.name in ("over", "over_for_good")

    def read(self, caption: str) -> None:
        self._options = self._cues.options(caption) or self._options
        if not (cue := self._cues.cue(caption)):
            return
        if cue.is_question:
            self._take = self._take if cue == self.question else 0
            self.question, self.is_asked = cue, True
        match cue.name:
            case "choosing":
                self.cluer, self._clue, self._must_undo = self._seat(cue), 0, False
            case "sit_out":
                self._must_undo = self._seat(cue, "author") != self.plot.author(self.cluer)
            case "nobody_right" if self._right:
                self._must_undo = True
            case "nobody_right":
                self._clue += 1
            case "verdict":
                self._must_undo = False
            case "guess":
                for name, text in self._cues.guesses(caption).items():
                    self.heard[self._at(self.plot.players.index(name))] = text
            case "confirm_answer":
                self.heard[self._at(self.cluer)] = self._cues.unspelled(cue.values["text"])
            case "fix":
                self._mending, self._options = self._seat(cue), []

    def reply(self) -> list[Remark]:
        """To the last question. Asking for it again means that the last reply went unheard."""
        remarks = self._reply(self.question)
        self.is_asked, self._take = False, self._take + 1
        return remarks

    def written(self, cluer: int, clue: int, seat: int) -> str:
        """What is on this seat's slip, or on the cluer's card."""
        turn, guessers = self.plot.turns[cluer], self.plot.guessers(cluer)
        if seat == cluer:
            return turn.answer
        known = seat in guessers and clue < len(turn.clues)
        text = turn.clues[clue].guesses[guessers.index(seat)] if known else ""
        return text or self._language.say("table.a_pass")

    def is_misheard(self, at: tuple[int, int, int]) -> bool:
        return spoken_form(self.heard.get(at, "")) != spoken_form(self.written(*at))

    def _reply(self, cue: Cue) -> list[Remark]:
        cluer, clues = self.cluer, self.plot.turns[self.cluer].clues
        match cue.name:
            case "choosing":
                return [self._name(self.plot.author(cluer))]
            case "clueing" | "clueing_again" if self._must_undo:
                return [self._command("undo")]
            case "clueing" | "clueing_again" if self._clue >= len(clues):
                return [self._command("give up" if clues else "void", by=cluer)]
            case "clueing" | "clueing_again" if clues[self._clue].text and not self._take:
                return [Remark(cluer, clues[self._clue].text, "talk"), self._command("next")]
            case "give_up":
                return [self._command("yes" if self._clue >= len(clues) else "no", by=cluer)]
            case "answer" | "confirm_answer" if not self._right:
                return [self._command("undo")]
            case "call" | "call_again" | "call_otherwise" | "no_answer" | "answer":
                return [self._call_out(self._seat(cue))]
            case "verdict":
                return [self._verdict()]
            case "suggestion" | "noted_suggestion" | "slip":
                return [self._command("yes" if self._seat(cue) in self._right else "no")]
            case "odd_author" | "join" | "leave":
                return [self._command("no")]
            case "whose":
                return [self._name(self._mending)]
            case "paused":
                return [self._command("resume")]
            case "confirm" | "confirm_answer" | "checking" | "no_match":
                return [self._check(cue)]
            case "fix" | "fix_otherwise" | "option" | "no_options" | "spell" | "no_letters":
                return [self._mend(cue)]
        return [self._command("next")]

    def _verdict(self) -> Remark:
        name = "yes" if self._right else "no"
        if self._take:
            return self._command(name, by=self.cluer)
        return Remark(self.cluer, self._language.data(f"commands.replies.{name}")[0], "reply")

    def _check(self, cue: Cue) -> Remark:
        if cue.name in ("checking", "no_match"):
            named = cue.values.get("names", "")
            missed = [seat for seat in self._right if self.plot.players[seat] not in named]
            return self._fix(missed[0]) if missed else self._command("next")
        if self._take and self._is_fixing:
            return self._fix(self._mending)
        self._is_fixing = False
        seats = self.plot.guessers(self.cluer) if cue.name == "confirm" else [self.cluer]
        for seat in seats:
            at = self._at(seat)
            if self.is_misheard(at) and self.fixes[at] < self._most_fixes:
                self.fixes[at] += 1
                return self._fix(seat)
        return self._command("confirm")

    def _fix(self, seat: int) -> Remark:
        self._mending, self._is_fixing = seat, True
        return self._command("fix answer") if seat == self.cluer else self._command("fix", seat)

    def _mend(self, cue: Cue) -> Remark:
        seat = self._mending
        wanted = self.written(*self._at(seat))
        if self._take > MOST_FIXES:
            return self._command("cancel")
        if cue.name in ("spell", "no_letters"):
            return Remark(seat, self._spelled(wanted), "spelling", self._take)
        if cue.name == "fix":
            is_second = self.fixes[self._at(seat)] == 2
            return self._command("options") if is_second else self._words(seat)
        for number, option in enumerate(self._options, 1):
            if spoken_form(option) == spoken_form(wanted):
                return self._command("option", number=number)
        return self._command("spell")

    def _spelled(self, text: str) -> str:
        code = {letter: word for letter, word, *_ in self._language.data("words.spelling.code")}
        letters = spell_out(text, self._language).split(", ")
        return ", ".join(code.get(letter.lower(), letter) for letter in letters)

    def _call_out(self, seat: int) -> Remark:
        """Whoever goes unheard time and again asks to spell."""
        at = self._at(seat)
        if self._said[at] and self._said[at] % _TRIES_BEFORE_SPELLING == 0:
            self._said[at] += 1
            self.fixes[at] += 1
            self._mending = seat
            return self._command("spell")
        return self._words(seat)

    def _words(self, seat: int) -> Remark:
        at = self._at(seat)
        self._said[at] += 1
        return Remark(seat, self.written(*at), "words", self._said[at] - 1)

    def _name(self, seat: int) -> Remark:
        if self._take > 1:
            return self._command("card", seat, by=self.cluer)
        return Remark(self.cluer, self._player(seat), "reply", self._take)

    def _command(self, name: str, seat: int = 0, by: int = HOST, number: int = 0) -> Remark:
        language = self._language
        phrase = language.data("commands.phrases")[name][0].format(
            player=self._player(seat), number=language.data("commands.numbers")[number]
        )
        wake_word = language.data("commands.wake_words")[0]
        text = language.say("demo.command", wake_word=wake_word, phrase=phrase)
        # When one voice goes unheard, a neighbour tries.
        return Remark((by + self._take) % len(self.plot.players), text, "command", self._take)

    def _player(self, seat: int) -> str:
        """By name, and by seat number when that went unheard."""
        if self._take % 2 == 0:
            return self.plot.players[seat]
        number = self._language.data("commands.numbers")[seat + 1]
        return str(self._language.data("commands.seats")[0].format(number=number))

    @property
    def _right(self) -> list[int]:
        answer, seats = self.plot.turns[self.cluer].answer, self.plot.guessers(self.cluer)
        return [seat for seat in seats if equal(self.written(*self._at(seat)), answer)]

    def _at(self, seat: int) -> tuple[int, int, int]:
        return self.cluer, self._clue, seat

    def _seat(self, cue: Cue, slot: str = "name") -> int:
        return self.plot.players.index(cue.values[slot])
