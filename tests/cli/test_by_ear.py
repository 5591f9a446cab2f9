"""The read-aloud helper at a terminal. The blind player goes only by what is spoken."""

import re
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from moderator.cli.main import moderator
from moderator.language import language_named
from moderator.settings import Settings
from tests.support.commands import printed, refusal
from tests.support.models import link_models
from tests.support.overhearing import Ears
from tests.support.sound_card import EARPHONES, VirtualSoundCard
from tests.support.terminal import ENTER, Terminal, uncovered
from tests.support.voices import padded, speak

TABLES = {
    "en": (("Ann", "Bo", "Cy", "Di"), ("quokka", "zeugma")),
    "zh-Hans": (("小安", "小波", "晨晨", "丁丁"), ("鸸鹋", "饕餮")),
}
# No test here types on after a turn has been cut short.
NO_PAUSE = "from moderator.cli.terminal import handover; handover._TYPING_PAUSE_SECONDS = 0"


@pytest.fixture(autouse=True)
def one_wording_for_each_line(home):
    Settings(lively=False).save()


class Game:
    """The second player is blind."""

    def __init__(self, terminal, ears, card, code):
        self.terminal, self.ears, self.card = terminal, ears, card
        self.language, (self.names, self.clues) = language_named(code), TABLES[code]
        self.blind = self.names[1]
        self.how_to_type = self.say("terminal.seats.type", label=self.say("duplicates-seat.clue"))

    def say(self, key, **values):
        return self.language.say(key, **values)

    def command(self, name, text=""):
        self.terminal.type(self.language.data(f"commands.{name}.phrases")[0].format(text=text))

    def press(self, keys, place="earphones", text=""):
        self.terminal.press(keys)
        return self.ears.hear(place, text)

    def target_in(self, text):
        return re.search(
            re.escape(self.say("duplicates-seat.read.target", text="@")).replace("@", "(.+?)"), text
        )[1]

    def put_the_earphones_on(self, keys=ENTER):
        self.press(keys, "room", self.say("terminal.seats.check", name=self.blind))
        assert self.press("h") == self.say("helper.check")
        return self.press("y")

    def write_by_ear(self, clue):
        self.ears.hear("room", self.say("terminal.seats.open.aloud", name=self.blind))
        target = self.target_in(self.put_the_earphones_on())
        self.press("w", text=self.how_to_type)
        self.press(clue + ENTER, text=self.say("helper.handed_in.clue", text=clue))
        self.terminal.type("", then=self.say("duplicates.has_written", name=self.blind))
        return target

    def write_by_sight(self, name, clue):
        terminal = self.terminal
        terminal.expect(self.say("duplicates-seat.invitations.next", name=name))
        terminal.type("", then=self.say("terminal.seats.cover.player", name=name))
        target = self.target_in(terminal.type("", then=self.how_to_type))
        terminal.type(clue, then=self.say("duplicates.has_written", name=name))
        return target


@contextmanager
def playing(tmp_path, code="en", earphones=EARPHONES, options=()):
    names, ears = TABLES[code][0], Ears(tmp_path / "overheard")
    command = "play", "duplicates", "--players", ",".join(names), "--helper", names[1]
    command += "--language", code, "--earphones", earphones, *options
    first = f"{ears.tapping}; {NO_PAUSE}"
    with VirtualSoundCard() as card, Terminal(*command, env=card.env, first=first) as tty:
        game = Game(tty, ears, card, code)
        ears.hear("room", game.say("duplicates.steps.ready.say"))
        game.command("next")
        yield game


