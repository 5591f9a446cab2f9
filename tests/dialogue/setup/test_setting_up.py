"""Setting a game up by voice."""

from moderator.dialogue.setup.setting_up import Plan, SettingUp
from moderator.games.refusal import Refusal
from moderator.language import language_named
from moderator.settings import Settings
from moderator.speech.events import Addressed, Heard, Transcript

LAST = Plan("duplicates", ("Jon", "Bo", "Cy", "Di"), phones=True)


class Host:
    def __init__(self, last=LAST, code="en", **say_as):
        self.started, self.said = [], []
        settings = Settings(say_as=say_as)
        self.talk = SettingUp(
            language_named(code), settings, last, self.started.append, self.resume
        )
        self.talk.subscribe(lambda update: self.said.extend(line.text for line in update.lines))

    def resume(self):
        raise Refusal("not_now")

    def command(self, text):
        return self._hear(Addressed(0, Transcript(text)))

    def say(self, *texts):
        assert self.talk.request.expects != "nothing"
        return self._hear(*(Heard(0, Transcript(text)) for text in texts))

    def _hear(self, *events):
        self.said.clear()
        for event in events:
            self.talk.hear(event)
        return " ".join(self.said)


def test_the_game_the_names_round_the_table_and_start():
    host = Host(Plan(), Siobhan="Shivawn")
    assert host.talk.request.expects == "nothing"
    assert host.command("let's start a new game").startswith("Cluesome, or duplicate clues?")
    assert host.say("Gruesome").startswith("Who's playing?")
    assert host.say("I'm Ann", "bo, Mary Kate and Di", "hang on") == "Ann. Bo, Mary Kate and Di."
    assert "5 to 20 players" in host.say("that's everyone")
    host.say("Fred", "No, I said Ed", "Shivon", "Zed"), host.command("remove Zed")
    assert host.say("that's everyone").startswith(
        "Cluesome, on paper, for Ann, Bo, Mary Kate, Di, Ed and Siobhan. Start?"
    )
    assert "with phones" in host.command("with phones") and not host.started
    host.command("start")
    assert host.started == [
        Plan("cluesome", ("Ann", "Bo", "Mary Kate", "Di", "Ed", "Siobhan"), True)
    ]


def test_the_same_players_and_playing_again():
    host = Host()
    host.command("let's play duplicate clues"), host.say("the same players"), host.command("yes")
    host.command("cancel"), host.command("play again"), host.command("okay")
    assert host.started == [LAST, LAST]


def test_a_known_name_keeps_its_spelling_and_going_back_takes_one_off():
    host = Host()
    host.command("new game"), host.say("the second one", "John", "Bob")
    assert host.command("go back") == "Not Bob." and host.talk.plan.players == ("Jon",)


def test_every_call_gets_a_reply():
    host = Host(Plan())
    assert "new game" in host.command("make me a sandwich")
    assert "who played last" in host.command("play again")
    assert host.command("carry on") == "That can't be done now."
    assert host.command("hello") and host.command("")
    for line in ("new game", "new game", "go back"):
        assert host.command(line).startswith("Cluesome, or duplicate clues?")


def test_in_chinese():
    host = Host(Plan(), "zh")
    (
        host.command("我们开一局新游戏"),
        host.say("撞词就消", "我叫小明", "小红、李华和王芳", "就这些人"),
    )
    host.command("开始")
    assert host.started == [Plan("duplicates", ("小明", "小红", "李华", "王芳"))]
