"""What the moderator announces in duplicate-clue cancellation."""

from collections import Counter
from collections.abc import Mapping

from moderator.dialogue.engine.script import Script
from moderator.dialogue.engine.step import Handler, Line, does
from moderator.games.duplicates import moves
from moderator.games.duplicates.round import Round, Slip
from moderator.games.duplicates.view import Playing, View
from moderator.games.moves import Join, Leave, Move, Proposal
from moderator.games.text import written_form
from moderator.words.suggestions import is_buried, is_near_miss


class DuplicatesReports(Script[View]):
    game = "duplicates"
    # A word that the guesser has said, and has not yet been asked about.
    musing: Proposal | None = None
    # A guess at which a writer has groaned.
    groaned_at: Proposal | None = None

    def news(self, move: Move, before: View, after: View) -> list[Line]:
        names = after.seating.names
        match move:
            case moves.WriteClue(seat=seat) if before.playing and seat in before.playing.awaited:
                return [Line(self.say("has_written", name=names[seat]), aloud=False)]
            case moves.MarkAbsent(seat=seat):
                return [Line(self.say("absent", name=names[seat]))]
            case moves.AddSeventhRound() | moves.AddRound():
                return [Line(self.say("house.rounds", count=after.planned_rounds))]
            case moves.LetThrough(text=text) if after.phase == "review":
                return [Line(self.say("let_through", text=text))]
            case moves.CancelByHand() if before.phase == "guessing" and after.playing:
                return [Line(self.clues(after.playing))]
            case moves.RecordSlips() if before.revealed[-1].read_out is not None:
                return [Line(self.review(after))]
            case Join() if after.playing:
                return [Line(self.say("joins_next"))]
            case Leave() | moves.ReplaceTarget():
                return self._after_new_target(before, after)
            case moves.ConfirmGuess():
                played = after.revealed[-1]
                target = Line(self.say("target_was", text=played.target.word))
                return (
                    [target] if self.suggestion(played) else [target, self._result(after, played)]
                )
            case moves.CorrectGuess(round=number):
                return [self._result(after, after.revealed[(number or 0) - 1])]
            case moves.KeepGuess():
                return [self._result(after, after.revealed[-1])]
        return []

    def _after_new_target(self, before: View, after: View) -> list[Line]:
        is_shorter = after.planned_rounds < before.planned_rounds
        lines = [Line(self.say("a_round_less"))] if is_shorter else []
        if after.uncounted != before.uncounted:
            target = self.say("target_was", text=after.uncounted[-1].round.target.word)
            return [Line(target), Line(self.say("uncounted")), *lines]
        return lines or ([Line(self.say("replaced"))] if after.dealt > before.dealt else [])

    def suggestion(self, played: Round) -> str | None:
        """An answer that the guesser may really have said. Only for a revealed round."""
        guess = played.guess
        if played.correct or played.checked or guess is None or guess.text is None:
            return None
        near = (
            answer
            for answer in played.answers
            if is_near_miss(answer, guess.text, guess.offered, self.language)
            or is_buried(answer, guess.text, self.language)
        )
        # A typed guess cannot have been misheard.
        return next(near, None) if guess.heard else None

    def _result(self, view: View, played: Round) -> Line:
        outcome = "right" if played.correct else "miss" if played.answer else "passed"
        if played.by_equivalent:
            outcome = "equivalent"
        return Line(self.say(f"results.{outcome}", score=view.score, guess=played.answer))

    def clues(self, playing: Playing) -> str:
        removed = self.say("removed", count=playing.removed)
        if playing.by_hand:
            return removed
        clues = self.language.data("duplicates.between_clues").join(playing.survivors)
        left = self.say("clues", count=len(playing.survivors), clues=clues)
        return self.language.paragraph(left, removed)

    def removed_slips(self, view: View, played: Round) -> list[tuple[Slip, str]]:
        """Each removed text once, with its reason. What the host hid stays hidden."""
        slips = played.slips(view.options.clue_characters)
        removed = [slip for slip in slips if slip.removed and not played.is_unseen(slip)]
        copies = Counter(written_form(slip.text) for slip in removed)
        firsts = {written_form(slip.text): slip for slip in reversed(removed)}
        return [
            (slip, self._reason(view, slip, copies[form])) for form, slip in sorted(firsts.items())
        ]

    def _reason(self, view: View, slip: Slip, copies: int) -> str:
        # Where nobody may strike a slip, one that was read out may just have been misheard.
        unknown = slip.removed == "struck" and not view.options.table_strikes
        return self.say(f"reasons.{'by_hand' if unknown else slip.removed}", count=copies)

    def review(self, view: View) -> str:
        played = view.revealed[-1]
        removed = self.removed_slips(view, played)
        sentences = [
            self.say("was_removed", text=slip.text, reason=reason)
            if slip.text
            else self.say("blank")
            for slip, reason in removed
        ]
        notes = self.unseen_slips(view, played)
        return self.language.paragraph(*sentences, *notes, self.talking_point(view, played))

    def unseen_slips(self, view: View, played: Round) -> list[str]:
        """Accounts for each writer whose slip is neither shown nor among the removed ones."""
        away = self.names(view, sorted(played.absent))
        held = sum(map(played.is_held, played.slips(view.options.clue_characters)))
        return [
            *([self.say("were_hidden", count=len(played.hidden))] if played.hidden else []),
            *([self.say("were_held", count=held)] if held else []),
            *([self.say("were_away", count=len(played.absent), names=away)] if away else []),
        ]

    def talking_point(self, view: View, played: Round) -> str:
        removed = [slip for slip, _ in self.removed_slips(view, played)]
        for slip in removed:
            if slip.removed == "duplicate":
                return self.say("collision", text=slip.text)
        unexplained = not played.read_out or any(slip.removed == "struck" for slip in removed)
        if any(map(played.is_unseen, played.slips(view.options.clue_characters))):
            # Whether the hidden slips matched is best not talked over.
            return ""
        if played.removed_by_hand and unexplained:
            return self.say("collision_unknown")
        return self.say("example", text=played.target.collision) if played.target.collision else ""

    def house_rules(self, view: View) -> str:
        options = view.options
        return self.language.paragraph(
            self.say("house.rounds", count=view.planned_rounds),
            self.say("house.printed", code=options.printed_set) if options.printed_set else "",
            self.say("house.equivalents" if options.equivalents else "house.target_only"),
            self.say("house.strikes") if options.table_strikes else "",
            self.say("house.characters", count=options.clue_characters),
        )

    def scores(self, view: View) -> str:
        return self.say("scores", score=view.score, count=len(view.revealed))

    def totals(self, view: View) -> dict[str, int]:
        return {"team": view.score}

    def answers(self, view: View) -> Mapping[str, Handler]:
        playing, names = view.playing, view.seating.names
        last = view.revealed[-1] if view.revealed else None
        guesser, guess = (playing.guesser, playing.guess) if playing else (None, None)
        if last and not guess:
            said = self.say("guessed", name=names[last.guesser], text=self.or_pass(last.answer))
        elif guess and guesser is not None:
            said = self.say("guessed", name=names[guesser], text=self.or_pass(guess.text))
        else:
            said = self.language.say("table.no_guesses")
        clues = (
            self.clues(playing) if playing and view.phase == "guessing" else self.say("no_clues")
        )
        known = view.just_uncounted or (None if playing else last)
        lines = {
            "said": clues if playing and view.phase == "guessing" and not guess else said,
            "guesses": said,
            "the clue": clues,
            "last answer": self.say("target_was", text=known.target.word)
            if known
            else self.language.say("table.secret"),
        }
        if playing:
            turn = self.say("round", number=view.number, name=names[playing.guesser])
            if view.options.printed_set and view.phase == "writing":
                card = self.say("read_card", name=names[playing.guesser], card=playing.card_number)
                turn = self.language.paragraph(turn, card)
            lines |= {"turn": turn, "sitting out": turn}
        else:
            lines["sitting out"] = self.language.say("table.nobody_out")
            if view.number < view.planned_rounds:
                name = names[view.next_guesser]
                lines["turn"] = self.say("guesses_next", name=name, number=view.number + 1)
        return {name: does(Line(text)) for name, text in lines.items()}

    def why(self, view: View, seat: int | None) -> list[str]:
        rounds = [
            self.say(
                "ledger" if counts else "ledger_uncounted",
                number=number,
                name=view.seating.names[played.guesser],
                guess=self.or_pass(played.answer),
                target=played.target.word,
                count=int(played.correct),
            )
            for number, played, counts in view.history
            if seat in (None, played.guesser)
        ]
        return [*rounds, self.scores(view)]
