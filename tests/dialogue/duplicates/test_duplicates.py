import pytest

from moderator.dialogue.duplicates.seats import DuplicatesSeats
from moderator.dialogue.private.helper import Helper
from moderator.games.duplicates import moves
from moderator.games.duplicates.target import Target
from tests.support.golden import assert_golden
from tests.support.tables import ANN, BO, Party, duplicates_setup


def write(party, *clues):
    for seat, clue in zip(party.view.playing.awaited, clues, strict=False):
        party.submit(moves.WriteClue(party.view.dealt, seat, clue))


@pytest.fixture
def party():
    """Ann is guessing flower."""
    party = Party(duplicates_setup())
    party.type("next")
    write(party, "petal", "petal", "stem", "bee")
    party.type("next")
    return party


def test_a_game_on_paper():
    party = Party(duplicates_setup(rounds=3, printed_set="ABCD"))
    say, command = party.say, party.command
    command("next"), command("next"), command("two"), party.wait(300)
    command("my guess is flour"), command("confirm"), command("yes")
    say("petal"), say("petal"), command("next")
    command("new target"), command("yes"), command("next"), command("none removed")
    command("pass"), command("confirm"), command("next")
    command("type the slips"), write(party, "sit", "sofabed", "soft", "")
    command("next"), command("my guess is chair", "my guess is share"), command("fix"), say("couch")
    command("confirm"), command("why"), command("next")
    assert party.view.score == 1
    assert_golden("duplicates", party.log)


def test_a_whole_game_in_chinese():
    rounds = [
        ("熊猫", ["竹子", "竹子", "黑白"], "熊猫"),
        ("雨伞", ["下雨", "大雨伞", "撑开"], "雨衣"),
        ("钢琴", ["黑白键", "乐器", "弹 奏"], "刚琴"),
        ("月亮", ["晚上", "晚上", "晚上"], None),
        ("饺子", ["过年", "包", "北方人过年吃的"], "饺子"),
        ("火车", ["铁轨", "车站", "高铁"], "火车"),
    ]
    targets = tuple(Target(word, collision="常见") for word, _, _ in rounds)
    names = ("小安", "小波", "晨晨", "丁丁")
    party = Party(duplicates_setup(names, targets, language="zh-Hans", clue_characters=6))
    for _, clues, guess in rounds:
        party.command("下一步"), write(party, *clues), party.command("下一步")
        party.command(f"我猜是{guess}") if guess else party.command("跳过")
        party.command("确认")
        if party.step == "suggestion":
            party.command("是的" if guess == "刚琴" else "不是")
    party.command("下一步")
    assert (party.view.phase, party.view.score) == ("over", 4)
    assert_golden("duplicates-zh-Hans", party.log)


def test_the_guesser_is_never_nagged_and_may_think_aloud(party):
    assert party.wait(600) + party.say("hmm, green and loud") + party.say("tulip") == ""
    assert party.view.playing.guess is None


def test_a_wrapped_guess_needs_no_wake_word_and_can_be_corrected(party):
    assert party.say("I think it's a tulip").startswith("Tulip. Confirm?")
    assert party.say("No, I said julep") == "Julep. Confirm?"
    assert party.say("confirm") == "" and not party.view.revealed


def test_a_guess_may_follow_a_pause(party):
    party.command("my guess is")
    assert "Tulip. Confirm?" in party.say("tulip")


def test_a_suggestion_only_asks_what_was_said(party):
    party.command("my guess is flour")
    assert "Did you say flower" in party.command("confirm")
    party.command("next")
    assert party.view.score == 0


def test_a_misheard_guess_can_be_corrected_after_the_next_deal(party):
    party.command("my guess is hour"), party.type("confirm")
    party.type(*["no"] * (party.step == "suggestion"), "next", "fix", "yes")
    assert (party.view.score, party.view.number) == (1, 2)


def test_undo_does_not_reopen_the_guessing(party):
    assert "nobody can guess again" in party.type("tulip", "confirm", "undo")


def test_resuming_is_answered_where_there_is_no_question_to_repeat(party):
    assert party.type("pass", "confirm", "pause", "resume") == "Going on."


def test_seven_players_are_offered_a_seventh_round():
    party = Party(duplicates_setup(7))
    assert "seventh round" in party.opening
    party.type("yes")
    assert (party.view.planned_rounds, party.step) == (7, "ready")


def test_the_guesser_hears_the_clues_one_at_a_time_and_spelled(party):
    assert party.command("next clue") == "Clue 1 of 2: bee."
    assert party.command("next clue") == party.command("repeat") == "Clue 2 of 2: stem."
    assert party.command("spell").startswith("stem: ")
    assert party.command("next clue") == "2 were removed."


def test_the_helper_reads_a_writer_in_private_and_the_room_never_repeats_it():
    party = Party(duplicates_setup())
    party.type("next"), write(party, "sunflower")
    language = party.conversation.language
    writer, guesser = (
        DuplicatesSeats(
            "duplicates", party.table.view(seat), party.conversation.step, language, (), ()
        ).items()
        for seat in (BO, ANN)
    )
    assert all(item.is_secret for item in writer)
    assert Helper(language, writer).all() == (
        "The target is flower. Your clue is sunflower. "
        "It would be removed, because it contains the target."
    )
    assert guesser == []
    assert "flower" not in party.type("repeat")


def test_a_hidden_clue_is_never_spoken():
    party = Party(duplicates_setup(host_screens=True))
    party.type("next"), write(party, "rude", "ruder", "ruder", "bee"), party.type("next")
    party.submit(moves.HideClue(1, "rude")), party.type("next", "pass", "confirm")
    party.submit(moves.HideClue(1, "ruder")), party.type("next", "why", "repeat")
    assert "bee" in repr(party.lines)
    assert "rude" not in repr(party.lines)


@pytest.mark.parametrize("two", ["两张", "去掉两张", "2"])
def test_two_slips_in_everyday_chinese(two):
    party = Party(duplicates_setup(language="zh-Hans", printed_set="ABCD"))
    party.type("下一步", "下一步", two)
    assert party.view.playing.removed == 2


@pytest.mark.parametrize("back", ["cancel", "undo"])
def test_the_writers_may_decide_against_typing_their_slips(back):
    party = Party(duplicates_setup(printed_set="ABCD"))
    party.type("next", "type the slips", back)
    assert party.step == "writing_on_paper"


@pytest.fixture
def reading_out():
    party = Party(duplicates_setup(printed_set="ABCD"))
    party.type("next", "next", "2", "oven", "confirm")
    return party


def test_a_typed_next_skips_the_removed_slips(reading_out):
    reading_out.type("next")
    assert (reading_out.step, reading_out.view.number) == ("writing_on_paper", 2)


def test_slips_that_were_read_out_are_kept_and_given_no_invented_reason(reading_out):
    said = reading_out.type("river", "rivers")
    assert reading_out.view.revealed[0].read_out == ("river", "rivers")
    assert "choice" not in said and "No clues matched" not in said


def test_the_last_guess_can_be_left_as_it_was_in_the_next_round(party):
    party.type("oven", "confirm", "next", "fix", "no")
    assert (party.step, party.view.score) == ("writing", 0)


def test_a_guesser_who_leaves_costs_a_spare_target_or_else_a_round():
    party = Party(duplicates_setup(6, rounds=7))
    assert "replaced" in party.type("next", "remove Ann", "yes")
    assert "one round shorter" in party.type("remove Bo", "yes")
    assert party.view.planned_rounds == 6
