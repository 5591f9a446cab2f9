"""The cluer's names and the transcripts check each other. Ann clues Gus's card to five guessers."""

import gc
import json
import weakref

import pytest

from moderator.dialogue.understanding.commands import Command
from moderator.games.cluesome.moves import MendGuess
from moderator.games.moves import Leave
from moderator.sheets.files import export
from moderator.speech.events import Heard, Transcript
from moderator.words.phrases.spoken import without_stops
from tests.dialogue.cluesome.test_quick_pace import guesses, lock, scores, typed_cards
from tests.support.tables import ANN, BO, CY, DI, ED, FLO, Party, cluesome_setup

CHINESE = ("小明", "小红", "老王", "阿芳", "大伟", "丽丽", "阿强")


def table(lines="", players=7, **options):
    """After pens down. "/" parts the lines, and M is the wake word."""
    party = Party(cluesome_setup(players, **options))
    for command in (Command("next"), Command("next"), Command("card", 6), Command("next")):
        party.conversation.command(command)
    party.last = talk(party, lines)
    return party


def talk(party, lines):
    said = ""
    for line in filter(None, lines.split(" / ")):
        line = without_stops(line)
        said = party.command(line[2:]) if line.startswith("M ") else party.say(line)
    return said


def finish(party, **slips):
    """Players answer truthfully about their slips, and the host confirms."""
    while party.awaits[0] == "slip":
        party.say("Yes" if slips.get(party.awaits[1]) else "No")
    party.command("confirm")
    assert party.view.card.ending == "scored", party.log
    return party.view.card.answer, party.view.card.right


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (
            "Cheers everyone! / Penguin / Nun / Waiter / Puffin / Yes, Bo got it, it was penguin",
            "penguin",
        ),
        (
            "Lovely wine / Penguin / Nun / Waiter / Puffin / Yes, Bo got it, it was penguin",
            "penguin",
        ),
        ("Lemon. Lemon! / Lime / Pear / Fig / Yes, Bo got it / Lemon", "Lemon"),
        ("Lemon / Lemon / Lime / Pear / Fig / Yes, Bo got it / Lemon", "Lemon"),
        ("Cat / Cats / Dog / Fish / Hen / Yes, it was cat / Yeah, well, I put cats", "cat"),
        ("Harp / a / b / c / d / No thanks, I'm driving / Yes, it was harp", "harp"),
        ("Harp / a / b / c / d / No / Yes, it was harp", "harp"),
        ("Harp / a / b / c / d / No / Hang on, Bo got it! / Harp", "Harp"),
        ("Paris / a / b / c / d / Yes / Well it's Paris, isn't it", "Paris"),
        ("Paris / a / b / c / d / Yes / Yes, thank God. / Paris", "Paris"),
        ("Star Wars / a / b / c / d / Finally! Star Wars.", "Star Wars"),
        ("Pizza / a / b / c / d / Yes, pizza! Only Bo though.", "pizza"),
        ("pizza / a / b / c / d / yes bo got it it was pizza", "pizza"),
        ("Philip K. / Dick / a / b / c / d / Bo did! It was Philip K. Dick.", "Philip K. Dick"),
        ("Cat / a / b / c / d / Nobody / Oh wait, Bo did! It was cat", "cat"),
        ("Cat / Cap / b / c / d / Cy was close but Bo got it / Cat", "Cat"),
        ("Cat / a / b / c / d / Good old Bo nailed it, cat", "cat"),
        ("Cat / a / b / c / d / Bo got it / Oh my god I can't believe it / It was cat", "cat"),
        ("Dog / Cat / b / c / d / Cy got it, it was cat / No, Bo got it, it was dog", "dog"),
        ("cat / a / b / c / d / mumble got it it was cat", "cat"),
        ("Know / a / b / c / d / Bo got it / No", "No"),
        ("Flo / a / b / c / d / Bo got it / It was Flo", "Flo"),
        ("Cat / Cap / b / c / d / Bo and Cy, it was cat / Yes please, a small one", "cat"),
        ("Dr. No / a / b / c / d / Yes, it was Dr. No", "Dr. No"),
    ],
)
def test_only_bo_scores(lines, answer):
    party = table(lines)
    assert finish(party, Bo=True) == (answer, (BO,))
    assert scores(party) == {ANN: 2, BO: 1}


