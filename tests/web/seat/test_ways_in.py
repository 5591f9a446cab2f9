"""Every way to hand a text in, against every private question.

Each way takes the text, checks that nothing has gone in, takes a choice, and gives the question.
"""

import asyncio
from types import SimpleNamespace
from unittest import mock

import pytest

from moderator.cli.terminal.keyboard import ENTER, Keyboard
from moderator.cli.terminal.turn import TerminalTurn
from moderator.games.duplicates import moves
from moderator.speech.events import Transcript
from moderator.table.table import Table
from tests.support.forms import Forms
from tests.support.screens import at, look
from tests.support.tables import duplicates_setup, game_of

GUESSER, WRITER = 0, 1
# The kind of text, its language, what is typed, the question, and what its first choice stores.
QUESTIONS = {
    "misspelled guess": ("guess", "en", "postre", "Did you mean poster?", "poster"),
    "misspelled clue": ("clue", "en", "fut", "Did you mean foot?", "foot"),
    "stop": ("guess", "en", "muffin.", "Did you mean just muffin?", "muffin"),
    "exclamation": ("guess", "en", "grass!", "Did you mean just grass?", "grass"),
    "mark in a clue": ("clue", "en", "river!", "Did you mean just river?", "river"),
    "chinese stop": ("guess", "zh-Hans", "门。", "你想写的是“门”吗？", "门"),
    "pinyin": ("guess", "zh-Hans", "heliu", "你想写的是“河流”吗？", "河流"),
    "invalid clue": ("clue", "en", "sunflower", "it contains the target", "sunflower"),
    "pass": ("guess", "en", "pass", "Do you want to pass", None),
}


class Playing:
    """A round that waits for a clue or for the guess, from a player who has spelling help."""

    def __init__(self, laptop, kind, language):
        self.laptop, self.kind, self.seat = laptop, kind, WRITER if kind == "clue" else GUESSER
        laptop.do(self._open, duplicates_setup(4, language=language))
        self.host = Forms(f"{laptop.home}/table/{self.live.number}")

    def _open(self, setup):
        tables = self.laptop.app.tables
        self.live = tables.open(Table.new(tables.store, game_of(setup), setup), with_station=False)
        tables.allow_phones(self.live, True)
        self.live.turns.settings.set_spelling_help(self.seat, True)
        self.phone = Forms(f"{self.laptop.network}/seat/{self.live.ask_for(self.seat)}")
        slips = [moves.WriteClue(1, seat, "wry") for seat in (1, 2, 3)]
        later = [*slips, moves.ShowClues(1)] if self.kind == "guess" else []
        for move in (moves.NextRound(), *later):
            self.live.conversation.submit(move)

    @property
    def stored(self):
        """A list of the one text, or an empty one."""
        view = self.live.view(self.seat)
        if self.kind == "guess":
            return [view.playing.guess.text] if view.playing.guess else []
        return [] if view.own.clue is None else [view.own.clue]


def on_a_page(playing, page, action, text):
    assert page.post(action, keeps=False, text=text) is None
    question = page.question
    assert playing.stored == []
    page.post(action, choice=1)
    chosen = question["choices"][0]["text"]
    assert page.post(action, keeps=False, **({"text": chosen} if chosen else {"blank": 1})) is None
    return question["sentence"]


def phone(playing, text):
    return on_a_page(playing, playing.phone, playing.kind, text)


def laptops_turn(playing, text):
    playing.laptop.do(playing.live.links.set_phone, playing.seat, None)
    playing.host.post("lend", seat=playing.seat)
    return on_a_page(playing, playing.host, playing.kind, text)


def hosts_field(playing, text):
    return on_a_page(playing, playing.host, "answer", text)


def terminals_line(playing, text):
    typing = playing.live.turns.host
    question = playing.laptop.do(typing.type, text)
    assert playing.stored == []
    assert playing.laptop.do(typing.type, "1") is None
    return question.sentence


def terminals_command(playing, text):
    phrase = {"en": "my guess is {}", "zh-Hans": "我猜{}"}[playing.live.language.code]
    return terminals_line(playing, phrase.format(text))


def terminals_turn(playing, text):
    keyboard, shown = Keyboard(), []
    keyboard._typed = f"{ENTER}{text}{ENTER}1"
    screen = SimpleNamespace(show=lambda *lines: shown.append((" ".join(lines), playing.stored)))
    turn = TerminalTurn(playing.live.turns[playing.seat], None, keyboard, screen)
    asyncio.run_coroutine_threadsafe(turn.look(""), playing.laptop._loop).result(10)
    question, stored = shown[-1]
    assert stored == []
    return question


# A clue is a secret, so the host never types one. At the host's keyboard, "pass" is the pass.
AT_THE_HOSTS = [
    name for name, (kind, *_) in QUESTIONS.items() if kind == "guess" and name != "pass"
]
WAYS = {
    **dict.fromkeys((phone, laptops_turn, terminals_turn), QUESTIONS),
    **dict.fromkeys((hosts_field, terminals_line, terminals_command), AT_THE_HOSTS),
}


@pytest.mark.parametrize("way", WAYS)
def test_every_way_in_asks_every_question(laptop, way):
    for name in WAYS[way]:
        kind, language, typed, question, stored = QUESTIONS[name]
        game = Playing(laptop, kind, language)
        assert question in way(game, typed), name
        assert game.stored == [stored], name
        assert question not in str(game.live.conversation.captions.recent), name


@pytest.mark.parametrize(
    ("heard", "questions", "stored"),
    [
        ("River!", ["I heard: River."], "River"),
        ("sunflower", ["I heard: sunflower.", "it contains the target"], "sunflower"),
    ],
)
def test_dictated_words_are_said_back_and_then_asked_about(laptop, heard, questions, stored):
    game = Playing(laptop, "clue", "en")
    with mock.patch("moderator.web.seat.playing.hear_clip", return_value=Transcript(heard)):
        game.phone.post("dictate", keeps=False, form="clue")
    for question in questions:
        assert question in game.phone.question["sentence"] and game.stored == []
        game.phone.post("clue", choice=1)
        game.phone.post("clue", keeps=False, text=stored)
    assert game.stored == [stored]


@pytest.mark.parametrize("text", ["Jeopardy!", "pass"])
def test_a_text_that_is_kept_goes_in_as_typed(laptop, text):
    game = Playing(laptop, "guess", "en")
    assert game.phone.post("guess", text=text) is None
    assert game.stored == [text]


def test_in_a_browser_the_hosts_field_takes_a_number_for_its_question(laptop, screens):
    game = Playing(laptop, "guess", "en")
    page = screens.open(game.host.url)
    page.keyboard.type("muffin.\n")
    page.wait_for_selector("#question [data-choice='1']:focus")
    look(page, "question-host")
    page.keyboard.press("1")
    at(page, "Is that Ann's guess?")
    assert game.stored == ["muffin"]
