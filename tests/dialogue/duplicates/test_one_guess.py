"""The one guess of duplicate clues, its correction, and the slips of a game on paper."""

import pytest

from moderator.games.duplicates import moves
from moderator.games.duplicates.target import Target
from tests.support.tables import Party, duplicates_setup

CHINESE = {"language": "zh-Hans", "targets": tuple(map(Target, ["耳机", *"山水火木金土日"]))}


def guessing(**options):
    """Ann is to guess flower, on paper."""
    party = Party(duplicates_setup(printed_set="ABCD", **options))
    party.submit(moves.NextRound()), party.submit(moves.CompareByHand(1))
    party.submit(moves.CancelByHand(1, 0))
    return party


def talk(party, lines):
    """Lines between slashes. M is the wake word, T types, and ... is a silence."""
    for line in lines.split(" / "):
        if line == "...":
            said = party.wait(4)
        elif line[:2] in ("M ", "T "):
            said = (party.command if line[0] == "M" else party.type)(line[2:])
        else:
            said = party.say(line)
    return said


@pytest.mark.parametrize(
    ("lines", "recorded"),
    [
        ("I don't know / Oh wait, headphones! / M okay", "headphones"),
        ("Daisy! It's a daisy! / M confirm", "daisy"),
        ("Daisy! / ... / M yes", "Daisy"),
        ("Daisy! / ... / Yes / M confirm", "Daisy"),
        ("Daisy! / M confirm / M confirm", "Daisy"),
        ("Rose / ... / tulip / M confirm", "tulip"),
        ("Rose, no, tulip / M confirm", "tulip"),
        ("M daisy / M confirm", "daisy"),
        ("M he said daisy / M confirm", "daisy"),
        ("I'm going to say goggles, total stab in the dark / M confirm", "goggles"),
        ("M I'm going to say goggles, total stab in the dark / M confirm", "goggles"),
        ("I think it's a fruit / Yeah, mango, it's got to be mango / M confirm", "mango"),
        ("I think it's a fruit / Okay, mango, final answer / M confirm", "mango"),
        ("I think it's a fruit / okay mango final answer / M confirm", "mango"),
        ("I think it's a fruit / M yes, mango / M confirm", "mango"),
        ("I think it's a fruit / M she's going with mango / M confirm", "mango"),
        ("I think it's a fruit / M her answer is mango / M confirm", "mango"),
        ("Is it mango / M yes, mango", "mango"),
        ("Is it mango / Nope / Ooh, tough one / Who needs a top-up / ... / M confirm", "mango"),
        ("Is it a dolphin / Nope / No, I said whale / M no / M confirm", "dolphin"),
        ("Is it a dolphin / No, I said whale / M yes / M confirm", "whale"),
        ("Oh! I know! A lighthouse! / M confirm", "lighthouse"),
        ("i was going to say dog but i'll go with wolf / M confirm", "wolf"),
        ("Is it dog / Hang on, no, wolf / M confirm", "wolf"),
        ("I reckon sunflower / ... / M yes", "sunflower"),
        ("hmm petals and bees it must be daisy / ... / M confirm", "daisy"),
        ("rose no tulip / ... / M confirm", "tulip"),
        ("Whale / Nailed it / Woohoo / ... / M confirm", "Whale"),
        ("My guess is dolphin / Aww, so close / Oh wait, whale / M no / M confirm", "dolphin"),
        ("My guess is dolphin / Nooo / I meant whale / M yes / M confirm", "whale"),
        ("I give up / M confirm", None),
        ("I pass / Actually, a kettle / M confirm", "kettle"),
    ],
)
def test_only_the_final_word_counts(lines, recorded):
    party = guessing()
    talk(party, lines)
    assert party.view.revealed[0].answer == recorded


@pytest.mark.parametrize(
    ("lines", "recorded"),
    [
        ("我不知道 / 哦等等，耳机！ / M 就它了", "耳机"),
        ("菊花 / ... / M 是的", "菊花"),
        ("我猜的是老虎 / M 确认", "老虎"),
        ("那肯定是熊猫啊 / M 确认", "熊猫"),
        ("这不就是熊猫吗 / 漂亮 / ... / M 确认", "熊猫"),
        ("那我猜不出来 / M 确认", None),
        ("我觉得是水果 / 对，芒果，肯定是芒果 / M 确认", "芒果"),
        ("我觉得是水果 / M 她的答案是芒果 / M 确认", "芒果"),
        ("是不是海豚 / 不对，我说的是鲸鱼 / M 不是 / M 确认", "海豚"),
        ("是耳环吗？不，别告诉我 / ... / 我放弃 / M 确认", None),
    ],
)
def test_only_the_final_word_counts_in_chinese(lines, recorded):
    party = guessing(**CHINESE)
    talk(party, lines)
    assert party.view.revealed[0].answer == recorded