def test_when_the_witnesses_agree_nobody_is_asked():
    party = table("Penguin / Nun / Waiter / Penguin / Zebra")
    assert party.last.startswith("Who got it, Ann?")
    assert party.say("Bo and Ed did! It was penguin.").startswith("Penguin: Bo and Ed. Confirm?")


def test_a_name_that_ends_in_s_is_not_taken_for_another():
    party = table("a / b / c / d / Cat", ("Ann", "Bo", "Cy", "Di", "Ed", "Gus", "Flo"))
    assert party.say("Gus got it, it was cat").startswith("Cat: only Gus.")


def test_in_chinese():
    said = "来来来，干杯！ / 哎呀我瞎写的，包子。 / 饺子，饺子！ / 饺子 / 馒头 / 面条"
    party = table(said, CHINESE, language="zh-Hans")
    party.last = talk(party, "有，老王和阿芳猜对了。 / 当然是饺子啦。")
    assert guesses(party) == ["包子", "饺子", "饺子", "馒头", "面条"]
    assert party.last.startswith("饺子：老王和阿芳。确认吗？")


def test_in_chinese_a_reveal_keeps_a_guessed_ending_and_a_near_miss_is_no_yes():
    calls = "酒吧 / 饺子 / 包子 / 馒头 / 面条"
    assert table(f"{calls} / 小红对了，是酒吧", CHINESE, language="zh-Hans").view.card.right == (
        BO,
    )
    assert (
        table(f"{calls} / 小红很接近但是不对", CHINESE, language="zh-Hans").view.phase == "clueing"
    )
    assert table(f"{calls} / 除了小红都不对", CHINESE, language="zh-Hans").view.phase == "revealing"


def test_after_irregular_calling_a_bare_yes_is_asked_who():
    party = table("Lovely wine / Penguin / Nun / Waiter / Puffin / Zebra / Yes, it was penguin")
    assert party.last == "Penguin. Who got it, Ann?"
    party.say("Bo")
    assert finish(party, Bo=True) == ("penguin", (BO,))
    assert guesses(party) == ["Penguin", "Nun", "Waiter", "Puffin", "Zebra"]
    assert party.resumed().view == party.view


def test_seats_that_cannot_be_mended_are_marked_unsure():
    party = table(
        "Nun / Lovely wine / Waiter / Penguin / Puffin / Zebra / Di got it, it was penguin"
    )
    assert finish(party, Di=True) == ("penguin", (DI,))
    (clue,) = json.loads(export(party.table))["turns"][0]["cards"][0]["clues"]
    assert clue["unsure"] == ["Bo", "Cy"] and guesses(party)[2:] == ["Penguin", "Puffin", "Zebra"]
    assert party.command("what did Bo say") == "Bo: perhaps Nun."


@pytest.mark.parametrize(
    ("lines", "called"),
    [
        ("Pasta / Not pizza, that's for sure", ["Pasta"]),
        ("Pasta / No, it's your turn / I didn't put pizza.", ["Pasta"]),
        ("Star Wars. Sorry Bo, I know you hate it.", ["Star Wars"]),
        ("Alien / Sorry, I mean Aliens, with an S.", ["Aliens"]),
        ("Cheers! / Ann, it's your go. / Thank you. / Mine's rubbish. / Yeah.", []),
        ("Cheers / Cheers", ["Cheers"]),
        ("Oh God, this is so stupid, I went with Venice. / Fine, banana.", ["Venice", "banana"]),
        ("Damn it, I had Paris as well. / No clue, sorry, I was getting a drink.", ["Paris", None]),
        (
            "Oh I nearly put pizza, but I went for lasagne. / I wanna say violin?",
            ["lasagne", "violin"],
        ),
        ("I've got Rome and Cy's got Verona. / Oslo", ["Rome", "Verona", "Oslo"]),
        ("Yes, pizza! Only Flo though.", []),
    ],
)
def test_calling(lines, called):
    party = table(lines)
    assert guesses(party) == called and party.conversation.step.seat == len(called) + 1


