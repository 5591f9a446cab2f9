"""What the recognisers are told about the commands, with the players' names filled in."""

from collections.abc import Iterable, Iterator

from moderator.dialogue.understanding.definitions import definitions
from moderator.dialogue.understanding.roster import Roster
from moderator.games.text import written_form
from moderator.speech.events import ListenRequest
from moderator.words.phrases.nearest import Wordings


class Hints:
    def __init__(self, roster: Roster) -> None:
        language, commands = roster.language, definitions(roster.language).values()
        numbers, seat = language.data("commands.numbers"), language.data("commands.seat_numbers")[0]
        seats = [seat.format(number=n) for n in numbers[1 : len(roster.said) + 1]]
        players = [*map(written_form, roster.said), *seats]
        self._slots = {"player": players, "players": players, "number": numbers}

        before, after = (
            "|".join(language.data(f"commands.courtesies.{key}")).replace("{text}", "")
            for key in ("before", "after")
        )
        ways = "|".join(way for each in commands for way in each.phrases + each.wordings)
        self.wordings = Wordings(language, f"[{before}]({ways})[{after}]", self._slots)

        phrases = [phrase for each in commands for phrase in each.phrases]
        self.request = ListenRequest(
            language.code,
            wake_words=tuple(language.data("commands.wake_words")),
            phrases=self.filled(phrases),
            wordings=self.wordings,
            openers=tuple(t.removesuffix("{text}").strip() for t in phrases if "{text}" in t),
            names=roster.said,
            harmless=self.filled(t for each in commands if each.only_reads for t in each.phrases),
        )

    def filled(self, templates: Iterable[str]) -> tuple[str, ...]:
        """With each name or number in its slot. One that takes free text is left out."""
        return tuple(dict.fromkeys(text for each in templates for text in self._ways(each)))

    def _ways(self, template: str) -> Iterator[str]:
        for slot, ways in self._slots.items():
            if f"{{{slot}}}" in template:
                yield from (template.replace(f"{{{slot}}}", way) for way in ways)
        if "{" not in template:
            yield template