@pytest.mark.parametrize(
    "lines",
    [
        "I don't know",
        "Is it earrings? No, don't tell me",
        "I think it's a fruit. I don't know…",
        "Is it something you wear",
        "Ooh, that's tricky / Come on, Ann",
        "Rose / no, that can't be right",
        "Rose / ... / No",
        "Is it earrings / M no, she's still thinking",
        "Is it earrings / M that wasn't her guess",
        "Is it earrings / I'm just thinking aloud",
    ],
)
def test_thinking_aloud_leaves_no_guess_and_draws_no_nagging(lines):
    party = guessing()
    talk(party, lines)
    assert party.wait(60) == ""
    assert party.view.playing.guess is None and party.awaits == ("guess", "Ann")


def test_a_bare_word_is_asked_about_only_after_a_silence():
    party = guessing()
    assert party.say("Daisy") == ""
    assert party.wait(4) == "Daisy. Is that your guess?"
    assert party.say("yes").startswith("Daisy. Confirm?") and not party.view.revealed


@pytest.mark.parametrize(
    "lines",
    [
        "M she said flower / M confirm",
        "M Ann said flower / M confirm",
        "M give us the point, she got it / M yes",
        "M Ann got it / M yes",
        "M my guess is flower / M confirm",
        "M fix / M yes",
        "M fix / M but she said flower",
        "M fix / Flower / M confirm",
        "M undo / M yes",
        "T fix Ann flower",
        "T fix flower",
        "M next / M fix / M yes",
        "M next / M none removed / M Ann said flower / M confirm",
        "M next / M none removed / M pass / M confirm / M fix round one / M yes",
        "M next / M none removed / M pass / M confirm / M end the game / M yes / T fix Ann flower",
    ],
)
def test_a_pass_can_be_corrected_at_any_time(lines):
    party = guessing()
    talk(party, f"M pass / M confirm / {lines}")
    assert party.view.revealed[0].correct and party.resumed().view.score == 1


def test_a_pass_can_be_corrected_in_chinese():
    party = guessing(**CHINESE)
    talk(party, "M 跳过 / M 确认 / M 她明明说的是耳机 / M 确认")
    assert party.view.score == 1


def test_the_target_said_after_its_reveal_scores_nothing_without_the_host():
    party = guessing()
    talk(party, "M my guess is flour / M confirm / Flower / ...")
    assert party.view.score == 0


def test_go_on_then_replaces_a_target_that_was_seen():
    party = Party(duplicates_setup(printed_set="ABCD"))
    assert "replaced" in talk(party, "M next / M Ann saw the card / M go on then")


def test_a_target_that_gets_out_after_the_clues_is_revealed_and_does_not_count():
    party = guessing()
    said = talk(party, "M Bo blurted out the word / M yes")
    assert said.startswith("The target was flower. That round doesn't count. Round 1. Ann guesses.")


@pytest.mark.parametrize(
    ("lines", "removed"),
    [
        ("Ugh, two of us wrote the same thing", 2),
        ("M all four got cancelled, we all wrote the same thing", 4),
        ("M all of them", 4),
        ("M just the one, Bo wrote two words", 1),
        ("No matches", 0),
        ("Okay we're done, one removed", 1),
        ("M three", 3),
    ],
)
@pytest.mark.parametrize("start", ["M next", "M next / M next"])
def test_the_writers_say_how_many_went_asked_or_not(start, lines, removed):
    party = Party(duplicates_setup(printed_set="ABCD"))
    talk(party, f"{start} / {lines}")
    assert (party.view.phase, party.view.playing.removed) == ("guessing", removed)


def test_a_bare_number_is_no_count_until_one_is_asked_for():
    party = Party(duplicates_setup(printed_set="ABCD"))
    talk(party, "M next / Which card is it / One")
    assert party.view.phase == "writing"


@pytest.mark.parametrize(
    ("lines", "slips"),
    [
        ("Two of us put music", "music music"),
        ("We all put swimming", "swimming swimming swimming swimming"),
        ("Right, who needs a top-up? / Bo and I both wrote music", "music music"),
        ("Flower! / Good game / petal / petal", "petal petal"),
        ("Two of us put music, and Cy wrote tunes", "music music tunes"),
        ("music, twice / sunflower", "music music sunflower"),
        ("T two of us put music", "music music"),
        ("我们两个都写了音乐", "音乐 音乐"),
        ("大家都写的游泳", "游泳 游泳 游泳"),
    ],
)
def test_the_removed_slips_are_told_in_one_breath(lines, slips):
    party = Party(duplicates_setup(printed_set="ABCD", **({} if lines.isascii() else CHINESE)))
    for move in (moves.NextRound(), moves.CompareByHand(1)):
        party.submit(move)
    party.submit(moves.CancelByHand(1, len(slips.split())))
    talk(party, "M pass / M confirm" if lines.isascii() else "M 跳过 / M 确认")
    talk(party, lines)
    assert party.view.revealed[0].read_out == tuple(slips.split())