@pytest.mark.parametrize(
    ("lines", "called"),
    [
        ("a / M come back to Cy / c / d / e / b", "abcde"),
        ("a / Skip me, I'm still thinking. / c / d / e / b", "abcde"),
        ("a / c / M you skipped Cy / b / c / d / e", "abcde"),
        ("a / x / c / d / e / Hey, you skipped me, I haven't said mine yet. / Cy / b", "abcde"),
        ("a / x / b / c / d / e / M you're one behind, Cy said b", "abcde"),
        ("a / I need the loo / b / You're one behind / c / d / e", "abcde"),
        ("a / M Cy's in the loo, come back to him / c / d / e / b", "abcde"),
        ("x / Come back to me / Start the guesses again / a / b / c / d / e", "abcde"),
        ("x / y / M right, go round again / a / b / c / d / e", "abcde"),
        ("x / y / z / w / v / No / M start the guesses again / a / b / c / d / e", "abcde"),
    ],
)
def test_the_calling_can_be_repaired(lines, called):
    party = table(lines)
    assert (guesses(party), party.awaits) == (list(called), ("anyone", "Ann"))
    assert scores(party) == {ANN: -1} and party.resumed().view == party.view


@pytest.mark.parametrize(
    "said",
    [
        "hang on, that point should have gone to Cy, not Di",
        "give Di's point to Cy",
        "it was Cy who had penguin, not Di",
        "move the point to Cy",
    ],
)
def test_a_point_is_moved_afterwards(said):
    party = table("a / b / Penguin / c / d / Yes, it was penguin / M confirm")
    assert party.command(said) == "Penguin: only Cy. Confirm?"
    party.command("confirm")
    assert scores(party) == {ANN: 2, CY: 1}


@pytest.mark.parametrize(
    "said", ["Hey, I had it too!", "I didn't write penguin", "No, that was me, not Di!"]
)
def test_an_objection_at_the_confirmation_asks_the_cluer(said):
    party = table(f"a / b / Penguin / c / d / Yes, it was penguin / {said}")
    assert party.awaits == ("who", "Ann")


@pytest.mark.parametrize(
    "said",
    [
        "Bo didn't actually have it, Ed did",
        "take Bo's point and give it to Ed",
        "that should be Ed's one not Bo's",
    ],
)
def test_a_point_is_moved_in_other_words_after_a_question(said):
    party = table("Cat / a / b / c / d / Bo did, it was cat / M confirm")
    assert party.command(said) == "Move the point to Ed?"
    party.command("that's right")
    assert scores(party) == {ANN: 2, ED: 1}


def test_a_name_that_is_an_everyday_word_needs_its_capital():
    party = table("a / Cat / b / c / d", ("Ann", "Will", "Pat", "May", "Ed", "Flo", "Gus"))
    assert party.say("I will say Pat may have got it, it was cat").startswith("Cat: only Pat.")


def test_a_host_who_says_who_had_it_too_soon_changes_no_guess():
    assert guesses(table("a / b / M Bo had it")) == ["a", "b"]


@pytest.mark.parametrize(
    "lines",
    [
        "Yes / No, nobody got it",
        "Yes / M nobody",
        "Sorry Bo, nobody",
        "Bo, you were so close! But no",
    ],
)
def test_a_miss_stays_a_miss(lines):
    party = table(f"a / b / c / d / e / {lines}")
    assert (party.view.phase, party.view.card.answer) == ("clueing", None)


@pytest.mark.parametrize(
    "clue", ["It's like a harp", "It's a harp", "It was invented in Egypt", "Yes"]
)
def test_the_next_clue_is_not_taken_for_a_reveal(clue):
    assert table(f"Harp / a / b / c / d / No / {clue}").view.phase == "clueing"


def test_a_reply_that_is_neither_yes_nor_no_repeats_the_question():
    party = table("Cat / Cats / Dog / Fish / Hen / Yes, it was cat")
    assert party.say("Pardon the handwriting") == "Cy, yes or no: did you write cat?"
    assert party.command("next") == "Yes or no? Cy, did you write cat?"


