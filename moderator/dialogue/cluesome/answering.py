"""The cluer's part after the guesses: who got it, and what is the answer?"""

from collections.abc import Callable
from dataclasses import replace

from moderator.dialogue.cluesome.called_words import CalledWords
from moderator.dialogue.cluesome.repairs import Repairs
from moderator.dialogue.cluesome.reports import CluesomeReports
from moderator.dialogue.cluesome.verdicts import Verdict, Verdicts
from moderator.dialogue.cluesome.witnesses import likeliest_answer
from moderator.dialogue.engine.side_questions import Fixing, question, told_apart
from moderator.dialogue.engine.step import Handler, Line, Outcome, Step, does
from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words, offering, propose
from moderator.games.cluesome import moves
from moderator.games.cluesome.view import View
from moderator.games.moves import Move, Proposal
from moderator.games.text import equal
from moderator.words.phrases import talk
from moderator.words.phrases.set_phrases import framed
from moderator.words.phrases.spoken import bare, is_sentence, may_be_talk, understand
from moderator.words.phrases.templates import PAUSES, split
from moderator.words.suggestions import is_near_miss
from moderator.words.wordings import bare_words, letters

# An answer of so many letters may well be a title that begins like talk.
_TITLE_LETTERS = 9
# Longer talk, with no "it was" before it, is taken for the answer only when it is said again.
_LONGEST_BARE_WORDS = 4


