"""The secrecy property, over every byte that the host, the room and uninformed seats are sent."""

import asyncio
import random
import secrets as tokens
from contextlib import contextmanager
from unittest import mock

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moderator.dialogue.private.turn import PrivateTurn
from moderator.games.cluesome.moves import LockGuess, WriteCards
from moderator.games.duplicates.moves import WriteClue
from moderator.settings import Settings
from moderator.speech.events import Transcript
from moderator.table.table import Table
from moderator.web.live.live_table import LiveTable
from moderator.web.seat import playing
from moderator.web.server import limits, stream
from moderator.web.server.app import make_app
from moderator.web.server.state import AppState
from tests.support import secrets
from tests.support.tables import cluesome_setup, duplicates_setup, game_of, scratch_store

ADDRESS = ("127.0.0.1", 8765)
DICTATED = {
    WriteCards: ("cards", "card"),
    LockGuess: ("lock", "guess"),
    WriteClue: ("clue", "clue"),
}


class Wire:
    """The real application with no network, so that time stands still between two looks."""

    def __init__(self, app):
        self.app, self.sent, self.tasks = make_app(app), {}, []
        self.client = httpx.AsyncClient(
            transport=httpx.ASGITransport(self.app),
            base_url="http://{}:{}".format(*ADDRESS),
            headers={"Accept": "application/json"},
        )

    def follow(self, path):
        inbox, self.sent[path] = asyncio.Queue(), []
        inbox.put_nowait({"type": "websocket.connect"})

        async def send(message):
            self.sent[path].append(message)

        scope = {"type": "websocket", "path": path, "query_string": b"", "server": ADDRESS}
        scope |= {"scheme": "ws", "client": ADDRESS, "headers": [(b"host", b"127.0.0.1:8765")]}
        self.tasks.append(asyncio.create_task(self.app(scope, inbox.get, send)))

    async def streams(self):
        for _ in range(12):
            await asyncio.sleep(0)
        assert [task.result() for task in self.tasks if task.done()] == []
        sent = {path: messages[:] for path, messages in self.sent.items()}
        for messages in self.sent.values():
            messages.clear()
        return sent

    async def fetch(self, path, form=None, **headers):
        method = "GET" if form is None else "POST"
        reply = await self.client.request(method, path, data=form, headers=headers)
        assert reply.status_code in (200, 409)
        return reply.status_code, reply.headers.raw, reply.text.splitlines()


@contextmanager
def watch_the_pages(setup):
    rng = random.Random(0)
    with (
        scratch_store() as store,
        mock.patch.multiple(
            tokens, choice=rng.choice, token_urlsafe=lambda size: rng.randbytes(size).hex()
        ),
        mock.patch.multiple(stream, PULSE_SECONDS=1e6, HEARTBEAT_SECONDS=1e12),
        mock.patch.object(limits, "REQUESTS_AT_ONCE", 1e9),
        asyncio.Runner() as runner,
    ):
        app, live, wire = runner.run(_open(store, setup))
        seen = set()

        async def collect(seats):
            phones = [f"/seat/{live.links.phones[s]}" for s in seats if s in live.links.phones]
            streams = await wire.streams()
            got = [sent for path, sent in streams.items() if path in phones or "seat" not in path]
            if live.question not in seen:
                seen.add(live.question)
                got += [await wire.fetch(path) for path in _pages(live) + phones[:2]]
                asked = {"moment": live.moment, "checked": "yes"}
                for phone in phones[:2]:
                    seat = live.links.seat_of(phone.removeprefix("/seat/"))
                    got.append(await wire.fetch(f"{phone}/peek", asked))
                    mode = live.turns.settings.mode(seat) or "screen"
                    live.turns.settings.choose_mode(seat, "reader")
                    for act in ("spell", "meaning", "recap"):
                        got.append(await wire.fetch(f"{phone}/read", asked | {"act": act}))
                    live.turns.settings.choose_mode(seat, mode)
            return got

        yield secrets.Watch(
            live.conversation,
            lambda seats: runner.run(collect(seats)),
            lambda move: runner.run(_dictate(wire, live, move)),
        )
        app.close()


