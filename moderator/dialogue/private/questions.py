"""The questions that a text draws before it is handed in, and what the player has answered.

Nothing here reaches the conversation, so the room learns of no question and no second try.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from moderator.dialogue.engine.side_questions import told_apart
from moderator.dialogue.private.seats import TextKind
from moderator.dialogue.understanding.proposals import Words, offering, propose
from moderator.language import Language
from moderator.speech.events import Transcript
from moderator.words.phrases.spoken import understand, without_stops
from moderator.words.phrases.templates import fits
from moderator.words.sounds.homophones import homophones
from moderator.words.spelling.aloud import spell_out
from moderator.words.spelling.help import doubt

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
class Question:
    """It is answered by a choice's number, from 1, or by 0 to try again."""

    topic: Topic
    # For the screen, and for the ear.
    sentence: str
    said: str
    choices: tuple[Choice, ...]

    def lines(self, language: Language, aloud: bool) -> list[str]:
        numbered = (
            language.say("helper.asking.choice", number=n, choice=it.said if aloud else it.label)
            for n, it in enumerate(self.choices, 1)
        )
        sentence = self.said if aloud else self.sentence
        return [sentence, *numbered, language.say("helper.asking.again")]

    def spelled(self, language: Language) -> list[str]:
        return [
            language.say("helper.asking.spelled", number=number, letters=spell_out(text, language))
            for number, text in enumerate((choice.text for choice in self.choices), 1)
            if text
        ]


class Questions:
    """One person's. A text that they have chosen is not asked about on that topic again."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self.open: Question | None = None
        self._chosen: set[tuple[Topic, str]] = set()

    def about_typed(
        self, text: str, spelling_help: bool, may_be_a_pass: bool = False, warning: str = ""
    ) -> Question | None:
        """The next question, if any. `warning` says why the text would not count."""
        self.open = None
        if text and ("wording", text) not in self._chosen:
            self.open = self._about_wording(text, spelling_help, may_be_a_pass)
        if warning and not self.open and ("validity", text) not in self._chosen:
            anyway = self._say("anyway")
            self.open = Question("validity", warning, warning, (Choice(text, anyway, anyway),))
        return self.open

    def about_dictated(self, kind: TextKind, transcript: Transcript) -> Question | None:
        """None if no words were said. No view is given, so no secret can shape the choices."""
        language = self._language
        said = [without_stops(text) for text in (transcript.text, *transcript.alternatives)]
        # A reading that has "my clue is" in it is likelier than one that has "my clueless".
        texts = self._inside("carriers", said) or said
        if kind == "clue":
            # A clue is one word, and people say "a river".
            texts = [*self._inside("articles", texts[:1]), *texts]
        # A card is often a title, and "It's a Wonderful Life" must stay whole.
        reading = understand(texts, language, doubt="keep" if kind == "card" else "drop")
        if reading.text == "":
            return None
        best = "" if reading.text is None and kind == "guess" else reading.text or texts[0]
        alike = (*reading.alternatives, *homophones(best, language))
        others = offering(best or texts[0], None, alike).alternatives[:_MOST_ALTERNATIVES]
        shown = best or language.say("table.a_pass")
        self.open = Question(
            "wording",
            self._say("heard", text=shown),
            self._say("heard", text=told_apart(best, None, language) if best else shown),
            (Choice(best, shown, self._say("take")), *map(self._offered, others)),
        )
        return self.open

    def about_blank(self, label: str) -> Question:
        """Where nothing was typed, and there is no button for a blank or a pass."""
        sentence = self._say("blank")
        self.open = Question("validity", sentence, sentence, (Choice("", label, label),))
        return self.open

    def choose(self, number: int) -> str | None:
        """Answers the open question. Gives the text to hand in, or None to try again."""
        question, self.open = self.open, None
        if question is None or not 1 <= number <= len(question.choices):
            return None
        text = question.choices[number - 1].text
        self._chosen.add((question.topic, text))
        return text

    def forget(self) -> None:
        self.open = None
        self._chosen.clear()

    def _about_wording(
        self, text: str, spelling_help: bool, may_be_a_pass: bool
    ) -> Question | None:
        language = self._language
        keep = Choice(text, self._say("keep", text=text), self._say("as_typed"))
        meant = propose(Words.typed(text), language) if may_be_a_pass else None
        if meant and meant.text is None:
            sentence, passing = self._say("pass", text=text), language.say("commands.pass.button")
            return Question("wording", sentence, sentence, (Choice("", passing, passing), keep))
        found = doubt(text, language, misspellings=spelling_help)
        if found is None:
            return None
        sentence, offers = found.question(language), map(self._offered, found.alternatives)
        return Question("wording", sentence, sentence, (*offers, keep))

    def _inside(self, key: str, texts: Sequence[str]) -> list[str]:
        templates = self._language.data(f"helper.dictated.{key}")
        found = (fit for text in texts for fit in fits(templates, text, self._language))
        return [without_stops(fit.slots["text"]) for fit in found]

    def _offered(self, text: str) -> Choice:
        return Choice(text, text, told_apart(text, None, self._language))

    def _say(self, key: str, /, **values: object) -> str:
        return self._language.say(f"helper.asking.{key}", **values)