@pytest.mark.parametrize("code", TABLES)
def test_a_blind_player_takes_every_role(tmp_path, code):
    with playing(tmp_path, code, options=("--rounds", "3")) as game:
        ears, (common, rare) = game.ears, game.clues
        for number in range(3):
            guesser = game.names[number % 4]
            ears.hear("room", game.say("duplicates.round", number=number + 1, name=guesser))
            begun = ears.heard
            writers = [game.names[(number + step) % 4] for step in (1, 2, 3)]
            writers.sort(key=game.names.index)
            (target,) = {
                game.write_by_ear(clue) if name == game.blind else game.write_by_sight(name, clue)
                for name, clue in zip(writers, (common, common, rare), strict=True)
            }
            if guesser != game.blind:
                ears.hear("room", game.say("duplicates-seat.invitations.comparison"))
                comparison = game.put_the_earphones_on(game.blind + ENTER)
                assert comparison.count(common) == 2 and rare in comparison
                game.press(ENTER, "room", game.say("duplicates-seat.invitations.comparison"))
            game.command("next")
            assert common not in ears.hear("room", rare)
            if guesser == game.blind:
                ears.hear("room", game.say("terminal.seats.open.aloud", name=guesser))
                game.press(ENTER, "room", rare)
                assert game.press(" ", "room") == game.say(
                    "duplicates-seat.read.clue", number=1, total=1, text=rare
                )
                game.press(ENTER, "room", game.say("terminal.seats.open.aloud", name=guesser))
                assert all(place == "room" for place, _ in ears.lines[begun:])
            in_room = " ".join(text for place, text in ears.lines[begun:] if place == "room")
            assert (
                game.say("duplicates-seat.read.target", text=target) not in in_room
                and common not in in_room
            )
            game.command("guess", target)
            game.command("confirm")
            ears.hear("room", game.say("duplicates.results.right", score=number + 1))
            game.command("next")
        ears.hear("room", game.say("finish.duplicates.score", score=3, count=3))
        # Once the guess is in, a typed name would be taken for another guess.
        assert game.say("terminal.seats.open.others", names=game.blind) not in game.terminal.output


def test_every_key_answers_in_the_earphones_alone_until_they_are_unplugged(tmp_path):
    with playing(tmp_path) as game:
        game.press(ENTER, "room", "put the earphones on")
        assert game.press("y") == "Hello.", "no secret comes before the harmless word"
        opening = game.press("y")
        target = game.target_in(opening)
        assert "W, write your clue" in opening
        game.press("w"), game.press(f"quokx\x7fka{ENTER}", text="Your clue is quokka.")
        assert game.press(" ") == f"The target is {target}."
        assert game.press(" ") == game.press("r") == game.press("-") == "Your clue is quokka."
        assert game.press("s") == "quokka: Q, U, O, K, K, A."
        assert game.press("b") == f"The target is {target}."
        assert game.press("a") == f"The target is {target}. Your clue is quokka."
        assert "S, spell" in game.press("?")
        game.terminal.type("", then="Bo's clue is in.")
        game.terminal.expect("hand the laptop to Cy")
        game.command("repeat")
        assert "Round 1" in game.ears.hear("room")

        # Earphones that are unplugged end the turn, and the room is told why.
        game.put_the_earphones_on("Bo" + ENTER)
        game.card.unplug("earphones")
        game.press("a", "room", 'The earphones "earphones"')
        game.terminal.expect("hand the laptop to Cy")
        for secret in ("The target is", "quok"):
            assert secret not in game.terminal.output
            assert not any(secret in text for place, text in game.ears.lines if place == "room")


def test_on_paper_a_blind_writer_types_their_own_slip_and_a_neighbour_the_rest(tmp_path):
    made = CliRunner().invoke(moderator, ["kit", "--output", str(tmp_path / "kit.html")])
    with playing(tmp_path, options=("--set", made.output.split()[-1])) as game:
        game.write_by_ear("zeugma")
        game.terminal.expect("Press Enter to type the slips in")
        game.terminal.type("", then="For Cy only")
        game.terminal.type("", then="Your clue: type it")
        game.terminal.type("quokka", then="Di's slip: type it")
        game.terminal.type("quokka", then="press Enter for the comparison")
        game.command("next")
        game.ears.hear("room", "One clue is left: zeugma. 2 were removed.")
        assert "quokka" not in game.terminal.output


