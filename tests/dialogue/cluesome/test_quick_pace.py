"""Cluesome at the quick pace. Ann clues Jo's card, and the other eight guess."""

import msgspec
import pytest

from moderator.dialogue.understanding.commands import Command
from moderator.games.cluesome import moves
from moderator.games.refusal import Refusal
from moderator.sheets.cluesome import sheet
from moderator.sheets.files import export
from moderator.speech.events import Answered, Heard, Transcript
from tests.support.golden import assert_golden
from tests.support.tables import ANN, BO, CY, DI, ED, FLO, Party, cluesome_setup, read_back_setup

MISSES = ("kettle", "monkey", "violin", "carpet", "rocket", "tunnel", "jacket", "pepper")


@pytest.fixture
def party():
    party = Party(cluesome_setup(10))
    party.type("next", "next"), party.say("It's Jo's"), party.command("pens down")
    return party


def call(party, *guesses):
    """Then the rest miss."""
    said = [party.say(guess) for guess in guesses]
    while party.awaits[0] == "guess":
        said.append(party.say(MISSES[len(party.view.clue.guesses)]))
    return " ".join(said)


def guesses(party):
    return [guess.text for guess in party.view.clue.guesses]


def scores(party):
    return {seat: points for seat, points in enumerate(party.view.scores) if points}


def scored(party, *called):
    call(party, *called), party.say("Yes, it was Paris"), party.command("confirm")


def typed_cards(players=5, **options):
    """Ann is about to clue Ed's "flour"."""
    party = Party(cluesome_setup(players, cards=1, screens=True, **options))
    for seat in range(players):
        party.submit(moves.WriteCards(seat, ("flour",)))
    party.type("next", str(players))
    return party


def lock(party, seat, text):
    return party.submit(moves.LockGuess(*party.view.at, seat, text))


def test_a_whole_turn(party):
    call(party, "Paris", "Me too", "Rome"), party.say("No")
    party.command("pens down"), call(party, "flour", "flower"), party.say("Yes, it was flour")
    party.say("No"), party.command("Ed too"), party.command("not Ed"), party.command("confirm")
    assert scores(party) == {ANN: 1, BO: 1}
    assert_golden("cluesome-quick", party.log)


def test_a_failed_clue_takes_17_words_and_a_successful_one_33(party):
    scored(party, "Paris")
    said = [party.say("Ann's"), party.command("pens down"), call(party), party.say("No")]
    assert len(" ".join(said).split()) <= 17
    party.command("void card")
    said = [party.say("Jo's"), party.command("pens down"), call(party, "flour")]
    said += [party.say("Yes, it was flour"), party.command("confirm")]
    assert len(" ".join(said).split()) <= 33 and "F, L, O, U, R" in said[-2]


def test_nothing_scores_until_the_host_confirms(party):
    call(party, "flour", "flower"), party.say("Yes, it was flour"), party.say("Yes")
    assert party.view.card.right == (BO, CY)
    party.say("yes"), party.say("confirm"), party.wait(600), party.command("next")
    assert scores(party) == {ANN: -1} and party.awaits[0] == "confirm"
    party.command("that's right")
    assert scores(party) == {ANN: -1, BO: 1, CY: 1}


def test_three_words_mend_a_miss_and_the_record_keeps_what_was_heard(party):
    call(party, "Paris"), party.say("Yes, it was Paris")
    assert party.command("Ed too") == "Paris: Bo and Ed. Confirm?"
    assert party.command("not Bo") == "Paris: only Ed. Confirm?"
    assert party.command("only Di and Flo") == "Paris: Di and Flo. Confirm?"
    assert party.view.clue.guess_of(DI).proposal.heard == "violin"
    assert party.view.clue.guess_of(ED).text == "carpet"


def test_with_no_match_it_asks_who_had_it(party):
    call(party)
    assert party.say("Yes, it was Paris") == (
        "I have Paris. Who had it? If that is wrong, say: moderator, fix the answer."
    )
    assert party.say("Di and Ed") == "Di, did you write Paris?"
    party.say("Yes")
    assert party.say("Yes").startswith("Paris: Di and Ed. Confirm?")


def test_the_card_is_void_only_when_the_host_says_so(party):
    call(party), party.say("Yes, it was Paris"), party.say("Nobody")
    assert party.view.card.ending is None
    party.command("yes")
    assert party.view.card.ending == "void"


