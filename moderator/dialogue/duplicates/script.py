"""The course of a game of duplicate-clue cancellation, step by step."""

from collections.abc import Mapping
from dataclasses import replace

from moderator.dialogue.duplicates.correcting import Correcting, corrections
from moderator.dialogue.duplicates.finish import DuplicatesFinish
from moderator.dialogue.duplicates.guessing import Guessing
from moderator.dialogue.duplicates.reports import DuplicatesReports
from moderator.dialogue.duplicates.review import Review
from moderator.dialogue.duplicates.seats import clue_items
from moderator.dialogue.engine.side_questions import question, whose
from moderator.dialogue.engine.step import Handler, Line, Outcome, Step, does
from moderator.dialogue.private.helper import Helper
from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words
from moderator.games.duplicates import moves
from moderator.games.duplicates.state import USUAL_ROUNDS
from moderator.games.duplicates.view import Playing, View
from moderator.games.moves import Move
from moderator.games.refusal import require
from moderator.language import Language
from moderator.speech.events import Transcript
from moderator.words.family import may_be_rude

# "Nothing" in English, and two characters in Chinese.
_ONE_WORD_BYTES = 7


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
            more = {"another round": does(moves.AddRound())} if view.spare_targets > 0 else {}
            recap = DuplicatesFinish(self, view).told()
            return Step("over", "duplicates.steps.over", commands=more, recap=recap)
        ready = self.then_next("ready", moves.NextRound())
        if len(view.seating.present) > view.planned_rounds == USUAL_ROUNDS and view.spare_targets:
            return question("duplicates.steps.seventh", moves.AddSeventhRound(), moves.NextRound())
        return ready

    def _round_step(self, view: View, playing: Playing) -> Step:
        name, dealt = view.seating.names[playing.guesser], view.dealt
        if view.phase == "guessing":
            return Guessing(self, view, playing).step()
        if view.held_clues:
            key, count = "holding_in_class" if self.in_class else "holding", len(view.held_clues)
            return self.then_next(key, moves.ShowClues(dealt), "screening", count=count)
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
        counts = self._counts(view, playing)
        step = Step(
            "removed",
            "duplicates.steps.cancelling",
            values,
            {name: counts[name] for name in ("removed", "none removed")},
            on_talk=lambda words: self._told_count(view, counts, words),
        )
        if view.phase == "cancelling":
            return replace(step, synonyms={"nobody": "none removed"}, replies=tuple(step.commands))
        writing = self.then_next("writing_on_paper", moves.CompareByHand(dealt), "paper_clues")
        commands = {**writing.commands, **step.commands}
        return replace(writing, values=values, commands=commands, recap=recap, on_talk=step.on_talk)

    def _told_count(self, view: View, counts: Mapping[str, Handler], words: Words) -> Outcome:
        """Before the question is asked, a bare "two" may as well be the card's number."""
        book = self.book(view)
        for clause in (words.transcript.text, *book.clauses(words.transcript.text)):
            told = book.reply(Transcript(clause), tuple(counts), exact=False)
            is_whole = words.addressed and clause == words.transcript.text
            if told and (is_whole or len(clause.encode()) > _ONE_WORD_BYTES):
                return counts[told.name](told)
        return None

    def _counts(self, view: View, playing: Playing) -> dict[str, Handler]:
        """Writers who have compared by themselves needn't be told to."""
        first = [moves.CompareByHand(view.dealt)] if view.phase == "writing" else []

        def removed(count: int) -> tuple[Move, ...]:
            require(count <= len(playing.awaited), "slip_count", most=len(playing.awaited))
            return (*first, moves.CancelByHand(view.dealt, count))

        return {
            "removed": lambda command: removed(command.number or 0),
            "none removed": lambda _: removed(0),
            "all removed": lambda _: removed(len(playing.awaited)),
        }

    def extras(self, view: View) -> Mapping[str, Handler]:
        extras: dict[str, Handler] = {}
        playing = view.playing
        if view.revealed and view.phase != "guessing":
            extras["fix"] = corrections(self, view)["fix"]
        if view.phase == "review" and view.number >= view.planned_rounds and view.spare_targets:
            extras["another round"] = does((moves.AddRound(), moves.NextRound()))
        if playing and view.phase in ("writing", "cancelling"):
            extras["absent"] = lambda command: self._absent(view, command)
            if view.options.printed_set and not view.options.helped:
                extras["slips"] = lambda _: self._type_slips(view)
        if playing:
            key = f"duplicates.steps.{'target_out' if view.phase == 'guessing' else 'new_target'}"
            extras["new target"] = does(question(key, moves.ReplaceTarget(view.dealt)))
        if playing and view.phase == "guessing":
            helper = self._helper
            helper.load(clue_items(playing, self.language))
            extras["clues"] = does(Line(self.clues(playing)))
            extras["next clue"] = lambda _: Line(helper.next())
            extras["spell"] = lambda _: Line(helper.spell())
        return extras

    def commands_without_buttons(self, view: View) -> Mapping[str, Handler]:
        commands = corrections(self, view) if view.revealed else {}
        commands["another round"] = does(moves.AddRound())
        if view.playing and view.options.printed_set and view.phase in ("writing", "cancelling"):
            commands |= {} if view.playing.any_typed else self._counts(view, view.playing)
        if view.phase == "review" and view.revealed[-1].removed_by_hand:
            commands["fix slips"] = does(Review(self, view).read_out())
        if view.playing and view.phase == "guessing":
            commands |= self._counts(view, view.playing) if view.playing.by_hand else {}
            guesser, earlier = view.playing.guesser, commands.get("fix")
            commands |= Guessing(self, view, view.playing).without_buttons()
            commands["fix"] = self._either_fix(guesser, commands["fix"], earlier)
        if view.held_clues and not self.in_class:
            letting = (moves.LetThrough(view.dealt, text) for text in view.held_clues)
            showing = [moves.ShowClues(view.dealt)] if view.phase == "screening" else []
            commands["let through"] = does((*letting, *showing))
        return commands

    def _either_fix(self, guesser: int, now: Handler, earlier: Handler | None) -> Handler:
        def fix(command: Command) -> Outcome:
            is_earlier = command.number or command.seat not in (None, guesser)
            return earlier(command) if earlier and is_earlier else now(command)

        return fix

    def marked_if_rude(self, move: Move) -> Move:
        if isinstance(move, moves.WriteClue):
            return replace(move, rude=may_be_rude(move.text, self.language))
        if isinstance(move, moves.RecordSlips):
            return replace(move, rude=tuple(t for t in move.texts if may_be_rude(t, self.language)))
        return move

    def never_masked(self, view: View) -> tuple[str, ...]:
        return (*view.seating.names, *view.clues_shown)

    def instead_of_undo(self, view: View, reason: str) -> Step | None:
        if reason != "target_out" or view.revealed[-1].correct:
            return None
        return Correcting(self, view, len(view.revealed)).ask(view.revealed[-1].target.word, "said")

    def forget(self) -> None:
        self.musing = None

    def _absent(self, view: View, command: Command) -> Outcome:
        if command.seat is None:
            return whose(lambda named: self._absent(view, named))
        return moves.MarkAbsent(view.dealt, command.seat)

    def _type_slips(self, view: View) -> None:
        self._typing_for = view.dealt

    def _by_hand(self, _: Command) -> None:
        self._typing_for = 0
