"""A child's seat, and the helper's other readings. test_dictating.py plays a child's round."""

import pytest

from moderator.decks.dealing.pictures import picture_card
from moderator.table.store import Store
from moderator.table.table import Table
from tests.support.commands import printed, refusal
from tests.support.forms import Forms, sit, start

NAMES = "Ann, Bo, Cy, Di"


def targets(live):
    return [target.word for target in live.conversation.table._state.setup.targets]


def test_those_who_write_cards_are_told_that_a_child_may_get_them(laptop):
    start(laptop, "cluesome", "phones", child_seats="Bo")
    told = ["Your cards may go to Bo." in sit(laptop, seat).see().text for seat in (0, 1)]
    assert told == [True, False]


@pytest.mark.parametrize(
    ("choice", "children"), [({"child_seats": "bo"}, [1]), ({"all_children": "on"}, [0, 1, 2, 3])]
)
def test_one_choice_gives_picture_cards_spelling_help_and_the_page(laptop, choice, children):
    host = start(laptop, "duplicates", "phones", NAMES, language="zh-Hans", **choice)
    settings = laptop.live.turns.settings
    assert [seat for seat in range(4) if settings.mode(seat) == "child"] == children
    assert [seat for seat in range(4) if settings.wants_spelling_help(seat)] == children
    assert all(picture_card(word, "zh-Hans").picture for word in targets(laptop.live))
    guesser, writer = sit(laptop, 0), sit(laptop, 2)
    host.press("next")
    card = picture_card(laptop.target(), "zh-Hans")
    for phone, sees in ((writer, (card.picture, card.meaning)), (guesser, ("", ""))):
        phone.post("peek", moment=laptop.live.moment)
        assert (phone.reply.json()["picture"], phone.reply.json()["meaning"]) == sees


def test_targets_without_pictures_are_refused_for_a_child(laptop):
    fields = {"game": "duplicates", "names": NAMES, "child_seats": "Bo", "level": "hard"}
    problem = Forms(laptop.home).post("start", duplicates_way="laptop", **fields)
    assert "needs targets with pictures" in problem


def test_a_listener_hears_the_meaning_only_after_the_check_and_the_recap_without(laptop):
    def read(act, **more):
        return (
            bo.post("read", moment=laptop.live.moment, act=act, **more) or bo.reply.json()["text"]
        )

    host = start(laptop, "duplicates", "phones", NAMES, level="pictures")
    ann, bo, cy, di = (sit(laptop, seat) for seat in range(4))
    bo.post("mode", mode="reader")
    host.press("next")
    target = laptop.target()
    assert "too late" in read("meaning")
    assert read("meaning", checked="yes") == f"{target}. {picture_card(target, 'en').meaning}"
    assert target not in read("recap") and read("time") == "No timer is running."
    for phone, text in ((bo, "wry"), (cy, "wry"), (di, "zephyr")):
        phone.post("clue", text=text)
    host.press("next")
    ann.post("guess", blank="yes")
    host.press("confirm")
    assert read("recap").startswith("The last round's clues were zephyr. wry was removed")
    assert target in read("recap")


def test_a_listener_can_ask_for_the_time_left(laptop):
    host = start(laptop, "cluesome", "phones", cards=1, seconds=60)
    bo = sit(laptop, 1)
    bo.post("mode", mode="reader")
    host.press("next", "next", "card:4", "next", "pause")
    laptop.live.conversation.timer.left_seconds = 41.5
    assert 'data-act="time"' in bo.see().text
    bo.post("read", act="time")
    assert bo.reply.json()["text"] == "42 seconds are left."


def test_the_kit_prints_pictures_and_the_terminal_seats_a_child(tmp_path):
    def kit(*options):
        return printed("kit", "--output", tmp_path / "kit.html", *options).split()[-1]

    play = "play", "duplicates", "--players", NAMES, "--child", "Bo", "--json", "--set"
    assert "needs targets with pictures" in refusal(*play, kit("--level", "hard"))
    assert 'class="picture"' not in (tmp_path / "kit.html").read_text()
    printed(*play, kit("--level", "pictures"))
    state = Table(Store(), Store().game())._state
    assert state.options.children == state.options.helped == (1,)
    page = (tmp_path / "kit.html").read_text()
    assert all(picture_card(each.word, "en").picture in page for each in state.setup.targets)