def test_talk_that_was_taken_for_the_answer_is_taken_back(party):
    call(party), party.say("Yes, it was a hard one"), party.command("Bo too")
    party.command("cancel"), party.command("yes")
    assert (party.awaits, party.view.card.answer, guesses(party)[0]) == (
        ("anyone", "Ann"), None, "kettle"
    )  # fmt: skip


def test_the_host_is_reminded_of_pens_down_once():
    party = Party(cluesome_setup(10))
    party.type("next", "next", "Jo")
    assert party.wait(50) == "" and party.conversation.timer is None
    assert party.wait(600) == "When everyone has written, say: moderator, pens down."
    assert scores(party) == {}


def test_a_chosen_timer_starts_after_the_clue_and_pens_down_skips_it():
    party = Party(cluesome_setup(10, writing_seconds=20))
    party.type("next", "next", "Jo", "next")
    assert party.wait(20).endswith("Pens down. Bo?")
    call(party), party.say("No")
    assert party.command("pens down") == "Bo?"


def test_a_table_can_go_round_without_the_names(party):
    ticket = party.ticket
    said = party.hear(Answered(ticket, followed=True), Answered(ticket, followed=True))
    said += party.hear(Answered(ticket), *(Heard(ticket, Transcript(x)) for x in "abc"))
    assert (guesses(party), said) == (["a", "b", "c"], "Ed?")


@pytest.mark.parametrize(
    ("said", "called"),
    [
        ("Paris. Rome. Oslo", ["Paris", "Rome", "Oslo"]),
        ("Paris. Me too. Pass. I put Oslo", ["Paris", "Paris", None, "Oslo"]),
        ("New York … City", ["New York City"]),
        ("New York... City", ["New York City"]),
        ("Paris. No, I said Ferris. Rome", ["Ferris", "Rome"]),
    ],
)
def test_guesses_that_were_taken_down_as_one(party, said, called):
    party.say(said)
    assert guesses(party) == called


def test_hang_on_calls_nobody_else_even_before_it_is_decoded(party):
    assert party.hear(Answered(party.ticket, "hang on")) == ""
    party.hear(Answered(party.ticket, "paris"), Heard(party.ticket, Transcript("Hang on")))
    party.hear(Heard(party.ticket, Transcript("Paris")))
    assert (guesses(party), party.awaits) == (["Paris"], ("guess", "Cy"))


@pytest.mark.parametrize("how", ["say", "type"])
def test_a_copy_follows_a_guess_that_is_fixed_later(party, how):
    party.say("Ferris"), party.say("moon")
    getattr(party, how)("same as Bo"), getattr(party, how)("ditto"), call(party)
    assert guesses(party)[:4] == ["Ferris", "moon", "Ferris", "Ferris"]
    party.type("fix Bo Paris"), party.say("Yes, it was Paris")
    assert party.view.card.right == (BO, DI, ED)


def test_quotation_marks_keep_a_typed_copy_literal(party):
    party.type("Rome", '"same as Bo"', '"Me too"')
    assert guesses(party) == ["Rome", "same as Bo", "Me too"]


def test_the_last_caller_can_correct_while_the_cluer_is_asked(party):
    call(party)
    assert party.say("No, I said fridge") == "Ivy: fridge. Who got it, Ann?"


@pytest.mark.parametrize("answer", ["Me Too", "Pass", "It was a very good year"])
def test_a_slip_whose_literal_words_fit_the_answer_is_asked_about(party, answer):
    call(party, "Rome", answer), party.say("Yes")
    party.type(f'"{answer}"')
    assert party.awaits == ("slip", "Cy")
    party.say("I did")
    assert party.view.card.right == (CY,)


@pytest.mark.parametrize("reply", ["option one", "It was a very good year"])
def test_fix_the_answer_restores_what_was_stripped(party, reply):
    call(party), party.say("Yes"), party.say("It was a very good year")
    assert party.view.card.answer == "very good year"
    assert "option one for: It was a very good year" in party.command("fix the answer")
    party.say(reply)
    assert party.view.card.answer == "It was a very good year"


def test_a_text_that_the_answer_and_a_guess_share_is_proposed(party):
    party.say("cat", "bridge"), party.say("bridge"), call(party), party.say("Yes")
    assert party.say("zebra", "bridge") == "Bo, did you write bridge?"
    assert party.say("No").startswith("Bridge: only Cy. Confirm?")


def test_two_names_that_fit_draw_a_question():
    party = Party(cluesome_setup(("Ann", "Bo", "Cy", "Jon", "John")))
    party.type("next", "next")
    assert party.say("Jon").startswith("Jon in seat 4, or John in seat 5?")
    party.say("seat five")
    assert party.view.card.author == 4
    party.command("void card"), party.type("Jon")
    assert party.view.card.author == 3


