"""What a line among the calls is: somebody's guess, a remark, or two guesses in one breath."""

from dataclasses import replace

from moderator.dialogue.understanding.commands import Phrasebook
from moderator.dialogue.understanding.proposals import Words, propose
from moderator.games.cluesome.card import Clue
from moderator.games.moves import Proposal
from moderator.speech.events import Transcript
from moderator.words import word_data
from moderator.words.phrases import talk
from moderator.words.phrases.set_phrases import is_one_of
from moderator.words.phrases.spoken import bare, is_sentence, looks_like_a_title, understand
from moderator.words.phrases.templates import PAUSES, fits


class CalledWords:
    def __init__(self, book: Phrasebook, clue: Clue) -> None:
        self._book, self._roster, self._clue = book, book.roster, clue
        self._language = book.roster.language

    def is_remark(self, said: str) -> bool:
        """Where that can be told. A remark that passes for a guess is left to the witnesses."""
        language, own = self._language, self._own_words(said)
        if not own:
            return True
        text = understand([own], language, doubt="drop").text
        if text is None or looks_like_a_title(own) or talk.is_copy(own, language):
            return False
        is_aside = any(is_one_of("spoken.asides", e, language) for e in (own, text))
        is_aside = is_aside or is_one_of("spoken.denials", text, language)
        is_to_somebody = not said.startswith(own) and is_sentence(text, language)
        return is_aside or is_to_somebody or talk.is_other_talk(own, language)

    def is_no_guess(self, said: str, seat: int) -> bool:
        copied = self.copied(Words(Transcript(said)), seat)
        is_unheard = bool(copied) and not any(map(self.has_called, copied))
        is_talk = self.is_remark(said) or talk.keeps_guess(said, self._language)
        return is_unheard or is_talk or bool(talk.correction(said, self._language))

    def proposal(self, words: Words, seat: int, before: int | None) -> Proposal | None:
        """None if there is no guess in the words. `before` is whom "me too" would copy."""
        said = words.transcript.text
        heard = said if words.how == "spoken" else None
        is_copy = words.how != "literal" and talk.is_copy(said, self._language)
        copied = [before] if is_copy else self.copied(words, seat)
        if len(copied) == 1 and copied[0] is not None:
            # The words stay on offer, since a real answer can look like a copy.
            return Proposal(None, heard, (said,), same_as=copied[0])
        if is_copy:
            return Proposal(said, heard)
        if heard and (own := self._own_words(said)) and own != said:
            others = (*words.transcript.alternatives, said)
            found = propose(replace(words, transcript=Transcript(own, others)), self._language)
            return found and replace(found, heard=said)
        return propose(words, self._language)

    def copied(self, words: Words, seat: int) -> list[int]:
        """Whom "same as Bo" may mean. Those who have called aloud are the likelier."""
        names = [talk.copied_name(text, self._language) for text in words.texts]
        if words.how == "literal" or names[0] is None:
            return []
        for name in filter(None, names):
            fitting = self._roster.fitting(name, words.how == "spoken")
            if others := [each for each in fitting if each != seat]:
                return [each for each in others if self.has_called(each)] or others
        return []

    def has_called(self, seat: int) -> bool:
        guess = self._clue.guess_of(seat)
        return guess is not None and not guess.locked

    def for_another(self, said: str) -> tuple[str, int, str] | None:
        """For "Rome, and Ed's got Verona": the speaker's own words, Ed's seat, and his guess."""
        for fit in fits(word_data.get(self._language, "spoken.for_another"), said, self._language):
            fitting = self._roster.fitting(fit.slots["player"], spoken=True)
            if len(fitting) == 1 and fitting[0] in self._clue.uncalled:
                return fit.slots["text"].strip(PAUSES), fitting[0], fit.slots["other"].strip(PAUSES)
        return None

    def _own_words(self, said: str) -> str:
        """Without what is said to another player: the Star Wars of "Star Wars. Sorry, Bo"."""
        language, clauses = self._language, self._book.clauses(said)
        for place, clause in enumerate(clauses or [said.strip(PAUSES)]):
            rest = self._roster.without_names(clause)
            is_hail = is_one_of("spoken.hails", rest, language) or (clauses and not rest)
            if rest != clause and is_hail:
                before, _, after = said.partition(clause)
                return (before if place and bare(before, language) else after).strip(PAUSES)
        return said