def test_earphones_that_are_not_connected_get_nothing_private(tmp_path):
    with playing(tmp_path, earphones="Beats", options=("--say-as", "Bo=Beau")) as game:
        game.ears.hear("room", "Beau, your turn at the laptop")
        game.press(ENTER, "room", "put the earphones on")
        game.press("h", "room", "not connected")
        assert not any("The target is" in text for _, text in game.ears.lines)


def test_a_blind_cluer_at_a_paper_table(tmp_path):
    ears = Ears(tmp_path / "overheard")
    command = "play", "cluesome", "--players", "Ann, Bo, Cy, Di, Ed", "--cards", "1"
    command += "--helper", "Bo", "--earphones", EARPHONES
    with VirtualSoundCard() as card, Terminal(*command, env=card.env, first=ears.tapping) as tty:
        game = Game(tty, ears, card, "en")
        tty.expect("Ann, press Enter to type your card")
        tty.type("", then="For Ann only")
        tty.type("", then="Your card for Bo: type it")
        tty.type("?", then="Spelling help is on")
        tty.type("jiraf", then="Did you mean giraffe?")
        tty.press("1")
        ears.hear("room", "Bo, your turn at the laptop")
        assert "W, write your cards" in game.put_the_earphones_on()
        game.press("w", text="Card 1: type it")
        game.press(f"walrus.{ENTER}", text="Press 2: Keep it as you typed it.")
        game.press("1", text="You wrote walrus.")
        tty.type("", then="Bo's cards are in")
        tty.type(f"next{ENTER}next{ENTER}Ed", then="Ed sits out")
        tty.expect("Bo: to use the laptop, type your name.")

        # Bo locks a guess, and then has the turn.
        game.put_the_earphones_on("Bo" + ENTER)
        game.press("w"), game.press(f"moon{ENTER}", text="Your guess is moon.")
        tty.type("", then="to use the laptop")
        tty.type(f"give up{ENTER}yes", then="Bo, your turn at the laptop")
        assert "1, from Ann: giraffe." in game.put_the_earphones_on()
        game.press("1", text="Your card is giraffe.")
        tty.type("", then="Ann sits out")
        assert not re.search("giraffe|walrus", uncovered(tty.output))
        assert not any("giraffe" in text for place, text in ears.lines if place == "room")
        tty.type(ENTER.join(["next", "giraffe", "zebra", "pass", "confirm"]), then="A Cluesome!")

        # Cy holds the card that Bo typed.
        tty.expect("Cy, press Enter to see your typed cards")
        tty.type("", then="For Cy only")
        tty.type("", then="1, from Bo: walrus.")
        tty.press("1")
        tty.expect("Bo sits out")


@pytest.mark.lengthy
@pytest.mark.realtime
def test_a_clue_is_dictated_and_the_room_gets_its_microphone_back(tmp_path, home):
    def dictate(text):
        # The recogniser may still be loading.
        while "Whisper it now" not in game.press("\t"):
            game.press(" ", text="Tab")
        game.card.play(padded(speak(text), before=0.6))
        return game.ears.hear("earphones", "I heard")

    link_models(home, "vosk")
    with playing(tmp_path) as game:
        game.put_the_earphones_on()
        game.press("w", text="press Tab to say it")
        assert "I heard: telephone." in dictate("telephone")
        game.press("0", text="press Tab to say it")
        assert "I heard: hospital." in dictate("my clue is hospital")
        game.press("1", text="Your clue is hospital.")
        game.terminal.type("", then="Bo's clue is in.")
        game.card.play(padded(speak("moderator, scores"), before=0.6))
        game.terminal.expect("No round is finished yet.")
        in_room = " ".join(text for place, text in game.ears.lines if place == "room")
        assert not re.search("telephone|hospital", in_room + game.terminal.output)


def test_with_no_earphones_chosen_the_game_does_not_start():
    message = refusal("play", "duplicates", "--players", "Ann, Bo, Cy, Di", "--helper", "Bo")
    assert "needs earphones" in message and "--earphones" in message
    assert "Ann" not in printed("games")