def test_a_name_is_heard_and_spoken_as_it_is_said():
    setup = cluesome_setup(("Ann", "Bo", "Cy", "Di", "Siobhan"))
    party = Party(setup, say_as={"siobhan": "Shivawn"})
    party.type("next", "next")
    assert "Shivawn" in party.conversation.request.names
    assert party.say("It's from Shivon").startswith("Siobhan sits out.")
    assert party.conversation.spoken("Siobhan's card, Siobhans") == "Shivawn's card, Siobhans"


def test_questions_are_answered_from_the_rooms_view(party):
    party.say("Paris")
    assert party.command("what did Bo say") == "Bo: Paris."
    assert party.command("who's sitting out") == "Ann and Jo sit out."
    assert "Cy" in party.command("whose turn is it")
    assert party.command("what was the answer") == "That's still a secret."
    assert party.command("make me a sandwich").startswith("Sorry? You can say: pass")
    assert party.awaits == ("guess", "Cy")


def test_the_wake_word_alone_waits_for_the_rest():
    party = Party(cluesome_setup(10))
    assert party.command("") == "Yes?"
    assert party.say("what's the score").endswith(", 0.")
    party.command(""), party.wait(10)
    assert party.conversation.request.expects == "nothing"


def test_hang_on_pauses_and_any_order_goes_on(party):
    party.command("hang on")
    assert party.conversation.request.expects == "nothing"
    assert party.command("okay") == "Bo?"


@pytest.mark.parametrize("setup", [cluesome_setup(5), read_back_setup(5)])
def test_every_buttons_label_can_be_said(setup):
    def step_through(times):
        party = Party(setup)
        for _ in range(times):
            step = party.conversation.step
            if step.on_words or step.kind == "author":
                party.type("Ed" if step.kind == "author" else "owl")
            else:
                party.conversation.command(Command(step.obvious or "yes"))
        return party

    for times in range(12):
        talk = step_through(times).conversation
        for name in (name for name in (*talk.offered, "undo", "rules") if talk.label(name)):
            pressed, spoken = step_through(times), step_through(times)
            pressed.conversation.command(Command(name)), spoken.command(talk.label(name))
            assert (spoken.view, spoken.awaits) == (pressed.view, pressed.awaits), talk.label(name)


def test_with_typed_cards_and_guesses_only_a_reveal_needs_the_host():
    party = typed_cards()
    assert lock(party, BO, "wheat") + lock(party, CY, "flower") == ""
    assert lock(party, DI, None) == "Bo: wheat. Cy: flower. Di: pass. Nobody. Another clue."
    lock(party, BO, "Flour"), lock(party, CY, "flower")
    assert "Flour: F, L, O, U, R: only Bo. Confirm?" in lock(party, DI, "bread")
    assert scores(party) == {ANN: -2}
    party.command("confirm")
    assert scores(party) == {ANN: 1, BO: 1}


@pytest.mark.parametrize("order", [("Bo had it", "yes"), ("Bo wrote flour", "confirm")])
def test_a_misheard_guess_at_a_typed_card_is_mended_after_nobody(order):
    party = typed_cards()
    party.command("pens down")
    assert call(party, "floor").endswith("Nobody. Another clue.")
    assert "flour" not in party.command(order[0]).replace("wrote flour", "")
    assert "only Bo" in party.command(order[1])


@pytest.mark.parametrize("read_back", [False, True])
def test_a_late_lock_stays_hidden_while_anybody_can_still_type(read_back):
    party = typed_cards(read_back=read_back)
    party.command("pens down"), lock(party, DI, "hush"), party.say("moon")
    assert "hush" not in party.command("what did Di say") + repr(party.view) + repr(party.lines)
    assert "hush" in lock(party, CY, "sun")


@pytest.mark.parametrize("read_back", [False, True])
def test_undo_never_lets_anybody_write_after_typed_guesses_were_shown(read_back):
    party = typed_cards(read_back=read_back)
    if read_back:
        party.command("next")
    lock(party, BO, "moon"), lock(party, CY, "sun")
    at = party.view.at
    assert "Bo: moon." in party.type("/remove Di", "/yes", "/next")
    assert "typed guesses have been shown" in party.command("undo")
    party.type("/new player Di")
    with pytest.raises(Refusal):
        party.submit(moves.LockGuess(*at, DI, "moon"))