@pytest.mark.parametrize(
    ("options", "start", "each_round"),
    [
        ({}, "M next", "two removed / is it {} / M confirm / two of us put music / M next"),
        (CHINESE, "M 下一步", "去掉两张 / 我猜是{} / M 确认 / 我们两个都写了音乐 / M 下一步"),
    ],
)
def test_a_game_on_paper_takes_at_most_fifteen_commands(options, start, each_round):
    setup = duplicates_setup(printed_set="ABCD", **options)
    party = Party(setup)
    talk(party, " / ".join([start, *(each_round.format(t.word) for t in setup.targets[:6])]))
    assert (party.view.phase, party.view.score) == ("over", 6)
    assert all(len(played.read_out) == 2 for played in party.view.revealed)
    assert sum(line.startswith("(said) moderator") for line in party.log) == 13


def test_on_paper_the_next_round_comes_when_the_talk_dies_down():
    party = guessing()
    talk(party, "M pass / M confirm / ...")
    assert party.command("who's guessing") == "Bo guesses next, in round 2."
    assert party.wait(15).startswith("Round 2. Bo guesses.")


def with_two_removed(lines):
    party = guessing(**({} if lines.isascii() else CHINESE))
    party.submit(moves.CancelByHand(1, 2))
    party.last = talk(party, lines)
    return party


@pytest.mark.parametrize(
    "lines",
    [
        "I think it's flower / Genius! / ... / M confirm",
        "I think it's flower / Genius! / ... / M yes",
        "I think it's flower / I think it's time for another drink / ... / M confirm",
        "I think it's rose / Flower / ... / M no / M confirm",
        "I think it's rose / Flower / ... / Flower! / M confirm",
        "Flower! / Yes! / ... / M confirm",
        "Flower, obviously / You got it! / ... / M confirm",
        "Could be a rose / ... / Or maybe a flower / ... / M yes",
        "Is it a rose? Or a flower? / M confirm",
        "I think it's rose / M can I change it to flower? / M confirm",
        "I think it's rose / Let's make it flower / M confirm",
        "我猜是耳机 / 真聪明 / ... / M 确认",
        "耳机！ / 对了！ / ... / M 确认",
        "我猜是耳环 / 还是耳机吧 / M 确认",
        "嗯，是耳环吗？还是耳机 / M 确认",
    ],
)
def test_a_cheer_leaves_the_guess_and_a_change_of_mind_replaces_it(lines):
    assert with_two_removed(lines).view.score == 1


@pytest.mark.parametrize(
    "line",
    ["M fix the slips", "M fix the score", "M fix the number", "T fix the total", "M fix rose"],
)
def test_a_point_is_not_taken_away_unconfirmed(line):
    assert with_two_removed(f"Is it flower / M confirm / {line}").view.score == 1


@pytest.mark.parametrize(
    ("lines", "slip"),
    [
        ("Genius / Two of us put petal", "petal"),
        ("Two of us put petal / Genius, genius! / We all had coffee", "petal"),
        ("Genius / Wonderful / Two of us put petal", "petal"),
        (
            "I nearly put frog / I should have put stem / Who wrote bee? / We both put petal",
            "petal",
        ),
        ("Two of us put pedal / M fix the slips / Petal, twice", "Petal"),
        ("真聪明 / 牛啊 / 我们俩都写了音乐", "音乐"),
        ("我们俩都写了因为 / M 修改纸条 / 两个音乐", "音乐"),
    ],
)
def test_talk_gives_way_to_the_removed_slips(lines, slip):
    party = with_two_removed("M pass / M confirm" if lines.isascii() else "M 跳过 / M 确认")
    talk(party, lines)
    assert party.resumed().view.revealed[0].read_out == (slip, slip)


@pytest.mark.parametrize(
    ("lines", "count", "said"),
    [
        ("M sorry, it was three removed", 3, "3 were removed."),
        ("M no, three removed", 3, "3 were removed."),
        ("M sorry, all removed", 4, "4 were removed. Ann, no clues are left."),
        ("M 不对，去掉三张", 3, "3"),
    ],
)
def test_the_count_of_removed_slips_can_be_corrected(lines, count, said):
    party = with_two_removed(lines)
    assert said in party.last
    assert party.view.playing.guess is None and party.resumed().view.playing.removed == count


@pytest.mark.parametrize("line", ["M can I pass", "M can I change my guess", "M 可以跳过吗"])
def test_asking_what_is_allowed_makes_no_guess(line):
    party = with_two_removed(line)
    assert party.last and party.view.playing.guess is None and party.awaits[0] == "guess"


def test_on_paper_it_says_again_which_card_to_read():
    party = Party(duplicates_setup(printed_set="ABCD"))
    assert "read card 1" in talk(party, "M next / M which card is it")


@pytest.mark.parametrize("typed", ["T fix round one / T yes", "T fix round 1 to flower"])
def test_a_typed_fix_of_an_earlier_round_leaves_the_latest_alone(typed):
    party = guessing()
    talk(party, f"T rose / T confirm / T next / T none removed / T harp / T confirm / {typed}")
    assert [played.answer for played in party.view.revealed] == ["flower", "harp"]