class Answering:
    def __init__(self, script: CluesomeReports, view: View) -> None:
        self._script, self._view, self._language = script, view, script.language
        self._notes, self._cluer = script.notes(view), view.seating.names[view.card.cluer]
        self.verdicts = Verdicts(script.book(view), view.clue)

    def verdict_step(self, repair: Callable[[Words], Outcome]) -> Step:
        def named(command: Command) -> Outcome:
            return self._somebody(Verdict(seats=frozenset(command.seats)))

        def on_talk(words: Words) -> Outcome:
            said = words.transcript.text
            verdict = self.verdicts.read(said)
            is_reveal = verdict.seats or (verdict.no and self.verdicts.announces(verdict.rest))
            return (not is_reveal and repair(words)) or self._verdict(verdict, words)

        return Step(
            "anyone",
            "cluesome.steps.anyone",
            {"name": self._cluer},
            commands={
                "yes": lambda _: self._somebody(Verdict()),
                "no": lambda _: self._nobody(),
                "card": named,
            },
            synonyms={"had it": "card", "only": "card"},
            in_help={"card": "only"},
            replies=("yes", "no", "nobody", "somebody"),
            on_talk=on_talk,
            on_unclear=self.left_over,
            seat=self._view.cluer,
            on_silence=lambda: Line(self._script.say("no_verdict", name=self._cluer)),
        )

    def too_early(self, words: Words, awaited: int) -> Outcome:
        """The cluer speaks while a guess is awaited: a line was lost, or she could not wait."""
        view, said = self._view, words.transcript.text
        verdict = self.verdicts.read(said)
        is_announced = verdict.yes and self.verdicts.announces(verdict.rest)
        self._notes.irregular |= is_announced
        is_reveal = is_announced and self.verdicts.is_guessed(verdict.rest)
        is_no = verdict.no and not (verdict.rest or understand([said], self._language).text is None)
        # "Zero" and "wrong" are likelier to be guesses.
        is_no = is_no and (
            not said.isalpha() or not said.isascii() or said.lower() in self._plain_noes
        )
        is_verdict = is_no or (verdict.yes and (verdict.seats or is_reveal))
        if not is_verdict or talk.is_copy(said, self._language):
            return None
        self._notes.irregular = True
        unheard = [seat for seat in view.clue.uncalled if seat not in view.have_locked]
        if (is_no or len(unheard) > 1) and not self._notes.is_said_again("no" if is_no else "yes"):
            name = view.seating.names[awaited]
            return Line(self._script.say("not_yet", cluer=self._cluer, name=name))
        calls = tuple(moves.CallGuess(*view.at, s, Proposal(None, unsure=True)) for s in unheard)
        self._notes.named = verdict.seats or None
        if view.typed_card or view.setup.read_back or is_no:
            return calls
        then = self._somebody(verdict, words)
        return (*calls, then) if isinstance(then, Move) else calls

    @property
    def _plain_noes(self) -> tuple[str, ...]:
        known = self._script.book(self._view).definitions
        return (*known["no"].replies, *known["nobody"].replies)

    def after_a_miss(self, words: Words) -> Outcome:
        """The "no" may have been table talk. Clues can sound like reveals, so it must be plain."""
        verdict = self.verdicts.read(words.transcript.text)
        is_reveal = self.verdicts.announces(verdict.rest)
        is_guessed = self.verdicts.is_guessed(verdict.rest)
        told = self._understand(words) if is_reveal else None
        if verdict.yes and (verdict.seats or is_guessed or (told and self._is_like_a_guess(told))):
            return self._somebody(verdict, words)
        return self._somebody(verdict, words) if is_reveal and is_guessed else None

    def left_over(self, words: Words) -> Outcome:
        """One guess too many means that something else was taken for a guess."""
        notes, said = self._notes, words.transcript.text
        called = CalledWords(self._script.book(self._view), self._view.clue)
        proposal = None if called.is_remark(said) else propose(words, self._language)
        again = Line(self._script.asking_anyone(self._view))
        if proposal is None or is_sentence(proposal.text or "", self._language):
            # A name in it suggests that it was her reply.
            is_reply = self._view.phase != "checking" and self._script.roster(self._view).seats_in(
                said
            )
            return again if is_reply else None
        notes.irregular = True
        notes.left_over.append(proposal)
        is_asking = self._view.phase != "checking" and len(notes.left_over) == 1
        return again if is_asking else None

    def _verdict(self, verdict: Verdict, words: Words) -> Outcome:
        if verdict.somebody_got_it or self.verdicts.announces(verdict.rest):
            return self._somebody(verdict, words)
        return self._nobody() if verdict.no and not verdict.rest else None

    def _nobody(self) -> Outcome:
        view = self._view
        unsure = Repairs(self._script, view).of_the_record()
        if view.phase == "clueing":
            self._notes.named = frozenset()
            return unsure or Line(self._script.say("nobody"))
        return (*unsure, moves.GiveVerdict(*view.at, somebody_right=False))

    def _somebody(self, verdict: Verdict, words: Words | None = None) -> Outcome:
        view = self._view
        # Names from a yes that was taken back are gone with it.
        self._notes.named = (
            verdict.seats or (self._notes.named if view.phase != "clueing" else None) or None
        )
        self._notes.count = verdict.count
        proposal = self._understand(words) if words and verdict.rest else None
        is_meant = talk.is_reveal(bare(verdict.rest, self._language), self._language)
        if proposal and not (is_meant or self._is_like_a_guess(proposal)):
            proposal = None
        if view.phase != "clueing":
            yes = moves.GiveVerdict(*view.at, somebody_right=True)
            return self._proposed(proposal, words) if proposal and not view.typed_card else yes
        if view.typed_card:
            # Only the host's word may reveal a card that nobody is known to have.
            return question("cluesome.steps.reopen", moves.Reopen())
        return (moves.Reopen(), self._proposed(proposal, words)) if proposal else moves.Reopen()

    def _is_like_a_guess(self, proposal: Proposal) -> bool:
        text, guesses = proposal.text or "", (each.text for each in self._view.clue.guesses)
        language = self._language
        return any(equal(text, g) or is_near_miss(text, g, (), language) for g in guesses if g)

    def answer_step(self) -> Step:
        view = self._view
        if view.proposed is None or view.proposed.text is None:
            return Step(
                "answer",
                "cluesome.steps.answer",
                {"name": self._cluer},
                commands={
                    "spell": does(self._fixing(Proposal(None)).ask_letters()),
                    "no": does(self._after_all_nobody),
                },
                on_words=self._take,
                on_talk=self.correction,
                expects="answer",
                seat=view.card.cluer,
                on_silence=lambda: Line(self._script.say("no_card_text", name=self._cluer)),
            )

        def fix(command: Command) -> Outcome:
            if command.seat in (None, view.card.cluer):
                return self.fix(command)
            return Line(self._script.say("answer_first"))

        return Step(
            "confirm",
            "cluesome.steps.confirm_answer",
            {"text": told_apart(view.proposed.text, None, self._language)},
            commands={
                "confirm": does(moves.ConfirmAnswer(*view.at)),
                "fix answer": fix,
                "cancel": self.withdraw,
            },
            obvious="confirm",
            synonyms={"yes": "confirm", "no": "fix answer", "fix": "fix answer"},
            on_talk=self.correction,
        )

    def _take(self, words: Words) -> Outcome:
        said = words.transcript.text
        verdict = self.verdicts.read(said) if words.how == "spoken" else Verdict(rest=said)
        is_no_name = verdict.seats and not (
            verdict.yes or self._script.roster(self._view).seats_in(said)
        )
        is_nobody = said.lower() in self._script.book(self._view).definitions["nobody"].replies
        is_one_word = said.isalpha() and said.isascii() and not is_nobody
        is_guessed = not verdict.rest and self.verdicts.is_guessed(said)
        if is_no_name or is_guessed or (is_one_word and self._notes.named and not verdict.seats):
            # What only sounds like a name is likelier the answer. So is "zero", once she has named.
            verdict = Verdict(rest=said)
        self._notes.named = verdict.seats or self._notes.named
        self._notes.count = verdict.count or self._notes.count
        text = understand([verdict.rest], self._language, doubt="drop").text or ""
        is_talk = (
            words.how == "spoken" and text == verdict.rest and not self.verdicts.is_guessed(text)
        )
        is_talk = (
            is_talk
            and len(text.split()) > _LONGEST_BARE_WORDS
            and may_be_talk(text, self._language)
        )
        if said and (is_talk or not verdict.rest) and not self._notes.is_said_again(said):
            if verdict.no and not verdict.somebody_got_it:
                return self._after_all_nobody
            return Line(self._script.say("steps.answer.say", name=self._cluer))
        proposal = self._understand(words)
        return self._proposed(proposal, words) if proposal else None

    @property
    def _after_all_nobody(self) -> tuple[Move, ...]:
        """The yes was somebody else's."""
        return moves.WithdrawAnswer(*self._view.at), moves.GiveVerdict(*self._view.at, False)

    @property
    def withdraw(self) -> Handler:
        return does(question("cluesome.steps.still_secret", moves.WithdrawAnswer(*self._view.at)))

    def fix(self, command: Command) -> Outcome:
        view = self._view
        fixing = self._fixing(view.proposed or Proposal(view.card.answer))
        whole = self._whole(fixing.wrong)
        if command.text is None and whole:
            return replace(fixing.ask(), recap=self._script.say("whole_answer", text=whole))
        return fixing.begin(command)

    def correction(self, words: Words) -> Outcome:
        """ "No, I said fridge" once the answer is said back, or a reveal while none matches."""
        said, is_awaited = words.transcript.text, not self._view.card.right
        is_first = is_awaited and talk.is_reveal(self.verdicts.read(said).rest, self._language)
        if self._view.typed_card or not (is_first or talk.correction(said, self._language)):
            return None
        proposal = self._understand(replace(words, how="spoken"))
        return self._proposed(proposal) if proposal else None

    def told_again(self, words: Words) -> Outcome:
        """A plain reveal of quite another answer replaces the one that was taken."""
        verdict, answer = self.verdicts.read(words.transcript.text), self._view.card.answer or ""
        proposal = self._understand(words) if self.verdicts.announces(verdict.rest) else None
        text = (proposal and proposal.text) or answer
        if self._view.typed_card or proposal is None or not self.verdicts.is_guessed(text):
            return None
        if equal(text, answer) or is_near_miss(answer, text, (), self._language):
            return None
        self._notes.named = verdict.seats or self._notes.named
        return self._proposed(proposal)

    def _proposed(self, proposal: Proposal, words: Words | None = None) -> Move:
        """With the words of its first telling, the guesses help to choose the answer's text."""
        view, notes = self._view, self._notes
        if view.phase == "checking" and view.setup.read_back:
            return moves.CorrectAnswer(*view.at, proposal.text or "")
        notes.answer = words.transcript if words and words.transcript.sound else None
        if words and not notes.answer:
            proposal = likeliest_answer(proposal, view.clue, notes.named)
        return moves.ProposeAnswer(len(view.cards), len(view.card.clues), proposal)

    def _fixing(self, wrong: Proposal) -> Fixing:
        def understand_again(words: Words) -> Proposal | None:
            # The same words once more can only mean that all of them are the answer.
            if (whole := self._whole(wrong)) and equal(words.transcript.text, whole):
                return Proposal(words.transcript.text, wrong.heard)
            return self._understand(words)

        seat = self._view.card.cluer
        return Fixing(self._language, seat, self._cluer, wrong, understand_again, self._proposed)

    def _whole(self, proposal: Proposal) -> str | None:
        """The words before "it was" was taken off them, if they could be a title."""
        whole = self.verdicts.read(proposal.heard or "").rest
        size = len(letters(bare_words(proposal.text or "")).encode())
        is_long = size >= _TITLE_LETTERS and len(whole.split()) != 3
        return whole if is_long and whole in proposal.alternatives[:1] else None

    def _without_remark(self, text: str) -> str:
        """The star of "star, like in the sky", if that is the guess of a player whom she names."""
        inner = (each for _, each in framed("verdict.around_answer", text, self._language))
        first = next(inner, split(",", text, self._language)[0].strip(PAUSES))
        named, clue = self._notes.named or self._view.clue.guessers, self._view.clue
        is_guessed = any(equal(g.text or "", first) for g in clue.guesses if g.seat in named)
        return first if is_guessed and not text.replace(first, "").istitle() else text

    def _understand(self, words: Words) -> Proposal | None:
        language, said = self._language, words.transcript.text
        if words.how == "spoken" or words.addressed:
            is_mended = talk.correction(said, language)
            text, *alternatives = (
                each if is_mended else self.verdicts.read(each).rest or each for each in words.texts
            )
            heard = replace(words.transcript, text=text, alternatives=tuple(alternatives))
            words = replace(words, transcript=heard, how="spoken")
        proposal = propose(words, language)
        if proposal is None:
            return None
        # A cluer cannot pass or copy: "Nothing" and "Me Too" are then the answer.
        text = proposal.text or words.transcript.text
        if talk.is_copy(words.transcript.text, language):
            text = words.transcript.text
        if proposal.heard and not self.verdicts.is_guessed(text):
            # The end of 酒吧 is no tag, if somebody guessed it.
            guesses = (guess.text or "" for guess in self._view.clue.guesses)
            whole = (g for g in guesses if g.startswith(text) and words.transcript.text.endswith(g))
            text = next(whole, None) or self._without_remark(text)
        return offering(text, proposal.heard and said, proposal.alternatives, proposal.others)