def test_a_typed_command_is_never_a_guess():
    party = table("flower / b")
    party.type("fix Bo flour")
    assert party.conversation.words_in("fix Cy bee") is None
    assert (guesses(party), party.awaits) == (["flour", "bee"], ("guess", "Di"))
    party.type("fix the roof", '"fix Bo flour"', "void card")
    assert guesses(party)[2:] == ["fix the roof", "fix Bo flour"] and party.view.card.ending


def test_a_likely_command_is_offered_and_the_table_plays_on_under_it():
    party = table("a")
    assert party.command("that clue's basically multiple choice") == "Rule the clue out?"
    party.say("b")
    assert (guesses(party), party.awaits) == (["a", "b"], ("guess", "Di"))
    assert "ruled out" in talk(party, "M that's cheating surely / M yes")


def test_two_commands_in_one_breath_are_both_obeyed_or_neither():
    party = table("Cat / a / b / c / d / Yes, it was cat")
    assert party.command("Ed too, and confirm").startswith("One at a time")
    assert party.view.card.right == (BO,)
    assert party.command("confirm and read the scores").count("Ann") == 2
    assert party.view.card.ending == "scored"


@pytest.mark.parametrize("how", ["say", "type"])
def test_nobody_takes_up_a_guess_that_was_not_called_aloud(how):
    party = typed_cards()
    lock(party, CY, "flour"), party.command("pens down")
    for name in ("Cy", "Di"):
        assert getattr(party, how)(f"same as {name}") == "Bo, what did you write?"
    party.say("a"), party.say("b")
    assert "has not called" in party.type("fix Bo same as Cy")
    assert party.view.card.right == (CY,)


def test_me_too_after_a_fix_copies_the_last_caller():
    party = table("a / b / M Bo said x / Me too")
    assert guesses(party) == ["x", "b", "b"]


def test_whoever_copied_a_guess_that_is_taken_away_is_asked():
    party = table("a / b / c / Cat / Me too / Yes, it was cat")
    assert party.command("not Ed") == "Flo, did you write cat?"
    assert finish(party, Flo=True) == ("cat", (FLO,))
    party = table("a / b / c / Cat / Me too / Yes, it was cat / M confirm")
    party.conversation.command(Command("not", ED))
    assert scores(party)[FLO] == 1 and party.awaits[0] == "question"
    party.command("yes")
    assert scores(party) == {ANN: 2, FLO: 1}


def test_with_a_typed_card_the_cluer_is_asked_only_after_irregular_calling():
    party = typed_cards()
    assert talk(party, "M pens down / a / b / c").endswith("Nobody. Another clue.")
    assert talk(party, "M pens down / Cheers everyone / a / floor / c").startswith(
        "Who got it, Ann?"
    )
    assert "flour" not in party.say("Cy did")
    party.command("yes")
    assert finish(party, Cy=True) == ("flour", (CY,))


def test_removing_the_last_awaited_guesser_shows_nothing_and_can_be_undone():
    party = typed_cards()
    lock(party, BO, "flour"), lock(party, CY, "sun")
    assert "Shall I go on?" in party.submit(Leave(DI))
    party.command("undo")
    assert "flour" not in repr(party.lines) and party.view.card.guessers == (BO, CY, DI)
    party.submit(Leave(DI))
    assert "only Bo" in party.command("next")


def test_those_who_leave_keep_their_guess_and_pay_for_their_clue():
    party = typed_cards()
    lock(party, BO, "flour"), party.submit(Leave(BO)), lock(party, CY, "a")
    assert "only Bo" in lock(party, DI, "b")
    party = typed_cards()
    lock(party, BO, "sun"), party.submit(Leave(ANN))
    assert scores(party) == {ANN: -1}


class Sound:
    def __init__(self, **weights):
        self.weights, self.weighed = weights, []

    def weigh(self, texts):
        self.weighed += texts
        return [self.weights.get(text.split()[-1].lower(), -12.0) for text in texts]


def hear(party, text, *alternatives, **weights):
    sound = Sound(**weights)
    party.hear(Heard(party.ticket, Transcript(text, alternatives, sound=sound)))
    return sound


