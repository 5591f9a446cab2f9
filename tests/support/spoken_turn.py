"""One turn of Cluesome by voice, with a moderator that is known only by its link."""

import html
import re
import sys
import time

from tests.support.forms import Forms
from tests.support.sound_card import wait_until
from tests.support.voices import speak

# What the table says, by the title of the host's page.
REPLIES = {
    "Write your cards": "moderator, next",
    "Pass the cards": "moderator, next",
    "Alice picks a card": "It's Susan's",
    "Alice gives a clue": "moderator, pens down",
    "Robert, (what|once)": "hospital",
    "Carol, (what|once)": "window",
    "David, (what|once)": "garden",
    "Alice, who got it": "Carol got it. It was window",
    "Alice, what is the answer": "window",
    "Only Carol got it": "moderator, confirm",
}
_MOST_REMARKS = 20


def play_a_turn(link, card):
    """The game is started on the page. All the rest is spoken, and the moderator speaks too."""
    host = Forms(link)

    def shown(name):
        found = re.search(rf'id="{name}".*?>(.*?)</(h1|div)>', host.see().text, re.DOTALL)
        return " ".join(html.unescape(re.sub("<.*?>", " ", found[1])).split())

    def is_listening():
        time.sleep(0.25)
        return speaker.is_quiet_for(0.7) and 'data-state="listening"' in host.see().text

    def wait_to_leave(title):
        deadline = time.monotonic() + 15
        while shown("title") in (title, "One moment") and time.monotonic() < deadline:
            time.sleep(0.25)

    sounds = {cue: speak(text, "john") for cue, text in REPLIES.items()}
    with card.record("room") as speaker:
        names = "Alice, Robert, Carol, David, Susan"
        assert host.post("start", game="cluesome", cluesome_way="paper", names=names) is None
        wait_until(lambda: speaker.loud_at, 180)
        for _ in range(_MOST_REMARKS):
            wait_until(is_listening, 240)
            title, said = shown("title"), shown("captions")
            print(f"{title} | {said}", file=sys.stderr)
            if title == "Robert picks a card":
                assert "A Cluesome!" in said and 'id="notice-' not in host.html, host.html
                return
            (cue,) = (cue for cue in REPLIES if re.match(cue, title))
            card.play(sounds[cue])
            wait_to_leave(title)
    raise AssertionError("The turn never ended.")
