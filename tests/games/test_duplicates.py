import pytest

from moderator.games.duplicates import moves as m
from moderator.games.duplicates.rules import apply
from moderator.games.duplicates.state import start
from moderator.games.duplicates.target import fault
from moderator.games.duplicates.view import view
from moderator.games.moves import Join, Leave, Proposal
from moderator.games.refusal import Refusal
from tests.support.tables import ANN, BO, CY, DI, ED, duplicates_setup


def play(state, *moves):
    for move in moves:
        state = apply(state, move)
    return state


def dealt(**options):
    return apply(start(duplicates_setup(**options)), m.NextRound())


def written(state, *clues):
    writers = zip(state.round.awaited, clues, strict=False)
    return play(state, *(m.WriteClue(state.dealt, seat, clue) for seat, clue in writers))


def guessed(state, guess):
    at = state.dealt
    state = apply(written(state, *"wxyz"), m.ShowClues(at))
    return play(state, m.ProposeGuess(at, Proposal(guess)), m.ConfirmGuess(at))


@pytest.mark.parametrize(
    ("clue", "target", "limit", "found"),
    [
        (" ", "bridge", 0, "empty"),
        ("BRIDGE", "bridge", 0, "is_target"),
        ("drawbridge", "bridge", 0, "contains_target"),
        ("party", "art", 0, "contains_target"),
        ("大桥", "桥", 6, "contains_target"),
        ("golden gate", "bridge", 0, "several_words"),
        ("road,river", "bridge", 0, "several_words"),
        ("河\u3000流", "桥", 6, "several_words"),
        ("一二三四五六七", "桥", 6, "too_long"),
        ("一二三四五六", "桥", 6, None),
        ("light", "lighthouse", 0, None),
        ("jack-o'-lantern", "pumpkin", 0, None),
        ("1,000", "thousand", 0, None),
    ],
)
def test_invalid_clues(clue, target, limit, found):
    assert fault(clue, target, limit) == found


def test_every_copy_is_cancelled_and_the_guesser_learns_only_how_many():
    state = apply(written(dealt(), "petal", "Petal ", "stem", "bee"), m.ShowClues(1))
    seen = view(state, ANN)
    assert (seen.playing.survivors, seen.playing.removed) == (("bee", "stem"), 2)
    assert "petal" not in repr(seen).lower()
    assert "flower" not in repr(seen)


def test_equal_invalid_clues_are_invalid_and_not_cancelled():
    state = written(dealt(), "sunflower", "sunflower", "", "")
    reasons = [slip.removed for slip in view(state, BO).own.comparison]
    assert reasons == ["contains_target", "contains_target", "empty", "empty"]


def test_a_clue_may_change_until_all_are_in_and_nobody_is_warned_of_a_duplicate():
    state = written(dealt(), "petal", "petal", "wildflower")
    assert view(state, CY).own.fault is None
    assert view(state, CY).own.comparison == ()
    assert view(state, DI).own.fault == "contains_target"
    state = play(state, m.WriteClue(1, DI, "rose"), m.WriteClue(1, ED, "bee"))
    with pytest.raises(Refusal, match="too_late"):
        apply(state, m.WriteClue(1, CY, "stem"))


@pytest.mark.parametrize(
    ("guess", "equivalents", "score"),
    [
        (" Flower", False, 1),
        ("flowers", False, 0),
        ("a wild flower", True, 0),
        (None, False, 0),
        ("blossom", False, 0),
        ("blossom", True, 1),
    ],
)
def test_only_the_target_or_an_agreed_equivalent_scores(guess, equivalents, score):
    assert view(guessed(dealt(equivalents=equivalents), guess), None).score == score


def test_an_equivalent_is_noted_before_any_clue_or_not_at_all():
    state = dealt(equivalents=True)
    assert view(guessed(apply(state, m.NoteEquivalent(1, BO, "bloom")), "bloom"), None).score == 1
    with pytest.raises(Refusal, match="too_late_to_note"):
        apply(written(state, "petal"), m.NoteEquivalent(1, CY, "bloom"))


def test_the_guesser_rotates_for_six_rounds():
    state, guessers = dealt(), []
    while state.phase != "over":
        guessers.append(state.round.guesser)
        state = apply(guessed(state, None), m.NextRound())
    assert guessers == [ANN, BO, CY, DI, ED, ANN]


def test_an_absent_writer_is_not_an_empty_slip():
    state = play(written(dealt(), "a", "b", "c"), m.MarkAbsent(1, ED), m.ShowClues(1))
    assert view(state, None).playing.removed == 0


def test_a_target_is_replaced_at_no_cost_until_the_clues_are_shown():
    compared = written(dealt(), *"wxyz")
    state = apply(compared, m.ReplaceTarget(1))
    assert (view(state, None).number, state.round.target.word) == (1, "piano")
    with pytest.raises(Refusal, match="too_late"):
        apply(state, m.WriteClue(1, BO, "petal"))
    out = view(play(compared, m.ShowClues(1), m.ReplaceTarget(1)), None)
    assert (out.number, out.playing.guesser, out.revealed) == (1, 0, ())
    assert out.just_uncounted.target.word == "flower"


def test_writers_strike_slips_only_when_the_option_is_on():
    strike = m.StrikeClue(1, BO, CY)
    state = play(written(dealt(table_strikes=True), *"wxyz"), strike, m.ShowClues(1))
    assert view(state, None).playing.survivors == ("w", "y", "z")
    with pytest.raises(Refusal, match="no_strikes"):
        apply(written(dealt(), *"wxyz"), strike)


def test_hiding_cannot_be_used_to_ask_what_was_removed():
    state = apply(written(dealt(host_screens=True), "a", "a", "b", "c"), m.ShowClues(1))
    for text in ("a", "never written"):
        with pytest.raises(Refusal, match="no_such_clue"):
            apply(state, m.HideClue(1, text))
    assert view(apply(state, m.HideClue(1, "b")), None).playing.survivors == ("c",)


def test_a_writer_never_takes_over_a_target_from_a_guesser_who_left():
    state = apply(dealt(), Leave(ANN))
    assert (state.round.guesser, state.round.target.word) == (BO, "piano")


def test_a_latecomer_learns_no_target_until_the_next_round():
    assert view(apply(dealt(), Join("Zed")), 5).own is None


def test_a_pass_can_be_corrected():
    assert apply(guessed(dealt(), None), m.CorrectGuess(1, "flower")).round.correct
