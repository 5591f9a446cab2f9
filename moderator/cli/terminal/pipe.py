"""`moderator play --json`: a game for another program, with no sound device and no real time."""

import json
import sys
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import click
import msgspec

from moderator.cli.commands.transcribe import load_listener
from moderator.cli.remedies import with_remedy
from moderator.cli.terminal.front_end import FrontEnd
from moderator.decks.classes.groups import Group
from moderator.decks.dealing.deck import built_in, for_children
from moderator.decks.dealing.sets import make_sets
from moderator.dialogue.engine.conversation import ASLEEP_SECONDS
from moderator.dialogue.engine.step import Update
from moderator.dialogue.setup.starting import NewGame, starter
from moderator.games.catalogue import game_named
from moderator.games.seating import Seating
from moderator.games.text import LONGEST_TEXT, tidy
from moderator.problem import Problem
from moderator.speech.events import Addressed, Heard, Transcript
from moderator.table.table import Table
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


class Pipe(FrontEnd):
    def run(self) -> None:
        self._said: list[str] = []
        try:
            self._begin()
            click.echo(json.dumps(self._report(), ensure_ascii=False))
            for line in sys.stdin:
                click.echo(json.dumps(self._take(line), ensure_ascii=False))
        finally:
            self._table.close()

    def _start(self, wanted: NewGame) -> Table[Any]:
        """A pipe has no laptop to pass round, so its targets must be printed."""
        if starter(wanted.game).has_targets:
            # Before the set is made, or a refused game would use its targets up.
            sizes = game_named(wanted.game).sizes
            Seating.of(wanted.players, sizes.fewest, sizes.most)
            decks = [for_children(built_in(wanted.language))] if wanted.children else []
            (printed,) = make_sets([Group(wanted.language, wanted.players)], decks)
            wanted = replace(wanted, source=printed)
            self._said.append(self._language.say("terminal.pipe.new_set", code=printed.code))
        return super()._start(wanted)

    def _take(self, line: str) -> dict[str, object]:
        try:
            self._follow(_read(line))
        except Problem as problem:
            return {"error": with_remedy(problem, self._language)}
        return self._report()

    def _report(self) -> dict[str, object]:
        conversation, said, self._said = self._conversation, self._said, []
        step, view = conversation.step, conversation.table.view()
        seat = None if step.kind in _NOBODY_AWAITED else step.seat
        return {
            "said": self._language.paragraph(*said),
            "awaits": "question" if self._turns.host.is_asking else step.kind,
            "player": None if seat is None else view.seating.names[seat],
            "scores": conversation.script.totals(view),
        }

    def _follow(self, given: _Input) -> None:
        conversation = self._conversation
        if given.heard is not None:
            self._hear(tidy(given.heard))
        elif given.sound is not None:
            self._play(given.sound)
        elif (line := (given.typed or "").strip()) and (question := self._turns.host.type(line)):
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
        return load_listener(self._language)

    def _show(self, update: Update) -> None:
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
