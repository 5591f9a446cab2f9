"""`moderator play --json`: a game for another program, with no sound device and no real time."""

import json
import sys
from functools import cached_property
from typing import TYPE_CHECKING, Any

import click
import msgspec

from moderator.cli.remedies import with_remedy
from moderator.dialogue.engine.conversation import ASLEEP_SECONDS
from moderator.dialogue.engine.step import Update
from moderator.dialogue.private.turn import PrivateTurns
from moderator.dialogue.setup.next_game import NextGame
from moderator.dialogue.setup.starting import converse
from moderator.games.text import LONGEST_TEXT, tidy
from moderator.problem import Problem
from moderator.settings import Settings
from moderator.speech.events import Addressed, Heard, Transcript
from moderator.table.store import Store
from moderator.table.table import Table
from moderator.web.live.links import Links
from moderator.words.phrases.spoken import without_stops

if TYPE_CHECKING:
    from moderator.speech.listening.recordings import RecordingListener

LONGEST_LINE = 20 * LONGEST_TEXT
LONGEST_WAIT_SECONDS = 3600
_TICK_SECONDS = ASLEEP_SECONDS / 10
# At these the host speaks for the table, whoever's turn it is.
_NOBODY_AWAITED = ("ready", "confirm", "over")


class _Input(msgspec.Struct, forbid_unknown_fields=True):
    heard: str | None = None
    sound: str | None = None
    typed: str | None = None
    wait: float | None = None


def host_through_pipe(table: Table[Any], settings: Settings, next_game: NextGame) -> None:
    pipe = _Pipe(table, settings, next_game)
    try:
        click.echo(json.dumps(pipe.report(), ensure_ascii=False))
        for line in sys.stdin:
            click.echo(json.dumps(pipe.take(line), ensure_ascii=False))
    finally:
        pipe.table.close()


class _Pipe:
    def __init__(self, table: Table[Any], settings: Settings, next_game: NextGame) -> None:
        self._settings, self._next_game = settings, next_game
        self._said: list[str] = []
        self._sit_down(table)

    def _sit_down(self, table: Table[Any]) -> None:
        self.table, self._conversation = table, converse(table, self._settings)
        self._conversation.on_leaving = self._play_on
        self._language = self._conversation.language
        self._typing = PrivateTurns(self._conversation, Links(Store(), table.number)).host
        self._unsubscribe = self._conversation.subscribe(self._note)
        self._conversation.begin()

    def _play_on(self, command: str) -> None:
        table = self._next_game.start(self.table, command)
        self._unsubscribe()
        self._sit_down(table)

    def take(self, line: str) -> dict[str, object]:
        try:
            self._follow(_read(line))
        except Problem as problem:
            return {"error": with_remedy(problem, self._language)}
        return self.report()

    def report(self) -> dict[str, object]:
        conversation, said, self._said = self._conversation, self._said, []
        step, view = conversation.step, conversation.table.view()
        seat = None if step.kind in _NOBODY_AWAITED else step.seat
        return {
            "said": self._language.paragraph(*said),
            "awaits": "question" if self._typing.is_asking else step.kind,
            "player": None if seat is None else view.seating.names[seat],
            "scores": conversation.script.totals(view),
        }

    def _follow(self, given: _Input) -> None:
        conversation = self._conversation
        if given.heard is not None:
            self._hear(tidy(given.heard))
        elif given.sound is not None:
            self._play(given.sound)
        elif (line := (given.typed or "").strip()) and (question := self._typing.type(line)):
            self._said += question.lines(self._language, aloud=False)
        left = given.wait or 0.0
        while left > 0:
            conversation.tick(min(left, _TICK_SECONDS), listening=True)
            left -= _TICK_SECONDS

    def _hear(self, text: str) -> None:
        """As the listener would report it."""
        from moderator.speech.listening.wake_words import addressed_text

        conversation, request = self._conversation, self._conversation.request
        addressed = addressed_text(text, request.wake_words, self._language)
        if addressed is not None:
            conversation.hear(Addressed(request.ticket, Transcript(without_stops(addressed))))
        elif request.expects != "nothing" and (words := without_stops(text)):
            conversation.hear(Heard(request.ticket, Transcript(words)))

    def _play(self, file: str) -> None:
        from moderator.speech.audio.files import stream_audio

        # Read through first, since a file that is damaged halfway must change nothing.
        for _ in stream_audio(file):
            pass
        # The recording may itself start the next game.
        self._listener.play(
            stream_audio(file),
            lambda: self._conversation.request,
            lambda event: self._conversation.hear(event),
        )

    @cached_property
    def _listener(self) -> "RecordingListener":
        from moderator.speech.listening.recordings import RecordingListener
        from moderator.speech.recognisers.loading import load_recognisers

        recognisers = load_recognisers(self._language.code)
        if not recognisers:
            raise Problem("hearing.no_recogniser", language=self._language.say("language.name"))
        return RecordingListener(recognisers)

    def _note(self, update: Update) -> None:
        self._said += (line.text for line in update.lines if line.aloud)


def _read(line: str) -> _Input:
    if len(line) > LONGEST_LINE:
        raise Problem("terminal.pipe.too_long", most=LONGEST_LINE)
    try:
        given = msgspec.json.decode(line.removeprefix("\ufeff"), type=_Input)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Problem("terminal.pipe.bad_line", cause=error) from None
    if sum(value is not None for value in msgspec.structs.astuple(given)) != 1:
        raise Problem("terminal.pipe.one_key")
    if not 0 <= (given.wait or 0) <= LONGEST_WAIT_SECONDS:
        raise Problem("terminal.pipe.bad_wait", most=LONGEST_WAIT_SECONDS)
    return given
