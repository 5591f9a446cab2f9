import pytest

from moderator.games.cluesome import moves as m
from moderator.games.cluesome.rules import apply
from moderator.games.cluesome.state import Setup, start
from moderator.games.cluesome.view import view
from moderator.games.moves import Join, Leave, Proposal
from moderator.games.refusal import Refusal
from tests.support.tables import ANN, BO, CY, DI, ED, FLO, GUS, NAMES, read_back_setup


def play(state, *moves):
    for move in moves:
        state = apply(state, move)
    return state


def room(state):
    return view(state, None)


def begun(players=7, **options):
    return play(start(read_back_setup(players, **options)), m.PassCards(), m.BeginTurns())


def chosen(state):
    return apply(state, m.ChooseCard(room(state).authors[0]))


def called(state, right):
    state = play(state, m.GiveClue(), m.PensDown())
    at = room(state).at
    for place, seat in enumerate(state.clue.guessers):
        state = apply(state, m.CallGuess(*at, seat, Proposal("Saturn" if place < right else None)))
    return apply(state, m.ConfirmGuesses(*at))


def clue(state, right):
    state = called(state, right)
    at = room(state).at
    if not right:
        return apply(state, m.GiveVerdict(*at, False))
    reveal = (
        m.GiveVerdict(*at, True),
        m.ProposeAnswer(*at, Proposal("saturn")),
        m.ConfirmAnswer(*at),
    )
    return play(state, *reveal, m.ScoreCard(*at))


def refused(state, move):
    with pytest.raises(Refusal) as refusal:
        apply(state, move)
    return refusal.value.reason


def test_each_player_holds_a_card_from_the_five_on_their_right():
    assert room(begun(10)).authors == (9, 8, 7, 6, 5)


def test_five_players_write_four_cards():
    assert len(room(begun(5)).authors) == 4


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        (Setup(NAMES[:4]), "player_count"),
        (Setup(tuple(map(str, range(21)))), "player_count"),
        (Setup((*NAMES[:5], " ANN")), "same_name"),
        (Setup((*NAMES[:5], "\u200b")), "empty_name"),
        (Setup((*NAMES[:5], "x" * 41)), "name_too_long"),
        (Setup(NAMES[:5], cards=5), "card_count"),
        (Setup(NAMES[:5], writing_seconds=-1), "writing_seconds"),
    ],
)
def test_a_bad_set_up_is_refused(setup, reason):
    with pytest.raises(Refusal, match=reason):
        start(setup)


def test_the_author_and_cluer_sit_out_and_calling_starts_on_the_cluers_left():
    state = apply(clue(chosen(begun()), 1), m.ChooseCard(FLO))
    assert state.card.guessers == (CY, DI, ED, GUS, ANN)


@pytest.mark.parametrize(
    ("players", "right", "half_succeeds", "cluer_nets", "turn_ends"),
    [
        (10, 1, False, 2, True),
        (10, 3, False, -1, True),
        (10, 4, False, -1, False),
        (10, 4, True, -1, True),
        (10, 5, True, -1, False),
        (7, 2, False, -1, True),
        (7, 3, True, -1, False),
    ],
)
def test_the_count_of_right_guesses_decides(players, right, half_succeeds, cluer_nets, turn_ends):
    state = clue(chosen(begun(players, half_succeeds=half_succeeds)), right)
    assert room(state).scores == (cluer_nets, *[1] * right, *[0] * (players - 1 - right))
    assert (state.phase, state.cluer) == ("choosing", BO if turn_ends else ANN)


def test_one_right_is_a_cluesome_however_few_guessers_remain():
    state = clue(chosen(play(begun(5), Leave(CY), Leave(DI))), 1)
    assert room(state).scores[ANN] == 2


def test_every_clue_costs_a_point():
    state = clue(clue(clue(chosen(begun()), 0), 0), 1)
    assert room(state).scores[ANN] == 0


