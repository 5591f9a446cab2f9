"""Once the answer is out: which text of it to propose, and which guesses deserve a second look."""

from functools import lru_cache

from moderator.dialogue.understanding.proposals import offering
from moderator.games.cluesome.card import Card, Clue, Guess
from moderator.games.moves import Proposal
from moderator.games.text import equal, written_form
from moderator.language import Language
from moderator.words.suggestions import is_buried, is_near_miss


def likeliest_answer(heard: Proposal, clue: Clue) -> Proposal:
    """The cluer says that somebody has it, so a text that was heard from both is the best bet."""
    texts = (heard.text or "", *heard.alternatives)
    if any(equal(texts[0], guess.text or "") for guess in clue.guesses):
        return heard
    shared = [
        (place + other_place, place)
        for guess in clue.guesses
        for other_place, other in enumerate((guess.text or "", *guess.proposal.alternatives))
        for place, text in enumerate(texts)
        if equal(text, other)
    ]
    return offering(texts[min(shared)[1]], heard.heard, texts, heard.others) if shared else heard


@lru_cache(maxsize=32)
def near_misses(card: Card, language: Language, also: tuple[str, ...] = ()) -> tuple[Guess, ...]:
    """Those not yet asked about. `also` is what else the answer was heard as.

    A card has no answer before its reveal, and so has none.
    """
    answer = card.answer
    if not answer or not card.clues or card.clues[-1].ruled_out or card.ending == "given_up":
        return ()
    return tuple(
        guess
        for guess in card.clues[-1].guesses
        if not guess.checked
        and not equal(guess.text or "", answer)
        and _may_be(answer, also, guess, language, is_matched=bool(card.right))
    )


def _may_be(
    answer: str, also: tuple[str, ...], guess: Guess, language: Language, is_matched: bool
) -> bool:
    if guess.text is None or guess.copies is not None:
        # A copy follows the guess that it repeats. Only its own words, "Me Too", may be the answer.
        said = guess.proposal.heard or "".join(guess.proposal.alternatives[:1])
        return bool(said) and (equal(said, answer) or is_near_miss(answer, "", [said], language))
    if guess.proposal.heard and is_buried(answer, guess.text, language):
        return True
    # Two second-best readings meet by chance too, so they count only while nobody has it.
    unlikely = () if is_matched else guess.proposal.alternatives
    texts = {written_form(text) for text in (guess.text, *unlikely)}
    is_shared = not texts.isdisjoint(map(written_form, also))
    return is_shared or is_near_miss(answer, guess.text, guess.proposal.offered, language)
