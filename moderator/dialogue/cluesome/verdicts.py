"""What a cluer's sentence says: whether anybody got it, who did, and the answer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from moderator.dialogue.understanding.commands import Phrasebook
from moderator.games.cluesome.card import Clue
from moderator.games.text import LONGEST_TEXT, equal, tidy
from moderator.words import word_data
from moderator.words.phrases import talk
from moderator.words.phrases.set_phrases import is_one_of
from moderator.words.phrases.small_talk import has_only_talk_words
from moderator.words.phrases.spoken import bare, is_sentence, looks_like_a_title, understand
from moderator.words.phrases.templates import PAUSES, fits, within

_MARK = re.compile(f"[{PAUSES.strip()}]")
_YES, _NO = ("yes", "somebody"), ("no", "nobody")


@dataclass(frozen=True)
class Verdict:
    yes: bool = False
    no: bool = False
    seats: frozenset[int] = frozenset()
    # The words that say none of that, and so may hold the answer.
    rest: str = ""
    # How many she says had it, or 0.
    count: int = 0

    @property
    def somebody_got_it(self) -> bool:
        return bool(self.seats) or (self.yes and not self.no)

    def plus(self, other: "Verdict") -> "Verdict":
        seats, rest = self.seats | other.seats, other.rest or self.rest
        count = other.count or self.count
        return Verdict(self.yes or other.yes, self.no or other.no, seats, rest, count)


class Verdicts:
    """Clauses that are understood are taken off both ends. What stays between is the answer."""

    def __init__(self, book: Phrasebook, clue: Clue) -> None:
        self._book, self._language, self._clue = book, book.roster.language, clue
        # A guess such as "Hello, Dolly" is never taken apart.
        texts = (guess.text.lower() for guess in clue.guesses if guess.text)
        self._guesses = [text for text in texts if book.roster.without_names(text)]

    def read(self, said: str) -> Verdict:
        found, rest = Verdict(), tidy(said[: 2 * LONGEST_TEXT]).strip(PAUSES)
        no_verdicts = [*self._language.data("questions.openings"), *self._data("others")]
        if not _MARK.search(rest) and fits(no_verdicts, rest, self._language):
            return Verdict(rest=rest)
        found, rest = self._stripped(found, rest)
        if not found.yes and within(self._data("consolations"), said, self._language):
            found = replace(found, seats=frozenset())
        # Talk that was not understood may stand before it all: "Oh my, what a round! Bo did."
        for mark in _MARK.finditer(rest):
            later = rest[mark.end() :].strip(PAUSES)
            more, others = self._stripped(Verdict(), later)
            if not self.is_guessed(rest) and ((more.yes and more.seats) or self.announces(later)):
                found, rest = found.plus(more), others
                break
        # "Sorry Bo, nobody" names nobody.
        seats = frozenset() if found.no and not found.yes else found.seats
        return replace(
            found, seats=seats.intersection(self._clue.guessers), rest=rest or found.rest
        )

    def announces(self, words: str) -> bool:
        """ "It was flour" is a reveal. "I had flour" may be one more guess."""
        words, language = bare(words, self._language), self._language
        is_reveal = is_one_of("verdict.announcements", words, language)
        return is_reveal and not is_one_of("verdict.others", words, language)

    def disputes(self, said: str, answer: str) -> bool:
        """ "I had it too", or "I said flour too" where flour is the answer."""
        return any(
            equal(fit.slots.get("text", answer).strip(PAUSES), answer)
            for clause in (said, *self._book.clauses(said))
            for fit in fits(self._data("objections"), clause, self._language)
        )

    def _data(self, key: str) -> list[str]:
        return list(word_data.get(self._language, f"verdict.{key}"))

    def _stripped(self, found: Verdict, rest: str) -> tuple[Verdict, str]:
        for split in (self._first_clauses, self._last_clause):
            while rest:
                known = ((self._clause(clause), others) for clause, others in split(rest))
                meant, others = next((each for each in known if each[0]), (None, rest))
                # The end of "it was Dr. No" is no verdict.
                is_title = split == self._last_clause and talk.is_reveal(others, self._language)
                if meant is None or (meant.no and is_title):
                    break
                found, rest = found.plus(meant), others
        return found, rest

    def is_guessed(self, words: str) -> bool:
        text = understand([words], self._language, doubt="drop").text or words
        return any(guess.text and equal(guess.text, text) for guess in self._clue.guesses)

    def _is_the_answer(self, text: str) -> bool:
        """A card may be a player's name: "it was June"."""
        return self.announces(text) and self.is_guessed(text)

    def _first_clauses(self, text: str) -> Iterator[tuple[str, str]]:
        """Up to the first pause or, since Vosk writes none, up to an "it was" or a name."""
        language, roster = self._language, self._book.roster
        end = mark.start() if (mark := _MARK.search(text)) else len(text)
        if any(
            each == text.lower() or (text.lower().startswith(each) and len(each) > end)
            for each in self._guesses
        ):
            return
        if self._is_the_answer(text[:end]):
            return
        for cut in range(1, end):
            if text[cut] == " " or not word_data.space(language):
                head, rest = text[:cut].strip(), text[cut:].strip(PAUSES)
                name = roster.split_name(rest)[0]
                opens = any(
                    is_one_of(f"verdict.{k}", rest, language) for k in ("openers", "breaks")
                )
                if not (opens or (name and rest.startswith(name))):
                    continue
                # With no pause after it, a word that only sounds like a name is none.
                is_names = not name and roster.seats_in(head) and self._clause(head)
                is_linked = roster.seats_in(head) and is_one_of("verdict.breaks", rest, language)
                has_it = within(self._data("successes"), head, language)
                if (
                    is_names
                    or is_linked
                    or (has_it and opens)
                    or self._book.means(head, (*_YES, "had it"))
                ):
                    yield head, rest
        yield text[:end], text[end:].strip(PAUSES)

    def _last_clause(self, text: str) -> Iterator[tuple[str, str]]:
        for mark in list(_MARK.finditer(text))[-1:]:
            clause = text[mark.end() :].strip()
            if not any(text.lower().endswith(e) and len(e) >= len(clause) for e in self._guesses):
                yield clause, text[: mark.start()].strip(PAUSES)

    def _clause(self, text: str) -> Verdict | None:
        book, language = self._book, self._language
        if not talk.has_words(text, language):
            return Verdict()
        if self._is_the_answer(text):
            return None
        if linked := fits(self._data("links"), text, language):
            return self._clause(linked[0].slots["text"])
        for fit in fits(self._data("counts"), text, language):
            if count := book.number(fit.slots["number"]):
                return Verdict(yes=True, count=count)
        for fit in fits(self._data("all_but"), text, language):
            if named := book.roster.each_fitting(fit.slots["players"], spoken=True):
                return Verdict(yes=True, seats=frozenset(self._clue.guessers).difference(*named))
        command = book.means(text, (*_YES, *_NO, "had it", "only", "not", "card"))
        if command and command.name == "card" and not book.roster.seats_in(text):
            # "It was tree" only sounds like a seat.
            command = None if talk.is_reveal(text, language) else command
        if command and not (command.card or command.text is not None):
            seats = () if command.name == "not" else (*command.seats, *command.fitting)
            yes = command.name in (*_YES, "had it", "only")
            return Verdict(yes, command.name in _NO, frozenset(seats))
        for fit in fits(self._data("with_answer"), text, language):
            named = book.roster.each_fitting(fit.slots["players"], spoken=True)
            if named and not has_only_talk_words(fit.slots["text"], language):
                return Verdict(seats=frozenset().union(*named), rest=fit.slots["text"])
        return self._remark(text)

    def _remark(self, text: str) -> Verdict | None:
        """ "Well done Bo" names Bo. "Bo was close" and "isn't it" say nothing."""
        language, roster = self._language, self._book.roster
        seats, rest = roster.seats_in(text), roster.without_names(text)
        is_remark = is_one_of("spoken.remarks", rest, language)
        if seats and is_one_of("spoken.hails", rest, language):
            return Verdict()
        if within(self._data("near_misses"), rest, language):
            is_to_a_player = seats or (
                is_sentence(text, language) and not talk.is_reveal(text, language)
            )
            return Verdict() if is_to_a_player else None
        has_it = within(self._data("successes"), rest, language)
        if seats and (is_remark or has_it or has_only_talk_words(rest, language)):
            return Verdict(seats=frozenset(() if self._book.is_doubtful(rest) else seats))
        if has_it and has_it.stop == len(rest) and not (seats or self._book.is_doubtful(rest)):
            # The name was not made out.
            return Verdict(yes=True)
        is_tail = " " in text and has_only_talk_words(text, language)
        is_title = looks_like_a_title(text) or talk.is_reveal(text, language)
        return Verdict() if is_remark or (is_tail and not is_title) else None