async def _dictate(wire, live, move):
    """The player dictates the move's text, and is asked about it. Nothing goes in yet."""
    if type(move) not in DICTATED or move.seat not in live.links.phones:
        return
    (action, kind), phone = DICTATED[type(move)], f"/seat/{live.links.phones[move.seat]}"
    text = (move.texts[0] if kind == "card" else move.text) or "nothing"
    form = next((each for each in live.turns[move.seat].forms if each.name == action), None)
    if form is None:
        return
    about = {"moment": live.moment, "form": action, "at": form.at}
    # tests/web/seat/test_dictating.py has the real recogniser.
    with mock.patch.object(playing, "hear_clip", return_value=Transcript(text, (f"{text}s",))):
        assert (await wire.fetch(f"{phone}/dictate", about))[0] == 200
    stray = dict.fromkeys(("card", "text"), f"{text},")
    await wire.fetch(f"{phone}/{action}", about | stray)


def _pages(live):
    game, table = "/host/h/games/1", "/host/h/table/1"
    return [table, game, f"{game}/sheet", f"/room/{live.links.room}", f"/{live.links.code}"]


async def _open(store, setup):
    app = AppState(Settings(), "h")
    app.tables._store = store
    live = app.tables.open(Table.new(store, game_of(setup), setup), with_station=False)
    app.tables.allow_phones(live, True)
    phones = [f"/seat/{live.ask_for(seat)}" for seat in live.view().seating.present]
    live.links.set_hosting(0, True)
    wire = Wire(app)
    for path in ("/host/h/table/1", "/host/h/classroom", f"/room/{live.links.room}", *phones):
        wire.follow(path)
    return app, live, wire


@pytest.mark.parametrize("plots", ["CARDS", "GUESSES", "TARGETS_AND_CLUES"])
def test_no_page_stream_or_reply_depends_on_a_secret(plots):
    @settings(secrets.UNSHRUNK, max_examples=4)
    @given(getattr(secrets, plots), st.integers())
    def kept(plot, seed):
        assert secrets.assert_kept(plot, seed, watch_the_pages, turns=50)

    kept()


def test_a_page_made_from_the_cluers_view_is_caught(monkeypatch):
    title = property(lambda live: str(live.view(live.view().cluer).own.secret))
    monkeypatch.setattr(LiveTable, "title", title)
    plot = secrets.HiddenCard(cluesome_setup(5, screens=True), holder=0)
    with pytest.raises(AssertionError, match="the twins differ"):
        for seed in range(10):
            secrets.assert_kept(plot, seed, watch_the_pages, turns=50)


def test_a_private_question_that_reaches_the_captions_is_caught(monkeypatch):
    monkeypatch.setattr(
        PrivateTurn, "ask_about", lambda turn, _, text: turn.conversation.tell(text)
    )
    plot = secrets.HiddenCard(cluesome_setup(5, screens=True), holder=0)
    with pytest.raises(AssertionError, match="the twins differ"):
        secrets.assert_kept(plot, 0, watch_the_pages, turns=6)


def test_a_childs_game_keeps_its_pictures_and_one_on_the_wrong_page_is_caught(monkeypatch):
    plot = secrets.HiddenTarget(duplicates_setup(4, children=(0, 1)), shared=0)
    assert secrets.assert_kept(plot, 0, watch_the_pages, turns=15)
    picture = property(lambda live: live.turns[1].picture_of(live.turns[1].word))
    monkeypatch.setattr(LiveTable, "title", picture)
    with pytest.raises(AssertionError, match="the twins differ"):
        secrets.assert_kept(plot, 0, watch_the_pages, turns=15)