def test_a_named_guessers_plural_does_not_become_the_answer():
    party = table()
    hear(party, "cats", cats=0, cat=-9)
    for word in "abcd":
        hear(party, word)
    hear(party, "Bo did, it was cat", cat=0, cats=-3)
    assert (party.view.card.answer, party.awaits) == ("cat", ("slip", "Bo"))


def test_sounds_are_weighed_only_after_the_reveal_and_go_with_their_card():
    party = table()
    sounds = [
        hear(party, "free", "three", free=0, three=-0.5, tree=-6),
        hear(party, "threw", three=-1),
    ]
    sounds += [hear(party, "threes", three=-9, tree=-9), hear(party, "d"), hear(party, "e")]
    assert not any(sound.weighed for sound in sounds)
    hear(party, "Bo did, it was tree", "Bo did, it was three", tree=0, three=-1, free=-8)
    asked = []
    while party.awaits[0] == "slip":
        asked.append(party.awaits[1])
        party.say("Yes" if asked == ["Bo"] else "No")
    assert (party.view.card.answer, asked, scores(party)) == ("three", ["Bo", "Cy"], {ANN: -1})
    kept, sounds = weakref.ref(sounds[0]), None
    party.command("confirm"), gc.collect()
    assert kept() is None


@pytest.mark.parametrize("said", ["Two people got it, it was harp", "Yes, a couple of you. Harp."])
def test_her_count_finds_a_right_guess_that_was_misheard(said):
    party = table(f"Harp / Pizza / Cello / Flute / Drum / {said}")
    assert party.awaits == ("who", "Ann")
    party.say("Bo and Cy")
    assert finish(party, Cy=True)[1] == (BO, CY)


def test_a_count_that_agrees_costs_no_question():
    party = table("Harp / Harp / Cello / Flute / Drum / Two of you! It was harp")
    assert party.last.startswith("Harp: Bo and Cy. Confirm?")


@pytest.mark.parametrize("said", ["Everyone except Ed, it was harp", "Everybody but Ed / Harp"])
def test_she_may_name_those_who_missed(said):
    party = table(f"Harp / Hot / Harp / Flute / Harp / {said}")
    assert finish(party, Cy=True)[1] == (BO, CY, DI, FLO)


def test_pens_down_goes_on_when_her_no_was_missed():
    party = table("a / b / c / d / e / Not a sausage / M pens down")
    assert party.last.startswith("Did the last clue fail?")
    assert party.command("yes") == "Bo?" and len(party.view.card.clues) == 2


def test_an_offer_that_was_accepted_is_not_asked_again():
    party = table("M Di has to catch her train, she's leaving")
    assert party.last == "Is Di leaving the game?"
    assert party.command("yes").startswith("Di has left.")


def test_help_at_the_clue_offers_pens_down():
    assert "you can say: pens down;" in table("a / b / c / d / e / No / M help").last


def called(lines):
    """Bo to Flo have called, and Di's is the third guess."""
    if lines.isascii():
        return table(f"Moon / Sun / Star / Comet / Mars / {lines}")
    return table(f"月亮 / 太阳 / 熊猫 / 彗星 / 火星 / {lines}", CHINESE, language="zh-Hans")


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        ("Di got it, it's star, like in the sky", "star"),
        ("Di got it! It was star. Thanks for that one, Gus", "star"),
        ("Di! It was star, how did the rest of you miss that", "star"),
        ("Di got it, it was Star, Interrupted Again", "Star, Interrupted Again"),
        ("That's Di, with star", "star"),
        ("Di got it, it was star all along", "star"),
        ("阿芳答对了，是熊猫，太厉害了", "熊猫"),
        ("阿芳猜对了，熊猫没错", "熊猫"),
        ("阿芳猜对了，我出的是熊猫", "熊猫"),
    ],
)
def test_a_remark_after_the_answer_is_no_part_of_it(lines, answer):
    assert called(lines).view.card.answer == answer


