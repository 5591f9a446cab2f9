"""The private side of duplicate clues: the target, the slips, and the guesser's one guess."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from moderator.dialogue.private.helper import Item
from moderator.dialogue.private.seats import Act, Field, Form, Holders, Seats, Texts
from moderator.games.duplicates import moves
from moderator.games.duplicates.round import Slip
from moderator.games.duplicates.target import fault
from moderator.games.duplicates.view import Own, Playing, View
from moderator.games.moves import Move, Proposal
from moderator.language import Language


def clue_items(playing: Playing, language: Language) -> list[Item]:
    """The clues that are left, which the whole room may hear."""
    total, read = len(playing.survivors), "duplicates-seat.read"
    clues = [
        (language.say(f"{read}.clue", number=number, total=total, text=text), text)
        for number, text in enumerate(playing.survivors, 1)
    ] or [(language.say(f"{read}.{'on_paper' if playing.by_hand else 'no_clues'}"), "")]
    removed = language.say("duplicates.removed", count=playing.removed), ""
    return [Item(sentence, word, is_secret=False) for sentence, word in (*clues, removed)]


class DuplicatesSeats(Seats[View]):
    uncaptioned_roles = ("clue", "look_away", "guessed")

    def role(self, seat: int) -> str:
        phase, playing = self.view.phase, self.view.playing
        if playing is None:
            return ""
        if seat == playing.guesser:
            if phase != "guessing":
                return "look_away"
            return "guessed" if playing.guess else "guessing"
        if seat not in playing.writers:
            return "" if phase == "guessing" else "late"
        if phase in ("writing", "cancelling"):
            return "clue" if seat in (*playing.awaited, *playing.absent) else "clue_in"
        return "comparing" if phase == "comparing" else ""

    def forms(self, seat: int) -> Sequence[Form]:
        own, playing, role = self.view.own, self.view.playing, self.role(seat)
        if playing and role in ("guessing", "guessed"):
            return [self._guess(playing)]
        if playing and own and role in ("clue", "clue_in"):
            return [self._clue(own, playing), *([self._note(own)] if own.may_note else [])]
        return []

    def presses(self, seat: int) -> Mapping[str, Act]:
        view = self.view
        slips = view.own.comparison if view.own and view.options.table_strikes else ()
        return {
            f"{name}:{slip.writer}": moves.StrikeClue(view.dealt, seat, slip.writer or 0, struck)
            for slip in slips
            for name, struck in (("strike", True), ("keep", False))
        }

    def secret(self) -> Sequence[str]:
        return [self.view.own.target, *self.view.own.equivalents] if self.view.own else []

    def items(self) -> Sequence[Item]:
        view, own = self.view, self.view.own
        if view.playing and view.phase == "guessing":
            return clue_items(view.playing, self.language)
        if own is None or view.phase not in ("writing", "cancelling", "comparing"):
            return []
        items = [Item(self.say("read.target", text=own.target), own.target)]
        items += [self.handed_in("equivalent", it) for it in own.equivalents]
        items += [self._slip(number, slip) for number, slip in enumerate(own.comparison, 1)]
        if own.clue is not None and not own.comparison:
            clue = self.handed_in("clue", own.clue).sentence
            items.append(Item(self.language.paragraph(clue, self._warning(own.clue)), own.clue))
        return items

    def recap(self, script: Any, seat: int) -> Sequence[str]:
        """Every round in a line, after the slips of the last, which only the pages show."""
        view, slips = self.view, []
        for _, played, _ in view.history[-1:]:
            left = [it.text for it in played.slips(view.options.clue_characters) if not it.removed]
            slips += [self.say("read.were_left", clues=self.language.join(left))] if left else []
            removed = [] if view.awaits_host(played) else script.removed_slips(view, played)
            for slip, reason in removed:
                text = self.or_blank(slip.text)
                slips.append(self.say("read.was_removed", text=text, reason=reason))
        return [*slips, *script.why(view, None)]

    def holders(self) -> Holders:
        view, playing, read_to = self.view, self.view.playing, self.read_to
        if playing is None:
            return Holders()
        if self.step.kind == "clues":
            return Holders(playing.awaited, playing.writers, "next")
        if self.step.kind == "typed_slips":
            # Whoever is read to needs the target before the others' slips are typed.
            due = sorted(playing.awaited, key=lambda seat: seat not in read_to)
            return Holders(due, playing.writers, "slips")
        if view.phase == "comparing":
            # Those who read look together, and then the rest listen.
            due = [seat for seat in playing.writers if seat not in playing.absent]
            due.sort(key=read_to.__contains__)
            return Holders(due, playing.writers, "comparison", together=True)
        if view.phase != "guessing" or playing.guesser not in read_to:
            return Holders()
        return Holders([] if playing.guess else [playing.guesser], [playing.guesser], "next")

    def held(self) -> Mapping[str, Sequence[Move]]:
        view = self.view
        is_last = view.phase == "screening" and len(view.held_clues) == 1
        then = [moves.ShowClues(view.dealt)] if is_last and not view.options.host_screens else []
        return {text: [moves.LetThrough(view.dealt, text), *then] for text in view.held_clues}

    def _slip(self, number: int, slip: Slip) -> Item:
        sentence = self.say(
            "read.slip_removed" if slip.removed else "read.slip_stays",
            name=self.name(slip.writer or 0),
            text=self.or_blank(slip.text),
            reason=slip.removed and self._reason(slip.removed),
        )
        if self.view.options.table_strikes:
            sentence = self.say("read.numbered", number=number, sentence=sentence)
        press = "keep" if slip.removed == "struck" else "strike"
        return Item(sentence, slip.text, f"{press}:{slip.writer}")

    def _warning(self, clue: str) -> str:
        """Tells a writer, and only them, that a clue is invalid. Never that it is a duplicate."""
        own = self.view.own
        found = own and fault(clue, own.target, self.view.options.clue_characters)
        return self.say("read.invalid", reason=self._reason(found)) if found else ""

    def _reason(self, removed: str) -> str:
        return self.language.say(f"duplicates.reasons.{removed}", count=0)

    def _clue(self, own: Own, playing: Playing) -> Form:
        """With paper cards, a writer who reads may copy in the others' slips too."""
        view, say, is_in = self.view, self.say, self.role(own.seat) == "clue_in"
        copies = view.options.printed_set and own.seat not in self.read_to
        type_their_own = (own.seat, *self.phones, *self.read_to)
        others = [seat for seat in playing.awaited if copies and seat not in type_their_own]

        def acts(texts: Texts) -> list[Act]:
            slips = zip((own.seat, *others), texts, strict=True)
            return [moves.WriteClue(view.dealt, s, text) for s, text in slips if text is not None]

        fields = [Field("text", say("clue"), own.clue or "", "" if is_in else say("blank"))]
        for seat in others:
            label, blank = (say(key, name=self.name(seat)) for key in ("slip", "slip_blank"))
            fields.append(Field(f"slip_{seat}", label, blank=blank, is_own=False))
        button = say("send_slips" if others else "change_clue" if is_in else "send_clue")
        form = Form("clue", "clue", str(view.dealt), fields, button, acts, is_in and not others)
        return replace(form, takes_focus=False, warning=self._warning)

    def _note(self, own: Own) -> Form:
        def acts(texts: Texts) -> list[Act]:
            return [moves.NoteEquivalent(self.view.dealt, own.seat, texts[0] or "")]

        fields, button = [Field("text", self.say("equivalent"))], self.language.say("host.save")
        form = Form("note", "equivalent", str(self.view.dealt), fields, button, acts)
        return replace(form, is_extra=True, heading=self.say("note"))

    def _guess(self, playing: Playing) -> Form:
        dealt, earlier = self.view.dealt, playing.guess

        def acts(texts: Texts) -> list[Act]:
            return [moves.ProposeGuess(dealt, Proposal(texts[0] or None))]

        fields = [self.guess_field(earlier.text if earlier else None)]
        button = self.language.say("seat.change_guess") if earlier else self.say("send_guess")
        form = Form("guess", "guess", str(dealt), fields, button, acts, bool(earlier))
        return replace(form, is_public=True, takes_focus=False)
