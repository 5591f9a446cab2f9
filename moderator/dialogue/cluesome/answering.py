"""The cluer's part after the guesses: did anybody get it, and what is the answer?"""

from dataclasses import replace

from moderator.dialogue.cluesome.calling import Calling
from moderator.dialogue.cluesome.near_misses import likeliest_answer
from moderator.dialogue.cluesome.reports import CluesomeReports
from moderator.dialogue.engine.side_questions import Fixing, question, told_apart
from moderator.dialogue.engine.step import Handler, Line, Outcome, Step, does
from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words, offering, propose
from moderator.games.cluesome import moves
from moderator.games.cluesome.view import View
from moderator.games.moves import Proposal
from moderator.games.text import equal
from moderator.words.phrases import talk
from moderator.words.phrases.spoken import understand
from moderator.words.suggestions import is_near_miss
from moderator.words.wordings import bare_words, letters

# An answer of so many letters may well be a title that begins like talk.
_TITLE_LETTERS = 9


class Answering:
    def __init__(self, script: CluesomeReports, calling: Calling, view: View) -> None:
        self._script, self._calling, self._view = script, calling, view
        self._language = script.language
        self._cluer = view.seating.names[view.card.cluer]

    def verdict_step(self) -> Step:
        view = self._view
        return Step(
            "anyone",
            f"cluesome.steps.{'verdict' if view.setup.read_back else 'anyone'}",
            {"name": self._cluer},
            commands={
                "yes": does(moves.GiveVerdict(*view.at, somebody_right=True)),
                "no": does(moves.GiveVerdict(*view.at, somebody_right=False)),
            },
            synonyms={"had it": "yes", "only": "yes"},
            replies=("yes", "no", "nobody", "somebody", "had it", "only"),
            on_talk=lambda words: self._calling.correction(view, words) or self._reveal(words),
            seat=view.cluer,
            on_silence=lambda: Line(self._script.say("no_verdict", name=self._cluer)),
        )

    def answer_step(self) -> Step:
        view = self._view
        if view.proposed is None or view.proposed.text is None:
            return Step(
                "answer",
                "cluesome.steps.answer",
                {"name": self._cluer},
                commands={"spell": does(self._fixing(Proposal(None)).ask_letters())},
                on_words=self._take,
                on_talk=self._reveal,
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
        """ "No, I said fridge", once the answer has been said back."""
        if not talk.correction(words.transcript.text, self._language):
            return None
        proposal = self._understand(replace(words, how="spoken"))
        return self._proposed(proposal) if proposal else None

    def _reveal(self, words: Words) -> Outcome:
        """The answer, where it comes with the yes or instead of it. Table talk is let pass."""
        said, language, view = words.transcript.text, self._language, self._view
        rest = talk.after_yes(said, language)
        is_reveal = talk.is_reveal(rest or said, language)
        proposal = self._understand(replace(words, how="spoken")) if rest or is_reveal else None
        if proposal is None or not (text := proposal.text):
            return None
        is_guessed = any(
            guess.text and (equal(text, guess.text) or is_near_miss(text, guess.text, (), language))
            for guess in view.clue.guesses
        )
        is_announced = understand([said], language).text != said or not text.islower()
        is_name = self._script.roster(view).seats_in(text) and " " not in text
        if not (is_guessed or (is_reveal and (rest or is_announced) and not is_name)):
            return None
        if view.typed_card:
            return moves.GiveVerdict(*view.at, somebody_right=True)
        return self._proposed(self._among_guesses(proposal))

    def _take(self, words: Words) -> Outcome:
        proposal = self._understand(words)
        return self._proposed(self._among_guesses(proposal)) if proposal else None

    def _among_guesses(self, proposal: Proposal) -> Proposal:
        return likeliest_answer(proposal, self._view.clue)

    def _proposed(self, proposal: Proposal) -> Outcome:
        view = self._view
        if view.phase == "checking" and view.setup.read_back:
            return moves.CorrectAnswer(*view.at, proposal.text or "")
        return moves.ProposeAnswer(*view.at, proposal)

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
        heard, text = proposal.heard or "", proposal.text or ""
        whole = talk.after_yes(heard, self._language) or heard
        is_long = (
            len(letters(bare_words(text)).encode()) >= _TITLE_LETTERS and len(whole.split()) != 3
        )
        return whole if is_long and whole in proposal.alternatives[:1] else None

    def _understand(self, words: Words) -> Proposal | None:
        language, said = self._language, words.transcript.text
        if words.how == "spoken":
            text, *alternatives = (talk.after_yes(each, language) or each for each in words.texts)
            heard = replace(words.transcript, text=text, alternatives=tuple(alternatives))
            words = replace(words, transcript=heard)
        proposal = propose(words, language)
        if proposal is None:
            return None
        # A cluer cannot pass or copy: "Nothing" and "Me Too" are then the answer.
        text = proposal.text or words.transcript.text
        if talk.is_copy(words.transcript.text, language):
            text = words.transcript.text
        return offering(text, proposal.heard and said, proposal.alternatives, proposal.others)