def test_a_clue_that_is_ruled_out_costs_and_its_guesses_do_not_count():
    state = apply(called(chosen(begun()), 1), m.RuleOut())
    assert (state.phase, room(state).scores) == ("clueing", (-1, 0, 0, 0, 0, 0, 0))
    assert room(apply(state, m.RuleOut())).scores[ANN] == -2


def test_giving_up_ends_the_turn_and_a_void_card_does_not():
    state = clue(chosen(begun()), 0)
    given_up, void = apply(state, m.GiveUp()), apply(state, m.VoidCard())
    assert (given_up.cluer, void.cluer) == (BO, ANN)
    assert room(given_up).scores[ANN] == room(void).scores[ANN] == -1


def test_a_cluer_with_no_card_left_ends_the_turn_and_is_skipped():
    state = begun(5, cards=2)
    state = apply(chosen(apply(chosen(state), m.VoidCard())), m.VoidCard())
    for _ in range(4):
        state = clue(chosen(state), 1)
    assert state.phase == "over"
    assert apply(state, m.AddLap()).cluer == BO


def test_ties_are_shared_and_no_lap_is_added_without_cards():
    state = begun(5, cards=1)
    for _ in range(5):
        state = clue(chosen(state), 1)
    assert len(room(state).leaders) == 5
    assert refused(state, m.AddLap()) == "no_cards_left"


def test_a_latecomer_guesses_from_the_next_card():
    state = apply(chosen(begun()), Join("Zed"))
    assert 7 not in state.card.guessers
    state = chosen(clue(state, 1))
    assert 7 in state.card.guessers
    assert room(state).scores[7] == 0


def test_someone_who_leaves_keeps_their_total_and_stops_counting():
    state = chosen(clue(chosen(begun()), 2))
    state = play(state, m.GiveClue(), Leave(CY))
    assert CY not in state.clue.guessers
    assert room(state).scores[CY] == 1


def test_a_cluer_who_leaves_voids_the_card():
    state = play(chosen(begun()), m.GiveClue(), Leave(ANN))
    assert (state.card.ending, state.cluer) == ("void", BO)


def test_an_unexpected_author_needs_insisting_on():
    assert refused(begun(), m.ChooseCard(BO)) == "not_in_hand"
    assert refused(begun(), m.ChooseCard(ANN, insisted=True)) == "own_card"
    assert len(apply(begun(), m.ChooseCard(BO, insisted=True)).hand(ANN)) == 4


def test_a_late_or_repeated_call_is_refused():
    state = play(clue(chosen(begun()), 0), m.GiveClue(), m.PensDown())
    assert refused(state, m.CallGuess(1, 1, BO, Proposal("late"))) == "too_late"
    call = m.CallGuess(1, 2, BO, Proposal("once"))
    assert refused(apply(state, call), call) == "too_late"
    assert refused(state, m.ConfirmGuesses(1, 2)) == "not_all_called"


def typed_game():
    state = start(read_back_setup(5, cards=1, screens=True))
    state = play(state, *(m.WriteCards(seat, (f"card {seat}",)) for seat in range(5)))
    return play(state, m.PassCards(), m.ChooseCard(ED), m.GiveClue())


def test_locked_guesses_stay_hidden_until_the_paper_ones_are_called():
    state = play(typed_game(), m.LockGuess(1, 1, BO, "hush"), m.PensDown())
    state = apply(state, m.CallGuess(1, 1, CY, Proposal("a")))
    assert "hush" not in repr(room(state)) + repr(view(state, DI))
    assert refused(state, m.LockGuess(1, 1, CY, "a")) == "too_late"
    assert "hush" in repr(room(apply(state, m.CallGuess(1, 1, DI, Proposal("b")))))


@pytest.mark.parametrize(("guess", "phase"), [("CARD 4", "checking"), ("card 44", "verdict")])
def test_the_cluer_is_asked_unless_a_guess_is_exact(guess, phase):
    state = play(typed_game(), *(m.LockGuess(1, 1, seat, guess) for seat in (BO, CY, DI)))
    assert apply(state, m.ConfirmGuesses(1, 1)).phase == phase
