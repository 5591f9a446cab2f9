"""What a guesser who thinks aloud has settled on, and what the writers say was on their slips."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from moderator.games.text import LONGEST_TEXT, equal
from moderator.language import Language
from moderator.words.phrases.templates import PAUSES, fits, split, within
from moderator.words.word_data import space

# In words, or without spaces in characters.
_LONGEST_INTERJECTION = 2


@dataclass(frozen=True)
class Thought:
    # Empty if the words end with no guess standing.
    text: str = ""
    # A word that is only mused on waits for silence before it is asked about.
    is_offered: bool = False
    says_misheard: bool = False


class Overheard:
    def __init__(self, language: Language, known: Collection[str]) -> None:
        """`known` are the players' names and the clues on show, which people say for themselves."""
        self._language, self._known = language, known

    def says(self, kind: str, said: str) -> bool:
        return any(self._fit(f"guess.{kind}", each) is not None for each in self._clauses(said))

    def thought(self, said: str, announced: bool = False) -> Thought:
        """The last word standing. `announced` words come after "my guess is"."""
        now, denied = Thought(), False
        for clause in self._clauses(said):
            if self._fit("guess.doubts", clause) is not None:
                now, announced = Thought(), False
                continue
            if self._fit("guess.seals", clause) is not None:
                now, announced = replace(now, is_offered=bool(now.text)), not now.text
                continue
            if (rest := self._fit("guess.turns", clause)) is not None:
                now, announced, denied, clause = Thought(), True, False, rest
            elif (rest := self._fit("guess.denials", clause)) is not None:
                # "Rose, no, tulip" is a change of mind, and says nothing of the moderator's ears.
                is_claim = bool(rest) and not self.is_word(clause)
                announced, denied = (
                    announced or is_claim or bool(now.text),
                    not (now.text or announced),
                )
                now, clause = Thought(), rest
            reported = self._fit("guess.reports", clause)
            offered = reported or self._fit("guess.offers", clause)
            text = offered or self._fit("guess.musings", clause) or clause
            if not text or self._is_reaction(text):
                continue
            if within(self._data("guess.wondering"), text, self._language):
                now = Thought()
            elif offered or announced or (self.is_word(text) and not now.is_offered):
                is_offered = bool(offered) or announced or equal(text, now.text)
                now = Thought(text, is_offered, denied and not reported)
            elif not now.is_offered:
                now = Thought()
            announced = False
        return now

    def slips(self, said: str, unread: int, exclaimed: Collection[str]) -> list[str]:
        """Each slip in "two of us put music, and Bo wrote tune". Other talk gives none.

        A word that is likely to be `exclaimed`, such as the target, is no slip by itself.
        """
        told: list[str] = []
        listed: list[str] = []
        named, has_remark = 0, False
        for piece in split(self._data("slips.between")[0], said, self._language):
            piece = self._opened(piece.strip(PAUSES))
            if self._is_known(piece) or self._fit("slips.speakers", piece) is not None:
                named += 1
            elif self._fit("slips.remarks", piece) is not None:
                has_remark = True
            elif copies := self._copies(piece):
                text, count = copies
                text = text or (listed.pop() if listed else "")
                if text and self._fit("slips.unnamed", text) is None:
                    told += [text] * (count + named * (count == 1) or unread - len(told))
                named = 0
            elif self.is_word(piece) and " " not in piece:
                listed += [] if any(equal(piece, each) for each in exclaimed) else [piece]
            elif len(piece.split() if space(self._language) else piece) > _LONGEST_INTERJECTION:
                has_remark = True
        return told if has_remark else told + listed

    def _copies(self, piece: str) -> tuple[str, int] | None:
        for template, count in self._language.data("duplicates-talk.slips.copies"):
            if found := fits([template], piece, self._language):
                return found[0].slots.get("text", "").strip(PAUSES), count
        return None

    def _clauses(self, said: str) -> list[str]:
        parts = split(self._data("guess.between")[0], said[: 2 * LONGEST_TEXT], self._language)
        clauses = (each.strip(PAUSES) for each in parts)
        return [self._opened(clause) for clause in clauses if clause]

    def _opened(self, clause: str) -> str:
        while rest := self._fit("openings", clause):
            clause = rest
        return clause

    def is_word(self, text: str) -> bool:
        length = len(text.split() if space(self._language) else text.replace(" ", ""))
        (longest,) = self._language.data("duplicates-talk.longest_word")
        return 0 < length <= longest and not (self._is_known(text) or self._is_reaction(text))

    def _is_known(self, text: str) -> bool:
        return any(equal(text, each) for each in self._known)

    def _is_reaction(self, text: str) -> bool:
        return self._fit("reactions", text) is not None

    def _fit(self, key: str, text: str) -> str | None:
        """The speaker's own words in the closest template, or None if no template fits."""
        found = fits(self._data(key), text, self._language)
        return found[0].slots.get("text", "").strip(PAUSES) if found else None

    def _data(self, key: str) -> list[str]:
        templates: list[str] = self._language.data(f"duplicates-talk.{key}")
        return templates
