"""The end of any game: asking for it, the verdict, highlights, and the players' records."""

from functools import cached_property
from typing import Generic

from moderator.dialogue.engine.script import Script, View
from moderator.dialogue.engine.side_questions import question
from moderator.dialogue.engine.step import Back, Handler, Line, Outcome, Step, does
from moderator.dialogue.understanding.commands import Command
from moderator.games.catalogue import GamePart
from moderator.games.moves import EndGame
from moderator.speech.cues import Cue
from moderator.table.memory import Memory

_MOST_HIGHLIGHTS = 3
_MOST_STANDINGS = 3


class Finish(GamePart, Generic[View]):
    def __init__(self, script: Script[View], view: View) -> None:
        self._script, self._view, self._language = script, view, script.language

    def verdict(self) -> str:
        return self._script.scores(self._view)

    def highlights(self) -> list[str]:
        """True things from the record, the best first."""
        return []

    def is_unconfirmed(self) -> bool:
        """Whether points are on show that ending the game at once would drop."""
        return False

    def cue(self, before: View) -> Cue | None:
        """The sound for what has just been announced."""
        return "end" if self._view.phase == "over" != before.phase else None

    def news_of_record(self) -> str:
        """What this game has added to the players' earlier ones."""
        winners = [each for each in self.memory.standings if each.name in self.memory.now.leaders]
        if len(winners) != 1 or not self.memory.others:
            return ""
        return self._language.say("finish.win", count=winners[0].wins, games=winners[0].games)

    def records(self) -> str:
        standings = [each for each in self.memory.standings if each.wins][:_MOST_STANDINGS]
        say = self._language.say
        return self._language.paragraph(
            say("finish.together", count=len(self.memory.games)),
            *(say("finish.wins", name=each.name, count=each.wins) for each in standings),
        )

    @cached_property
    def memory(self) -> Memory:
        return self._script.recall(self._view)

    def told(self) -> str:
        """The verdict, and as many highlights as there is time for."""
        if not self._view.progress.done:
            return self._language.say("finish.unplayed")
        sentences = [self.verdict(), self.news_of_record(), *self.highlights()[:_MOST_HIGHLIGHTS]]
        longest = self._language.data("finish.most_characters")
        while len(sentences) > 3 and len("".join(sentences)) > longest:
            # The record gives way before the second highlight does.
            del sentences[1 if len(sentences) == 4 and sentences[1] else -1]
        return self._language.paragraph(*sentences)

    def commands(self) -> dict[str, Handler]:
        good_night = Line(self._language.say("finish.good_night"))
        last_turn = EndGame(after_turn=True)
        commands = {"highlights": self._highlights, "records": self._records}
        if self._view.phase == "over":
            return {**commands, "good night": does(good_night)}
        is_unconfirmed = self.is_unconfirmed()
        # Whoever says "confirm" to a result on show wants it to count.
        confirming = "last turn" if is_unconfirmed else "yes"
        ending = Step(
            "question",
            f"finish.steps.{'end_unconfirmed' if is_unconfirmed else 'end'}",
            commands={"yes": does(EndGame()), "last turn": does(last_turn), "no": does(Back())},
            synonyms={"cancel": "no", "confirm": confirming, "end game": "yes"},
        )
        leaving = question("finish.steps.good_night", EndGame())
        return {
            **commands,
            "end game": does(ending),
            "last turn": does(last_turn),
            "good night": does(ending if is_unconfirmed else leaving),
        }

    def _highlights(self, _: Command) -> Outcome:
        told = self._language.paragraph(*self.highlights())
        return Line(told or self._language.say("finish.no_highlights"))

    def _records(self, _: Command) -> Outcome:
        """With the verdict, since "is that a good score?" asks for both."""
        progress = self._view.progress
        verdict = self.verdict() if progress.finished and progress.done else ""
        return Line(self._language.paragraph(verdict, self.records()))

    def _say(self, key: str, /, **values: object) -> str:
        return self._language.say(f"finish.{self._script.game}.{key}", **values)
