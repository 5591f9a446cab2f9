"""The family setting changes what the room is shown, and nothing that is stored or scored."""

import re

from moderator.speech.events import Hearing
from moderator.web.setup.sound import sound_pulse
from tests.support.forms import Forms, sit, start


def shown(device):
    return re.sub("<[^>]*>", " ", device.see().text)


def test_a_rude_guess_is_stored_whole_and_masked_on_every_page(laptop):
    host = start(laptop, "cluesome", "paper")
    host.press("next", "next", "card:4", "next")
    assert host.post("mend", seat=1, text="Dick Cheney") is None
    assert laptop.live.view().clue.guess_of(1).text == "Dick Cheney"
    room = Forms(f"{laptop.home.partition('/host')[0]}/room/{laptop.live.links.room}")
    assert "D*** Cheney" in shown(room)
    for device in (host, room, Forms(f"{host.url}/record")):
        assert "Dick" not in shown(device)
    assert re.search('<input data-obscene [^>]*value="Dick Cheney"', host.html)
    laptop.app.settings.family = False
    assert "Dick Cheney" in shown(room)


def test_what_is_being_heard_and_an_earlier_game_are_masked_too(laptop):
    host = start(laptop, "cluesome", "paper")
    host.press("next", "next", "card:4", "next")
    conversation = laptop.live.conversation
    laptop.do(conversation.hear, Hearing(conversation.listening.ticket, "dick cheney"))
    assert laptop.do(sound_pulse, laptop.app, laptop.live)["partial"] == "d*** cheney"
    for line in ("Dick Cheney", "lime", "fig", "yes, it was Dick Cheney", "confirm"):
        laptop.do(conversation.type, line)
    review = shown(Forms(f"{laptop.home}/games/1"))
    assert "D*** Cheney" in review and "Dick" not in review


def test_a_player_can_read_the_card_in_their_own_hand(laptop):
    host = start(laptop, "cluesome", "phones", cards=1)
    phones = [sit(laptop, seat) for seat in range(5)]
    for number, phone in enumerate(phones):
        assert phone.post("cards", card=f"Dick Cheney {number}") is None
    if laptop.live.view().phase == "cards":
        host.press("next")
    assert "Dick Cheney" in shown(phones[2])
