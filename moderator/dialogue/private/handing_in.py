"""Handing in a text from a seat: the private questions that come first, and the read-back.

Nothing here reaches the conversation, so the room learns of no question and no second try.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from moderator.dialogue.engine.side_questions import told_apart
from moderator.dialogue.private.helper import warning
from moderator.dialogue.private.laptop_turns import View
from moderator.dialogue.understanding.proposals import offering
from moderator.games.cluesome.moves import WriteCardFor, WriteCards
from moderator.games.duplicates.target import fault
from moderator.games.duplicates.view import View as DuplicatesView
from moderator.games.moves import Move
from moderator.language import Language
from moderator.speech.events import Transcript
from moderator.words.phrases.spoken import understand, without_stops
from moderator.words.phrases.templates import fits
from moderator.words.sounds.homophones import homophones
from moderator.words.spelling.aloud import spell_out
from moderator.words.spelling.help import doubt

TextKind = Literal["clue", "equivalent", "card", "guess", "answer"]
# In the order in which they are asked.
Topic = Literal["wording", "validity"]
_MOST_ALTERNATIVES = 2


@dataclass(frozen=True)
class Choice:
    # Empty for a blank or a pass.
    text: str
    # For the screen, and for the ear.
    label: str
    said: str


@dataclass(frozen=True)
class PrivateQuestion:
    """It is answered by a choice's number, from 1, or by 0 to try again."""

    topic: Topic
    # For the screen, and for the ear.
    sentence: str
    said: str
    choices: tuple[Choice, ...]

    def aloud(self, language: Language) -> list[str]:
        numbered = (
            language.say("helper.asking.choice", number=number, choice=choice.said)
            for number, choice in enumerate(self.choices, 1)
        )
        return [self.said, *numbered, language.say("helper.asking.again")]

    def spelled(self, language: Language) -> list[str]:
        return [
            language.say("helper.asking.spelled", number=number, letters=spell_out(text, language))
            for number, text in enumerate((choice.text for choice in self.choices), 1)
            if text
        ]


def about_dictated(
    kind: TextKind, transcript: Transcript, language: Language
) -> PrivateQuestion | None:
    """None if no words were said. No view is given, so no secret can shape the choices."""
    said = [without_stops(text) for text in (transcript.text, *transcript.alternatives)]
    # A reading that has "my clue is" in it is likelier than one that has "my clueless".
    texts = _inside("carriers", said, language) or said
    if kind == "clue":
        # A clue is one word, and people say "a river".
        texts = [*_inside("articles", texts[:1], language), *texts]
    # A card is often a title, and "It's a Wonderful Life" must stay whole.
    reading = understand(texts, language, doubt="keep" if kind == "card" else "drop")
    if reading.text == "":
        return None
    passes = reading.text is None and kind == "guess"
    best = "" if passes else reading.text or texts[0]
    others = offering(
        best or texts[0], None, (*reading.alternatives, *homophones(best, language))
    ).alternatives
    shown = best or language.say("table.a_pass")
    told = told_apart(best, None, language) if best else shown
    return PrivateQuestion(
        "wording",
        language.say("helper.asking.heard", text=shown),
        language.say("helper.asking.heard", text=told),
        (
            Choice(best, shown, language.say("helper.asking.take")),
            *(_offered(text, language) for text in others[:_MOST_ALTERNATIVES]),
        ),
    )


def before_handing_in(
    kind: TextKind,
    text: str,
    view: View,
    language: Language,
    spelling_help: bool,
    answered: Topic | None = None,
) -> PrivateQuestion | None:
    """The next question, if any. `answered` is the topic on which the player chose this text."""
    if answered is None and (question := _about_wording(text, language, spelling_help)):
        return question
    if kind == "clue" and answered != "validity" and isinstance(view, DuplicatesView):
        return _about_validity(text, view, language)
    return None


def card_moves(author: int, texts: Sequence[str], holders: Sequence[int]) -> list[Move]:
    """One card for each of these holders or, with none, a whole hand."""
    if holders:
        return [WriteCardFor(author, *each) for each in zip(holders, texts, strict=True)]
    # Otherwise an author would know who holds which.
    return [WriteCards(author, tuple(random.SystemRandom().sample(texts, len(texts))))]


def read_back(kind: TextKind, texts: Sequence[str], language: Language) -> list[str]:
    """What went in, for a player who cannot see it."""
    blank = language.say("table.a_pass" if kind == "guess" else "duplicates.a_blank")
    return [language.say(f"helper.handed_in.{kind}", text=text or blank) for text in texts]


def _inside(key: str, texts: Sequence[str], language: Language) -> list[str]:
    templates = language.data(f"helper.dictated.{key}")
    found = (fit for text in texts for fit in fits(templates, text, language))
    return [without_stops(fit.slots["text"]) for fit in found]


def _about_wording(text: str, language: Language, spelling_help: bool) -> PrivateQuestion | None:
    found = doubt(text, language, misspellings=spelling_help) if text else None
    if found is None:
        return None
    keep = Choice(
        text, language.say("helper.asking.keep", text=text), language.say("helper.asking.as_typed")
    )
    question = found.question(language)
    offers = (_offered(each, language) for each in found.alternatives)
    return PrivateQuestion("wording", question, question, (*offers, keep))


def _about_validity(clue: str, view: DuplicatesView, language: Language) -> PrivateQuestion | None:
    """Asked beforehand, since the last clue in cannot be changed, and any may be the last."""
    found = view.own and fault(clue, view.own.target, view.options.clue_characters)
    if not found:
        return None
    sentence = language.paragraph(*read_back("clue", [clue], language), warning(found, language))
    anyway = language.say("helper.asking.anyway")
    return PrivateQuestion("validity", sentence, sentence, (Choice(clue, anyway, anyway),))


def _offered(text: str, language: Language) -> Choice:
    return Choice(text, text, told_apart(text, None, language))
