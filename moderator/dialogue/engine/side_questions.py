"""Side questions that both games ask: are you sure, whose, and what did you really say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from moderator.dialogue.engine.step import Back, Handler, Kind, Line, Outcome, Step, does
from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words, offering
from moderator.games.moves import Proposal
from moderator.games.refusal import require
from moderator.games.text import equal
from moderator.language import Language
from moderator.words.sounds.homophones import homophones, sound_alike
from moderator.words.spelling.aloud import spell_out, spelled


def question(
    key: str, yes: Outcome, no: Outcome = None, kind: Kind = "question", **values: object
) -> Step:
    """A yes needs the wake word. A reply that is neither yes nor no repeats the question."""
    return Step(
        kind,
        key,
        values,
        commands={"no": does(no or Back()), "yes": does(yes)},
        synonyms={"cancel": "no"} | ({} if kind == "slip" else {"confirm": "yes"}),
    )


def confirmation(key: str, then: Outcome, **values: object) -> Step:
    return Step(
        "confirm",
        key,
        values,
        commands={"confirm": does(then), "cancel": does(Back())},
        obvious="confirm",
        synonyms={"yes": "confirm", "no": "cancel"},
    )


def whose(then: Handler) -> Step:
    def named(command: Command) -> Outcome:
        require(command.seat is not None, "unknown_name")
        return then(command)

    commands = {"card": named, "cancel": does(Back())}
    step = Step("player", "table.steps.whose", commands=commands, replies=("card",))
    # A table that plays on without a reply gets the game's own question back.
    again = replace(step, key="table.steps.whose_again", on_unclear=lambda _: Back())
    return replace(step, on_unclear=lambda _: again)


def which(
    fitting: Sequence[int], names: Sequence[str], language: Language, then: Callable[[int], Outcome]
) -> Step:
    """Between players whose names sound alike, so only a number can tell."""

    def named(command: Command) -> Outcome:
        if command.name == "option" and command.number in range(1, len(fitting) + 1):
            return then(fitting[(command.number or 0) - 1])
        return then(command.seat) if command.seat is not None else Line(asked)

    seats = [language.say("table.seated", name=names[seat], number=seat + 1) for seat in fitting]
    choices = language.data("table.between_choices").join(seats)
    asked = language.say("table.steps.which.say", choices=choices)
    return Step(
        "player",
        "table.steps.which",
        {"choices": choices},
        commands={"card": named, "option": named, "cancel": does(Back())},
        replies=("card", "option"),
    )


def told_apart(text: str, other: str | None, language: Language) -> str:
    """The text, spelled as well if the ear alone cannot tell it from the other, or from any."""
    unclear = homophones(text, language) if other is None else sound_alike(text, other, language)
    return (
        language.say("table.spelled", text=text, letters=spell_out(text, language))
        if unclear
        else text
    )


@dataclass(frozen=True)
class Fixing:
    """Mends one proposal: by saying it again, picking an alternative, spelling it or typing it."""

    language: Language
    seat: int
    name: str
    wrong: Proposal
    understand: Callable[[Words], Proposal | None]
    then: Callable[[Proposal], Outcome]

    def begin(self, command: Command) -> Outcome:
        return self.ask() if command.text is None else self.take(Words.of(command))

    def ask(self) -> Step:
        options = self.wrong.alternatives
        return Step(
            "fix",
            "table.steps.fix",
            {"name": self.name},
            commands={
                "option": self._pick,
                "options": lambda _: self._read_options(),
                "spell": lambda _: self.ask_letters(),
                "cancel": does(Back()),
            },
            replies=("option",),
            on_words=self.take,
            expects="answer",
            seat=self.seat,
            on_silence=self._read_options,
            options=options,
        )

    def take(self, words: Words) -> Outcome:
        proposal, wrong = self.understand(words), self.wrong
        if proposal is None:
            return None
        if proposal.same_as is not None:
            return self.then(proposal)
        earlier = (wrong.text or "", *wrong.alternatives)
        if words.how != "spoken":
            was_offered = any(equal(proposal.text or "", each) for each in wrong.alternatives)
            return self._choose(proposal.text) if was_offered else self.then(proposal)
        alternatives = (*proposal.alternatives[:2], *earlier, *proposal.alternatives[2:])
        others = (*proposal.others, *wrong.others)
        both = offering(proposal.text, proposal.heard, alternatives, others)
        if equal(proposal.text or "", wrong.text or ""):
            # The same mistake again: a third take would not help.
            again = replace(self, wrong=both)
            recap = self.language.say("table.same_again", text=both.text or "")
            recap = self.language.paragraph(recap, again._read_options().text)
            return replace(again.ask(), key="table.steps.fix_otherwise", recap=recap)
        return self.then(both)

    def _pick(self, command: Command) -> Outcome:
        if command.number is None or not 1 <= command.number <= len(self.wrong.alternatives):
            return self._read_options()
        return self._choose(self.wrong.alternatives[command.number - 1])

    def _choose(self, text: str | None) -> Outcome:
        wrong = self.wrong
        return self.then(
            offering(text, None, (wrong.text or "", *wrong.alternatives), wrong.others)
        )

    def _read_options(self) -> Line:
        language, wrong = self.language, self.wrong
        options = [
            language.say(
                "table.option", number=n, text=told_apart(text, wrong.text or "", language)
            )
            for n, text in enumerate(wrong.alternatives, 1)
        ]
        return Line(language.paragraph(*options) or language.say("table.no_options"))

    def ask_letters(self) -> Step:
        def take(words: Words) -> Outcome:
            letters = () if words.how == "literal" else spelled(words.texts, self.language)
            if letters:
                return self.then(offering(letters[0], None, letters[1:]))
            if words.how != "spoken":
                return self.take(words)
            return Line(self.language.say("table.no_letters")) if words.transcript.text else None

        return Step(
            "spelling",
            "table.steps.spell",
            {"name": self.name},
            commands={"cancel": does(Back())},
            on_words=take,
            expects="spelling",
            seat=self.seat,
        )