@pytest.mark.parametrize(
    "lines",
    [
        "Good try, Bo / Nobody",
        "Was it Bo? / Nobody",
        "Oh, Bo / Nobody",
        "Same as Di / Nobody",
        "Nobody / Yeah, it was too hard",
        "没人猜中 / 对，是一种动物",
        "是月亮吗？ / 都不对",
        "是不是月亮啊 / 不是，没人猜中",
        "跟阿芳一样 / 都不对",
    ],
)
def test_a_guessers_words_are_no_verdict(lines):
    party = called(lines)
    assert (party.view.phase, party.view.card.answer) == ("clueing", None)


@pytest.mark.parametrize(
    ("line", "awaits"),
    [
        ("I said star too", "who"),
        ("Hang on, I said star too", "who"),
        ("Hey, I wrote star", "who"),
        ("M I had it too", "who"),
        ("No, nobody got it", "who"),
        ("I said moon too", "confirm"),
        ("我也写的熊猫啊", "who"),
        ("还有我呢", "who"),
    ],
)
def test_a_dispute_at_the_confirmation_goes_back_to_the_cluer(line, awaits):
    reveal = "Di got it, it was star" if line.isascii() else "阿芳猜中了，是熊猫"
    assert called(f"{reveal} / {line}").awaits[0] == awaits


@pytest.mark.parametrize("reply", ["Yes, but with an S", "Yes, but plural"])
def test_a_yes_with_a_but_is_no_yes(reply):
    party = table(f"Moon / Sun / Stars / Comet / Mars / Di got it, it was star / {reply}")
    assert party.awaits == ("slip", "Di") and guesses(party)[2] == "Stars"


def test_guesses_after_a_remark_are_unsure_though_the_right_one_came_before_it():
    party = table("Moon / That dog is so cute / Sun / Star / Comet / Mars / Bo got it, moon")
    assert finish(party) == ("moon", (BO,))
    assert [each.is_unsure for each in party.view.clue.guesses] == [False, *[True] * 4]


@pytest.mark.parametrize("asked", ["can I pass", "can we pass", "can I change my guess"])
def test_asking_what_is_allowed_leaves_the_calling_where_it_was(asked):
    party = table(f"Moon / M {asked}")
    assert party.awaits == ("guess", "Cy") and len(party.last.split()) > 8


def test_a_table_that_ignores_which_player_gets_its_question_back():
    party = table("Moon / M fix")
    assert "cancel" in party.say("Sun")
    assert party.say("Sun") == "Cy?"


@pytest.mark.parametrize(
    "said", ["add Hal", "Hal has just arrived", "we've got a new player, Hal", "can Hal play"]
)
def test_a_latecomer_in_plain_words(said):
    assert called(f"Nobody / M {said} / M yes").view.seating.names[-1] == "Hal"


@pytest.mark.parametrize("said", ["we're done for tonight", "that's it, game over", "time for bed"])
def test_being_done_for_tonight_is_no_pens_down(said):
    party = called(f"Nobody / M {said}")
    assert party.step == "end" and len(party.view.card.clues) == 1


def test_a_correction_after_the_finish_names_the_new_winners():
    party = called("Di got it, it was star / M confirm / M end the game / M now / M Ed too / M yes")
    assert "Di and Ed share the win!" in party.last


@pytest.mark.parametrize("reply", ["after this turn", "confirm"])
@pytest.mark.parametrize("said", ["end the game", "good night"])
def test_ending_the_game_says_that_a_result_on_show_would_be_dropped(said, reply):
    party = called(f"Di got it, it was star / M {said}")
    assert "isn't confirmed" in party.last
    assert "Ann wins with 2!" in talk(party, f"M {reply} / M confirm")


@pytest.mark.parametrize("said", ["Ed", "M Ed"])
def test_a_name_at_the_confirmation_is_asked_about(said):
    assert called(f"Di got it, it was star / {said}").awaits == ("slip", "Ed")


def test_a_right_guess_for_an_earlier_clue_is_told_why_it_does_not_score():
    party = called("Nobody / M pens down / a / b / Star / d / e / Di got it, star / M confirm")
    assert "last clue scores" in party.submit(MendGuess(1, 1, ED, "star"))


def test_a_command_that_was_nearly_heard_is_offered_in_place_of_one_that_does_not_fit():
    party = called("Nobody")
    assert party.command("cancel", "pens down") == "Pens down?"
    assert party.command("yes") == "Bo?"


