"""Random moves, legal or not, for property tests and benchmarks."""

from random import Random
from typing import Any

from moderator.games.cluesome import moves as c
from moderator.games.cluesome.view import View as CluesomeView
from moderator.games.duplicates import moves as d
from moderator.games.moves import EndGame, Join, Leave, Move, Proposal

WORDS = ["flower", "Flower ", "flour", "river", "RIVER", "two words", "piano", "keys", "", "=1+1"]
RUDE = ("shit", "wanker")

# The moves that suit each phase, and some that are seldom made.
_Choices = tuple[dict[str, list[Move]], list[Move]]


def random_move(view: Any, rng: Random) -> Move:
    """Chosen from the room's view alone. Most moves suit the phase, so that games get somewhere."""
    seat, word = rng.randrange(len(view.seating.names)), rng.choice(WORDS)
    said = Proposal(word or None, word or None, (rng.choice(WORDS[:5]),))
    make = _cluesome if isinstance(view, CluesomeView) else _duplicates
    usual, rare = make(view, rng, seat, word, said)
    rare += [Join(rng.choice(["Zed", "Yan", "Bo"])), Leave(seat)]
    # Seldom, or few games would get far.
    rare += [EndGame(after_turn=rng.random() < 0.5)] * (rng.random() < 0.2)
    everything = [move for moves in usual.values() for move in moves]
    luck = rng.random()
    return rng.choice(rare if luck < 0.06 else everything if luck < 0.12 else usual[view.phase])


def _cluesome(view: Any, rng: Random, seat: int, word: str, said: Proposal) -> _Choices:
    at = view.at
    uncalled = view.clue.uncalled if view.phase == "calling" else ()
    cards = tuple(rng.choice(WORDS[:8]) for _ in range(view.setup.hand_size))
    usual: dict[str, list[Move]] = {
        "cards": [*[c.WriteCards(seat, cards)] * 3, c.PassCards()],
        "passing": [c.BeginTurns()],
        "choosing": [c.ChooseCard(seat, insisted=rng.random() < 0.3)],
        "clueing": [c.GiveClue()]
        if view.setup.read_back
        else [c.LockGuess(*at, seat, word), c.PensDown()],
        "writing": [c.LockGuess(*at, seat, word), c.PensDown()],
        "calling": [c.CallGuess(*at, each, said) for each in uncalled]
        or [c.ConfirmGuesses(*at), c.FixGuess(*at, seat, said)],
        "verdict": [c.GiveVerdict(*at, rng.random() < 0.7)],
        "revealing": [c.ProposeAnswer(*at, said), c.ConfirmAnswer(*at), c.WithdrawAnswer(*at)],
        "checking": [c.ScoreCard(*at), c.CorrectGuess(*at, seat, word), c.KeepGuess(*at, seat)],
        "over": [c.AddLap()],
    }
    card = rng.randrange(len(view.cards) + 1)
    mending: list[Move] = [
        c.MendGuess(card, rng.randint(1, 2), seat, word),
        c.MendAnswer(card, word),
        c.MarkGuesses(card, *rng.sample([(seat,), ()], 2)),
    ]
    rare = [c.RuleOut(), c.RuleOutLast(), c.Reopen(), c.GiveUp(), c.VoidCard()]
    return usual, [*rare, c.CorrectAnswer(*at, word), *mending]


def _duplicates(view: Any, rng: Random, seat: int, word: str, said: Proposal) -> _Choices:
    dealt = view.dealt
    writer = rng.choice(view.playing.awaited or [seat]) if view.playing else seat
    clue = rng.choice(RUDE) if rng.random() < 0.1 else word
    writing = [d.WriteClue(dealt, writer, clue, rude=clue in RUDE)]
    letting = d.LetThrough(dealt, rng.choice(RUDE))
    usual: dict[str, list[Move]] = {
        "ready": [d.NextRound(), d.AddSeventhRound()],
        "writing": [*writing, d.CompareByHand(dealt), d.NoteEquivalent(dealt, seat, word)],
        "cancelling": [*writing, d.CancelByHand(dealt, rng.randrange(4))],
        "comparing": [d.ShowClues(dealt), d.StrikeClue(dealt, seat, rng.randrange(4))],
        "screening": [d.ShowClues(dealt), d.HideClue(dealt, word), letting],
        "guessing": [d.ProposeGuess(dealt, said), d.ConfirmGuess(dealt)],
        "review": [d.NextRound(), d.CorrectGuess(dealt, word), d.RecordSlips(dealt, (word,))],
        "over": [d.CorrectGuess(dealt, word), d.AddRound()],
    }
    rare = [d.MarkAbsent(dealt, seat), d.ReplaceTarget(dealt), d.KeepGuess(dealt)]
    rare += [d.WithdrawGuess(dealt), d.CorrectGuess(dealt, word, rng.randrange(4)), letting]
    return usual, [*rare, d.HideClue(dealt, word), d.ShowClues(dealt)]
