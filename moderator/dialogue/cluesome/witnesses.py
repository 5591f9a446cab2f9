"""Once the answer is out, the cluer's names, the transcripts and their sounds check each other.

All that comes of it is which text of the answer to propose, and whom to ask about their slip.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, zip_longest

from moderator.dialogue.cluesome.notes import Notes
from moderator.dialogue.understanding.proposals import offering
from moderator.games.cluesome.card import Card, Clue, Guess
from moderator.games.moves import Proposal
from moderator.games.text import equal, written_form
from moderator.language import Language
from moderator.speech.events import Transcript
from moderator.speech.likeness import same_but_for_endings
from moderator.words.suggestions import is_buried, is_near_miss

# A weight is a text's log chance, less that of the sound's best text. Above this one, a guess may
# be the answer whatever it was written down as. Below the other it is not, however like it looks.
_LIKELY_NATS, _UNLIKELY_NATS = -4.0, -7.0
# The cluer surely said the answer, and whoever she names only probably did.
_GUESSER_SHARE = 0.9
_MOST_TEXTS, _MOST_SOUNDS = 8, 3


def likeliest_answer(heard: Proposal, clue: Clue, named: frozenset[int] | None) -> Proposal:
    """With no sounds to weigh, a text that was heard from both sides is the best bet."""
    texts = (heard.text or "", *heard.alternatives)
    if any(equal(texts[0], guess.text or "") for guess in clue.guesses):
        return heard
    shared = [
        (place + other_place, place)
        for guess in clue.guesses
        if not named or guess.seat in named
        for other_place, other in enumerate((guess.text or "", *guess.proposal.alternatives))
        for place, text in enumerate(texts)
        if equal(text, other)
    ]
    return offering(texts[min(shared)[1]], heard.heard, texts, heard.others) if shared else heard


def weighed_answer(
    heard: Proposal,
    told: Transcript,
    named: Sequence[tuple[Proposal, Transcript]],
    language: Language,
) -> Proposal:
    """The text that best fits both the cluer's sound and those of the guessers whom she names."""
    sides = [heard, *(proposal for proposal, _ in named[:_MOST_SOUNDS])]
    ranks = zip_longest(*((each.text, *each.offered) for each in sides))
    # A whole sentence is on offer too, and would fit its own sound best.
    whole = (
        written_form(each.heard or "")
        for each in sides
        if not equal(each.heard or "", each.text or "")
    )
    found = dict.fromkeys(whole, "")
    for text in filter(None, chain.from_iterable(ranks)):
        # Whoever she names may have said "cats" for cat, so only she can tell the answer's form.
        if not _is_other_form(text, heard.text or "", language):
            found.setdefault(written_form(text), text)
    texts = list(filter(None, found.values()))[:_MOST_TEXTS]
    if not (totals := list(weigh(told, heard, texts))):
        return heard
    for proposal, transcript in named[:_MOST_SOUNDS]:
        for place, nats in enumerate(weigh(transcript, proposal, texts)):
            totals[place] += _GUESSER_SHARE * nats
    best = texts[totals.index(max(totals))]
    return offering(best, heard.heard, (heard.text or "", *heard.alternatives), heard.others)


def _is_other_form(one: str, other: str, language: Language) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return not equal(one, other) and bool(same_but_for_endings(longer, [shorter], language))


def weigh(heard: Transcript, proposal: Proposal, texts: Sequence[str]) -> Sequence[float]:
    """Each text is weighed in the sentence that carried the proposal: "I put …"."""
    found = re.search(re.escape(proposal.text or heard.text), heard.text, re.IGNORECASE)
    before, after = (heard.text[: found.start()], heard.text[found.end() :]) if found else ("", "")
    return heard.sound.weigh([before + text + after for text in texts]) if heard.sound else ()


def whom_to_ask(card: Card, notes: Notes, also: tuple[str, ...], language: Language) -> list[Guess]:
    """Those on whom the witnesses disagree. `also` is what else the answer was heard as."""
    answer, clue, named = card.answer or "", card.clues[-1], notes.named

    def is_in_doubt(guess: Guess) -> bool:
        source = None if guess.copies is None else clue.guess_of(guess.copies)
        if guess.seat in card.right:
            return named is not None and guess.seat not in named
        if source and source.correction and equal(source.proposal.text or "", answer):
            return True
        if named and guess.seat in named:
            return True
        if guess.is_unsure and guess.text is None:
            # The cluer heard this player, even if the moderator did not.
            return named is None
        weight = notes.weights.get(guess.seat)
        if named:
            # She would have named a right one, so both its text and its sound must be near.
            is_near = weight is None or weight >= _LIKELY_NATS
            return is_near and _may_be(answer, (), guess, language, None, True)
        return _may_be(answer, also, guess, language, weight, bool(card.right))

    asked = (
        guess
        for guess in clue.guesses
        if guess.seat in notes.ask_again or (not guess.checked and is_in_doubt(guess))
    )
    # A typed guess cannot have been misheard. A copy follows its source, so that comes first.
    spoken = (guess for guess in asked if not guess.locked)
    return sorted(spoken, key=lambda guess: (guess.proposal.unsure, guess.copies is not None))


def near_misses(card: Card, language: Language) -> list[Guess]:
    """In a card's record, with no other witness. A card has no answer before its reveal."""
    if not card.answer or not card.clues or card.clues[-1].ruled_out or card.ending == "given_up":
        return []
    wrong = (guess for guess in card.clues[-1].guesses if guess.seat not in card.right)
    return [each for each in wrong if _may_be(card.answer, (), each, language, None, True)]


def _may_be(
    answer: str,
    also: tuple[str, ...],
    guess: Guess,
    language: Language,
    weight: float | None,
    is_matched: bool,
) -> bool:
    """Whether a guess that is not the answer may have been, before it was misheard."""
    if guess.text is None or guess.copies is not None:
        # A copy follows the guess that it repeats. Only its own words, "Me Too", may be the answer.
        said = guess.proposal.heard or "".join(guess.proposal.alternatives[:1])
        return bool(said) and (equal(said, answer) or is_near_miss(answer, "", [said], language))
    if guess.proposal.heard and is_buried(answer, guess.text, language):
        return True
    if weight is not None and not _UNLIKELY_NATS < weight < _LIKELY_NATS:
        return weight >= _LIKELY_NATS
    return _looks_like(answer, also, guess, language, is_matched)


@lru_cache(maxsize=256)
def _looks_like(
    answer: str, also: tuple[str, ...], guess: Guess, language: Language, is_matched: bool
) -> bool:
    # Two second-best readings meet by chance too, so they count only while nobody has it.
    unlikely = () if is_matched else guess.proposal.alternatives
    texts = {written_form(text or "") for text in (guess.text, *unlikely)}
    is_shared = not texts.isdisjoint(map(written_form, also))
    return is_shared or is_near_miss(answer, guess.text or "", guess.proposal.offered, language)