def test_a_scored_card_is_mended_after_the_next_clue_has_begun(party):
    scored(party, "Paris"), party.say("Ann's"), lock(party, CY, "hush")
    assert party.command("Ed too") == "Paris: Bo and Ed. Confirm?"
    assert scores(party) == {ANN: 2, BO: 1}
    assert party.command("confirm").startswith(
        "Corrected. Ann has minus 1, not 2. Ed has 1, not 0."
    )
    assert (party.view.cluer, party.view.have_locked) == (BO, (CY,))
    party.command("undo")
    assert scores(party) == {ANN: 2, BO: 1}


def test_any_earlier_card_is_named_by_its_answer_and_the_turns_stand(party):
    scored(party, "Paris", "Paris", "Paris", "Paris")
    party.say("Ivy's"), party.command("pens down"), call(party, "Rome")
    party.say("Yes, it was Rome"), party.command("confirm")
    party.say("Ann's"), party.command("pens down")
    party.command("Cy, Di and Ed didn't get Paris"), party.command("yes")
    assert scores(party) == {ANN: 4, BO: 1}
    party.command("change the answer Paris to rocket"), party.command("confirm")
    assert party.view.cards[0].right == (FLO,)
    assert [card.cluer for card in party.view.cards] == [ANN, ANN, BO]
    cards = sheet.cards_in(msgspec.json.decode(export(party.table), type=sheet.Sheet))
    assert [card.right for card in cards[:2]] == [(FLO,), (BO,)]
    assert party.resumed().view == party.view


def test_a_card_that_was_void_for_want_of_a_match_scores_once_mended(party):
    call(party), party.say("Yes, it was Paris"), party.command("nobody"), party.command("yes")
    party.type("fix Bo Paris")
    assert scores(party) == {ANN: 2, BO: 1}


@pytest.mark.parametrize("setup", [cluesome_setup(5), read_back_setup(5, writing_seconds=0)])
@pytest.mark.parametrize(("seconds", "total"), [(0, -1), (30, -2)])
def test_ruling_out_charges_only_for_a_clue_that_was_given(setup, seconds, total):
    party = Party(setup)
    party.type("next", "next", "Ed", "pens down", "a", "b", "c", "nobody")
    assert party.view.phase == "clueing"
    party.wait(seconds), party.command("rule out")
    assert scores(party) == {ANN: total}


def test_a_question_about_missing_cards_follows_the_phones():
    party = Party(cluesome_setup(5, cards=1, screens=True))
    for seat in range(3):
        party.submit(moves.WriteCards(seat, ("owl",)))
    assert "from Di and Ed." in party.command("next")
    assert "from Ed." in party.submit(moves.WriteCards(DI, ("owl",)))
    party.submit(moves.WriteCards(ED, ("owl",)))
    assert (party.awaits[0], party.view.phase) == ("ready", "cards")


def test_a_caption_gets_no_second_full_stop(party):
    party.type("Help!", "竹子。", "U.S.")
    assert party.command("read them back") == "Bo: Help! Cy: 竹子。 Di: U.S."


def test_a_guess_through_a_seats_own_microphone_is_that_players(party):
    talk = party.conversation
    talk.hear_from(DI, Heard(0, Transcript("I put Paris")))
    assert (party.view.clue.guess_of(DI).text, party.awaits) == ("Paris", ("guess", "Bo"))
    assert [talk.takes_words_from(seat) for seat in (ANN, BO, CY, DI)] == [False, True, True, False]
    with pytest.raises(Refusal):
        talk.hear_from(ANN, Heard(0, Transcript("No")))


def test_only_the_cards_that_go_to_a_player_who_is_read_to_are_typed():
    party = Party(cluesome_setup(5, cards=2, helped=(ANN,)))
    assert "Di and Ed: your card for Ann must be typed or dictated." in party.opening
    party.submit(moves.WriteCardFor(ED, ANN, "hush"))
    assert party.command("next").startswith("I still need a typed card from Di.")
    with pytest.raises(Refusal):
        party.submit(moves.WriteCardFor(BO, ANN, "owl"))
    party.submit(moves.WriteCardFor(DI, ANN, "owl"))
    assert "don't pass them any paper cards" in party.command("next")
    hands = [[card.text for card in party.table.view(seat).own.hand] for seat in (ANN, BO)]
    assert hands == [["hush", "owl"], [None, None]] and "hush" not in repr(party.view)


def test_thats_right_answers_the_side_question_and_confirms_nothing_behind_it(party):
    call(party, "Paris"), party.say("Yes, it was Paris"), party.command("remove Di")
    party.command("that's right")
    assert DI in party.view.seating.gone and party.view.card.ending is None
