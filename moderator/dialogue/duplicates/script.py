"""The course of a game of duplicate-clue cancellation, step by step."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from moderator.dialogue.duplicates.reports import DuplicatesReports
from moderator.dialogue.duplicates.review import Review
from moderator.dialogue.duplicates.seats import clue_items
from moderator.dialogue.engine.side_questions import Fixing, question, told_apart, whose
from moderator.dialogue.engine.step import Back, Handler, Line, Outcome, Step, does
from moderator.dialogue.private.helper import Helper
from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words, propose
from moderator.games.duplicates import moves
from moderator.games.duplicates.state import USUAL_ROUNDS
from moderator.games.duplicates.view import Playing, View
from moderator.games.moves import Proposal
from moderator.games.refusal import require
from moderator.language import Language
from moderator.speech.events import Transcript
from moderator.words.phrases import talk


class DuplicatesScript(DuplicatesReports):
    def __init__(self, language: Language, say_as: Mapping[str, str] | None = None) -> None:
        super().__init__(language, say_as)
        self._helper = Helper(language)
        # The target whose paper slips the writers have asked to type in.
        self._typing_for = 0

    def moment(self, view: View) -> str:
        return f"{view.dealt}.{view.phase}"

    def step(self, view: View, decoding: frozenset[int]) -> Step:
        if view.playing:
            return self._round_step(view, view.playing)
        if view.phase == "review":
            return Review(self, view).step()
        if view.phase == "over":
            recap = self.say("final", score=view.score, count=len(view.revealed))
            return Step("over", "duplicates.steps.over", recap=recap)
        ready = self.then_next("ready", moves.NextRound())
        if len(view.seating.present) > view.planned_rounds == USUAL_ROUNDS and view.spare_targets:
            return question("duplicates.steps.seventh", moves.AddSeventhRound(), moves.NextRound())
        return ready

    def _round_step(self, view: View, playing: Playing) -> Step:
        name, dealt = view.seating.names[playing.guesser], view.dealt
        if view.phase == "guessing":
            return self._guessing(view, playing)
        if view.phase in ("comparing", "screening"):
            return self.then_next(view.phase, moves.ShowClues(dealt), view.phase, name=name)
        recap = self.say("round", number=view.number, name=name)
        values = {"name": name, "card": playing.card_number}
        if not view.options.printed_set:
            return Step("clues", "duplicates.steps.writing", values, recap=recap)
        if view.phase == "writing":
            recap = self.language.paragraph(recap, self.say("read_card", **values))
        if view.options.helped or playing.any_typed or self._typing_for == dealt:
            told = self._typing_for == dealt or (playing.any_typed and not view.options.helped)
            step = Step(
                "typed_slips", "duplicates.steps.typing", values, recap="" if told else recap
            )
            if view.options.helped or playing.any_typed:
                return step
            return replace(step, commands={"cancel": self._by_hand}, synonyms={"undo": "cancel"})
        if view.phase == "writing":
            comparing = moves.CompareByHand(dealt)
            step = self.then_next("writing_on_paper", comparing, "paper_clues", **values)
            return replace(step, recap=recap)
        return Step(
            "removed",
            "duplicates.steps.cancelling",
            values,
            commands={
                "removed": lambda command: moves.CancelByHand(dealt, command.number or 0),
                "none removed": does(moves.CancelByHand(dealt, 0)),
            },
            synonyms={"nobody": "none removed"},
            replies=("removed", "none removed"),
        )

    def _guessing(self, view: View, playing: Playing) -> Step:
        name = view.seating.names[playing.guesser]

        def understand(words: Words) -> Proposal | None:
            return propose(words, self.language)

        def take(words: Words) -> Outcome:
            proposal = understand(words)
            return moves.ProposeGuess(view.dealt, proposal) if proposal else None

        def guess(command: Command) -> Outcome:
            if command.text:
                return take(Words.of(command))
            back = {"cancel": does(Back())}
            return Step(
                "guess",
                "duplicates.steps.go_on",
                commands=back,
                on_words=take,
                expects="answer",
                seat=playing.guesser,
            )

        def overhear(words: Words) -> Outcome:
            """A guesser thinks aloud, so a bare word is no guess. "I think it's a bridge" is."""
            said = words.transcript.text
            return take(words) if talk.is_wrapped(said, self.language) else None

        def passes(command: Command) -> Outcome:
            require(command.seat in (None, playing.guesser), "not_now")
            return moves.ProposeGuess(view.dealt, Proposal(None))

        commands = {"guess": guess, "pass": passes}
        if playing.guess is None:
            return Step(
                "guess",
                f"duplicates.steps.{'guessing_on_paper' if playing.by_hand else 'guessing'}",
                {"name": name},
                commands,
                recap=self.clues(playing),
                on_words=take,
                on_talk=overhear,
                replies=("pass",),
                seat=playing.guesser,
            )
        fixing = Fixing(
            self.language,
            playing.guesser,
            name,
            playing.guess,
            understand,
            lambda new: moves.ProposeGuess(view.dealt, new),
        )

        def fix(command: Command) -> Outcome:
            """There is one guess to fix, so no name is needed, and only the guesser's is one."""
            if command.whole and command.seat != playing.guesser and command.text is not None:
                heard = command.transcript and Transcript(command.whole)
                command = replace(command, text=command.whole, transcript=heard)
            return fixing.begin(command)

        text = playing.guess.text
        return Step(
            "confirm",
            f"duplicates.steps.{'confirm' if text else 'confirm_pass'}",
            {"name": name, "text": told_apart(text, None, self.language) if text else ""},
            {"confirm": does(moves.ConfirmGuess(view.dealt)), "fix": fix, **commands},
            obvious="confirm",
            synonyms={"yes": "confirm", "no": "fix"},
            on_talk=lambda words: self._correction(words, take),
            seat=playing.guesser,
        )

    def _correction(self, words: Words, take: Callable[[Words], Outcome]) -> Outcome:
        return take(words) if talk.correction(words.transcript.text, self.language) else None

    def extras(self, view: View) -> Mapping[str, Handler]:
        extras: dict[str, Handler] = {}
        playing = view.playing
        if view.revealed and view.phase in ("review", "writing", "over"):
            extras["fix"] = Review(self, view).fix
        if playing and view.phase in ("writing", "cancelling"):
            extras["absent"] = lambda command: self._absent(view, command)
            if view.options.printed_set and not view.options.helped:
                extras["slips"] = lambda _: self._type_slips(view)
        if (
            playing
            and view.phase == "writing"
            and self.step(view, frozenset()).kind == "paper_clues"
        ):
            # Writers who have compared by themselves needn't be told to.
            by_hand = moves.CompareByHand(view.dealt)
            extras["removed"] = lambda c: (by_hand, moves.CancelByHand(view.dealt, c.number or 0))
            extras["none removed"] = does((by_hand, moves.CancelByHand(view.dealt, 0)))
        if playing and view.phase != "guessing":
            replacing = moves.ReplaceTarget(view.dealt)
            extras["new target"] = does(question("duplicates.steps.new_target", replacing))
        if playing and view.phase == "guessing":
            helper = self._helper
            helper.load(clue_items(playing, self.language))
            extras["clues"] = does(Line(self.clues(playing)))
            extras["next clue"] = lambda _: Line(helper.next())
            extras["spell"] = lambda _: Line(helper.spell())
        return extras

    def _absent(self, view: View, command: Command) -> Outcome:
        if command.seat is None:
            return whose(lambda named: self._absent(view, named))
        return moves.MarkAbsent(view.dealt, command.seat)

    def _type_slips(self, view: View) -> None:
        self._typing_for = view.dealt

    def _by_hand(self, _: Command) -> None:
        self._typing_for = 0
