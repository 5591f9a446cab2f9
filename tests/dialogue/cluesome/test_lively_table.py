"""A table that talks, calls without waiting for names, and has a host who confirms blindly."""

import tomllib
from collections import Counter
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from moderator.dialogue.understanding.commands import Command
from moderator.games.cluesome.state import Setup
from moderator.language import language_named
from moderator.speech.events import Heard, Transcript
from moderator.words.phrases.spoken import without_stops
from tests.support.tables import Party, scratch_store

WORDINGS = tomllib.loads(Path(__file__).with_name("lively_table.toml").read_text(encoding="utf-8"))
DISTURBANCES = ("remark", "repeat", "split", "mishearing", "lost")


class Clue:
    """The first player clues the last one's card."""

    def __init__(self, store, code, wordings, seed, disturbances):
        self.random, self.data = Random(seed), WORDINGS[code]
        self.ways, self.join = self.data[wordings], language_named(code).join
        self.players = self.data["players"][: self.random.randint(7, 9)]
        self.answer, *wrong = self.random.sample(self.data["words"], 8)
        wrong.append(self.data["near"].format(text=self.answer))
        self.slips = {
            seat: self.answer if self.random.random() < 0.15 else self.random.choice(wrong)
            for seat in range(1, len(self.players) - 1)
        }
        self.right = tuple(seat for seat, text in self.slips.items() if text == self.answer)
        self.party = Party(Setup(tuple(self.players), code), store)
        for command in (Command("next"),) * 2 + (Command("card", len(self.players) - 1),):
            self.party.conversation.command(command)
        self.party.conversation.command(Command("next"))
        self.lines = [[self.call(seat)] for seat in self.slips]
        for kind in disturbances:
            self.disturb(kind, self.random.randrange(len(self.lines)))
        self.replies = self.commands = 0

    def words(self, kind, text=""):
        names = self.join(self.players[seat] for seat in self.right)
        return without_stops(self.random.choice(self.ways[kind]).format(text=text, names=names))

    def call(self, seat):
        is_copy = self.slips[seat] == self.slips.get(seat - 1) and self.random.random() < 0.5
        return self.words("copy") if is_copy else self.words("guess", self.slips[seat])

    def disturb(self, kind, place):
        text, lines = self.slips[place + 1], self.lines[place]
        halves = text.split() if " " in text else [text[: len(text) // 2], text[len(text) // 2 :]]
        self.lines[place] = {
            "remark": [self.words("remark"), *lines],
            "repeat": self.random.choice([[self.words("repeat", text)], [text, text]]),
            "split": halves,
            "mishearing": [self.misheard(text)],
            "lost": [],
        }[kind]

    def misheard(self, text):
        """As a quite different word. In half of the cases, its sound still fits the real one."""
        weight = -1.0 if self.random.random() < 0.5 else -12.0
        sound = SimpleNamespace(weigh=lambda texts: [weight if t == text else -12.0 for t in texts])
        return Transcript(self.random.choice(self.data["misheard"]), sound=sound)

    def play(self):
        party = self.party
        for line in (line for lines in self.lines for line in lines):
            party.hear(Heard(party.ticket, line)) if isinstance(line, Transcript) else party.say(
                line
            )
        has_spoken = False
        while party.view.phase != "clueing" and not party.view.card.ending and self.replies < 12:
            kind, seat = party.awaits[0], party.conversation.step.seat
            # Somebody is still awaited. The cluer may not have noticed.
            is_cluers = kind == "anyone" or (not has_spoken and self.random.random() < 0.5)
            if kind in ("confirm", "question"):
                self.commands += 1
                party.conversation.command(Command("confirm" if kind == "confirm" else "yes"))
            else:
                self.replies += 1
                party.say(
                    self.verdict()
                    if is_cluers and kind in ("anyone", "guess")
                    else self.reply(kind, seat)
                )
            has_spoken = True
        card = party.view.card
        if not self.right:
            return party.view.phase == "clueing" and len(card.clues) == 1
        return card.ending == "scored" and card.right == self.right

    def verdict(self):
        kind = "nobody" if not self.right else "named" if self.random.random() < 0.8 else "unnamed"
        said = self.words(kind, self.answer)
        # Asking for an answer that she left out is no extra question.
        self.replies -= bool(self.right) and self.answer not in said
        return said

    def reply(self, kind, seat):
        if kind == "slip":
            return self.words("yes" if seat in self.right else "no", self.slips[seat])
        if kind == "guess":
            return self.words("guess", self.slips[seat])
        return self.words(kind, self.answer) if self.right else self.words("nobody")


def evening(code, wordings, seeds):
    counts, wrong = Counter(), {}
    with scratch_store() as store:
        for seed in seeds:
            kinds = [DISTURBANCES[seed % 5], *[DISTURBANCES[seed // 5 % 5]] * (seed % 7 == 0)]
            clue = Clue(store, code, wordings, seed, kinds)
            if not clue.play():
                wrong[seed] = clue.party.log
            counts.update(clues=1, extra=max(0, clue.replies - 1) + max(0, clue.commands - 1))
            clue.party.table.close()
    return wrong, counts["extra"] / counts["clues"]


def test_disturbed_clues_score_rightly_with_few_questions():
    """Every clue here has one disturbance, and every seventh has two."""
    tables = [(code, wordings) for code in WORDINGS for wordings in ("seen", "unseen")]
    played = [evening(*table, range(50 * n, 50 * n + 50)) for n, table in enumerate(tables)]
    wrong = {seed: log for logs, _ in played for seed, log in logs.items()}
    assert len(wrong) <= 2, wrong
    assert max(questions for _, questions in played) <= 1.5


@pytest.mark.parametrize("code", WORDINGS)
def test_an_undisturbed_clue_takes_one_confirmation_at_most(code):
    with scratch_store() as store:
        for seed in range(20):
            clue = Clue(store, code, "seen", seed, ())
            assert clue.play() and clue.commands == bool(clue.right)
            near = clue.data["near"].format(text=clue.answer)
            assert clue.replies == 1 or near in clue.slips.values(), clue.party.log
