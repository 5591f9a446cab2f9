"""A table of players who talk as people do, and mend a misheard answer or score."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from moderator.demo.plot import Plot
from moderator.demo.situation import Situation
from moderator.games.text import equal
from moderator.language import Language

HOST = 0


@dataclass(frozen=True)
class Remark:
    seat: int
    text: str
    # "words" are a guess or an answer. "talk" is not meant for the moderator.
    kind: Literal["command", "reply", "words", "talk"]
    # How often this has been tried before, in vain.
    take: int = 0


class Players:
    """With `plain`, a guess is said with no words round it."""

    def __init__(self, plot: Plot, language: Language, plain: bool = False) -> None:
        self.plot, self._language, self._plain = plot, language, plain
        # How often a mishearing had to be put right.
        self.fixes = 0
        self._takes: Counter[Situation] = Counter()
        self._take = 0

    def reply(self, now: Situation) -> list[Remark]:
        """Meeting the same situation again means that the last reply came to nothing."""
        # An answer that is misheard in a new way is still the same trouble.
        same = replace(now, answer=None, right=()) if now.awaits == "fix" else now
        self._take = self._takes[same]
        self._takes[same] += 1
        if now.paused:
            return [self._command("resume")]
        remark = self.plot.turns[now.cluer].remark
        is_second = now.awaits == "guess" and now.seat == self.plot.guessers(now.cluer)[1]
        if remark and is_second and not (self._plain or self._take):
            return [Remark(self.plot.author(now.cluer), remark, "talk")]
        return self._clue(now) if now.phase == "clueing" else [self._reply(now)]

    def _clue(self, now: Situation) -> list[Remark]:
        clues = self.plot.turns[now.cluer].clues
        if now.awaits != "ready":
            return [self._command("yes" if now.awaits == "give_up" else "no")]
        if now.author != self.plot.author(now.cluer) or self._right(now):
            return [self._mend("undo")]
        if now.clues >= len(clues):
            return [self._command("give_up" if clues else "void")]
        text = "" if self._take else clues[now.clues].text
        over = self._command("next" if now.read_back else "pens_down")
        return [Remark(now.cluer, text, "talk"), over] if text else [over]

    def _reply(self, now: Situation) -> Remark:
        answer, right, seat = self.plot.turns[now.cluer].answer, self._right(now), now.seat
        names = self._language.join(map(self._name, right))
        if right and now.answer and not equal(now.answer, answer):
            is_asked = now.awaits == "fix"
            return Remark(now.cluer, answer, "words", self._take) if is_asked else self._mend("fix")
        match now.awaits:
            case "author":
                return self._said(now.cluer, "author", name=self._name(self.plot.author(now.cluer)))
            case "guess" if seat is not None:
                return self._guess(now, seat)
            case "anyone":
                key = "nobody" if not right else "yes" if self._take or now.read_back else "reveal"
                return self._said(now.cluer, key, text=answer, names=names)
            case "answer" if not right:
                return self._mend("undo")
            case "answer":
                return Remark(now.cluer, answer, "words", self._take)
            case "slip" if seat is not None:
                self.fixes += not self._take and (seat in right) != (seat in now.right)
                return self._said(seat, "yes" if seat in right else "no")
            case "who" if right:
                return self._said(now.cluer, "who", names=names)
            case "confirm" | "who":
                return self._check(now, right)
            case "question":
                return self._command("yes" if now.answer and not right else "no")
            case "player" | "fix" | "spelling":
                return self._command("cancel")
        return self._command("pens_down" if now.phase == "writing" else "next")

    def _guess(self, now: Situation, seat: int) -> Remark:
        guessers = self.plot.guessers(now.cluer)
        place, guesses = guessers.index(seat), self._guesses(now)
        text = guesses[place]
        if not text:
            return self._said(seat, "pass")
        if self._plain or self._take:
            return Remark(seat, text, "words", self._take)
        if place and text == guesses[place - 1]:
            return self._said(seat, "copy")
        ways = self._language.data("demo.says_guess")
        return Remark(seat, ways[(seat + now.clues) % len(ways)].format(text=text), "words")

    def _check(self, now: Situation, right: tuple[int, ...]) -> Remark:
        if now.phase == "calling":
            return self._command("confirm")
        if not right:
            return self._mend("cancel")
        if now.phase == "revealing" or now.right == right:
            return self._command("confirm")
        missed = [seat for seat in right if seat not in now.right]
        wrong = [seat for seat in now.right if seat not in right]
        return self._mend("too" if missed else "not", name=self._name((missed or wrong)[0]))

    def _guesses(self, now: Situation) -> tuple[str, ...]:
        clues = self.plot.turns[now.cluer].clues
        return clues[now.clues - 1].guesses if 0 < now.clues <= len(clues) else ()

    def _right(self, now: Situation) -> tuple[int, ...]:
        """Who really had the last clue right."""
        answer = self.plot.turns[now.cluer].answer
        guesses = zip(self.plot.guessers(now.cluer), self._guesses(now), strict=False)
        return tuple(seat for seat, text in guesses if equal(text, answer))

    def _said(self, seat: int, key: str, **values: str) -> Remark:
        return Remark(seat, self._language.say(f"demo.lines.{key}", **values), "reply", self._take)

    def _mend(self, key: str, **values: str) -> Remark:
        self.fixes += not self._take
        return self._command(key, **values)

    def _command(self, key: str, **values: str) -> Remark:
        language = self._language
        wake_word = language.data("commands.wake_words")[0]
        phrase = language.say(f"demo.lines.{key}", **values)
        text = language.say("demo.command", wake_word=wake_word, phrase=phrase)
        # When one voice goes unheard, a neighbour tries.
        return Remark((HOST + self._take) % len(self.plot.players), text, "command", self._take)

    def _name(self, seat: int) -> str:
        """By seat number when the name went unheard."""
        if self._take % 2 == 0:
            return self.plot.players[seat]
        number = self._language.data("commands.numbers")[seat + 1]
        return str(self._language.data("commands.seat_numbers")[0].format(number=number))