@pytest.mark.parametrize("again", ["Cy had cat", "Cy got it, it's cat", "The answer is cat"])
def test_a_cluer_who_repeats_herself_does_not_answer_for_another_player(again):
    party = table(f"Cats / Cat / a / b / c / Cy got it, it was cat / {again}")
    assert party.awaits == ("slip", "Bo")
    assert finish(party) == ("cat", (CY,))


@pytest.mark.parametrize(
    "line",
    [
        "Well done Ed!",
        "Good one, Gus",
        "Good card, Gus",
        "Was that yours, Gus?",
        "M did Ed get it too?",
        "M was that Gus's card?",
        "M did Di get a point?",
    ],
)
def test_talk_about_the_last_card_does_not_choose_the_next(line):
    party = called(f"Di got it, star / M confirm / {line}")
    assert party.awaits == ("author", "Bo")
    assert party.say("Mine's from Flo") and party.view.card.author == FLO


@pytest.mark.parametrize("line", ["Same as before", "Same as last time", "跟刚才一样", "我不改"])
def test_a_guess_that_is_kept_from_the_last_clue_is_asked_for(line):
    again = "Nobody / M pens down / Rat" if line.isascii() else "都不对 / M 停笔 / 老鼠"
    party = called(f"{again} / {line}")
    assert len(party.view.clue.guesses) == 1 and party.last


def test_asking_whether_somebody_was_right_gives_no_point():
    party = called("阿芳猜中了，是熊猫 / M 大伟也对吗")
    assert "彗星" in party.last and party.view.card.right == (DI,)


def test_talk_about_an_earlier_clue_is_no_guess():
    party = called("Nobody / M pens down / M Cy had it on the first clue")
    assert not party.view.clue.guesses


@pytest.mark.parametrize(
    ("reveal", "right"),
    [
        ("bo and di it was free willy", (BO, DI)),
        ("bo and di both had free willy", (BO, DI)),
        ("bo and di got it free willy", (BO, DI)),
        ("just cy it was jaws", (CY,)),
        ("well done cy it was jaws", (CY,)),
    ],
)
def test_a_reveal_with_no_pauses_in_it(reveal, right):
    party = table(f"free willy / jaws / free willy / nemo / flipper / {reveal}")
    assert party.awaits[0] == "confirm" and party.view.card.right == right


def test_a_card_that_is_a_players_name():
    names = ("Ann", "Pat", "June", "Will", "Mark", "Rose", "Gus")
    party = table("June / July / May / August / April / Pat got it, it was June", names)
    assert party.last.startswith("June: only Pat.")


def test_a_name_in_a_correction_is_not_the_answer():
    party = called("Di got it, star / M no, it was Ed")
    assert party.view.card.answer == "star" and party.awaits[0] == "slip"


def test_a_typed_fix_stores_none_of_its_own_words():
    party = table("Moon / Sun")
    party.type("fix Bo to flour")
    assert guesses(party) == ["flour", "Sun"]


def test_a_point_is_taken_off():
    party = called("Di and Ed got it, star / Yes / M confirm / M take a point off Ed / M confirm")
    assert party.view.cards[0].right == (DI,)


@pytest.mark.parametrize(("said", "name"), [("小刚来了", "小刚"), ("加一个人，叫刘强", "刘强")])
def test_a_chinese_latecomer_keeps_the_whole_name(said, name):
    assert called(f"都不对 / M {said} / M 是的").view.seating.names[-1] == name


def test_guesses_after_a_lost_line_are_unsure():
    party = table("Sun / Star / Mars / Comet / Comet / Cy got it, it was moon")
    assert finish(party, Cy=True) == ("moon", (CY,))
    assert all(party.view.clue.called(seat).is_unsure for seat in (DI, ED))


def test_after_a_miss_on_a_typed_card_doubtful_guesses_are_unsure_and_a_name_reopens_it():
    party = typed_cards()
    talk(party, "M pens down / Star / Oh I love this song / Moon / Rocket / Nobody got it")
    assert party.step == "clue_again" and all(each.is_unsure for each in party.view.clue.guesses)
    assert "reveal the card" in party.say("Cy's right")
