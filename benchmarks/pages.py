"""How soon the pages are ready, and how soon a move is on every screen of its table.

    python -m benchmarks.pages [--against OTHER_CHECKOUT] [--runs N]

The real command serves on loopback, with a scratch home folder. Every phone, host page and room
screen holds its own socket. A move's time runs from its form being sent until the last of the
table's phones has received the new page, and then until the last of all its screens has. A
browser's drawing is not included.

With --against, the same clients play against that checkout's server too, turn and turn about.
"""

import argparse
import asyncio
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

import httpx
from wsproto import ConnectionType, WSConnection, events

# Each table makes a move this often: several times as fast as people do.
PAUSE_SECONDS = (0.2, 0.8)
HERE = Path(__file__).resolve().parent.parent


class Wait(NamedTuple):
    """For one move, in milliseconds."""

    phones: float
    screens: float


class Screen:
    def __init__(self, client: httpx.AsyncClient, url: str) -> None:
        self.client, self.url, self.html = client, httpx.URL(url), ""
        self.updated, self.updated_at = asyncio.Event(), 0.0
        self.task = asyncio.create_task(self._follow())

    async def post(self, action: str, **fields: object) -> str:
        hidden = dict(re.findall(r'name="(moment|question)" value="([^"]*)"', self.html))
        return await post(self.client, f"{self.url}/{action}", **hidden, **fields)

    async def _follow(self) -> None:
        reader, writer = await asyncio.open_connection(self.url.host, self.url.port)
        socket, text = WSConnection(ConnectionType.CLIENT), ""
        writer.write(socket.send(events.Request(self.url.netloc.decode(), self.url.path)))
        try:
            while data := await reader.read(1 << 16):
                socket.receive_data(data)
                for event in socket.events():
                    if isinstance(event, events.Ping):
                        writer.write(socket.send(event.response()))
                    elif isinstance(event, events.TextMessage):
                        text += event.data
                        if event.message_finished:
                            self._show(json.loads(text).get("html"))
                            text = ""
        finally:
            writer.close()

    def _show(self, html: str | None) -> None:
        if html:
            self.html, self.updated_at = html, time.perf_counter()
            self.updated.set()


async def post(client: httpx.AsyncClient, url: str, **fields: object) -> str:
    reply = await client.post(url, data=fields)
    client.cookies.clear()
    return str(reply.url.join(reply.raise_for_status().json()["go"]))


class Group:
    def __init__(self, host: Screen, room: Screen, phones: list[Screen]) -> None:
        self.host, self.phones, self.screens = host, phones, [host, room, *phones]
        self.waits: list[Wait] = []

    @classmethod
    async def seated(cls, client: httpx.AsyncClient, home: str, game: str, size: int) -> "Group":
        names = ", ".join(f"Player {seat + 1}" for seat in range(size))
        fields = {"game": game, f"{game}_way": "phones", "names": names, "cards": 1, "rounds": 7}
        # The same steps in every version.
        fields |= {"read_back": "on", "seconds": 30}
        url = await post(client, f"{home}/start", **fields)
        html, origin = (await client.get(url)).text, home.partition("/host")[0]
        room, code = (re.findall(x, html)[0] for x in (r"/room/[\w-]+", r"<b>([A-Z]{5})</b>"))
        seats = [await post(client, f"{origin}/{code}/sit", seat=seat) for seat in range(size)]
        phones = [Screen(client, seat) for seat in seats]
        return cls(Screen(client, url), Screen(client, origin + room), phones)

    async def move(self, screen: Screen, action: str, **fields: object) -> None:
        await asyncio.sleep(random.uniform(*PAUSE_SECONDS))
        for each in self.screens:
            each.updated.clear()
        start = time.perf_counter()
        await screen.post(action, **fields)
        async with asyncio.timeout(10):
            for each in self.screens:
                await each.updated.wait()
        last = (max(each.updated_at for each in some) for some in (self.phones, self.screens))
        self.waits.append(Wait(*(1000 * (at - start) for at in last)))

    async def duplicates(self) -> None:
        await self.move(self.host, "press", does="next")
        for guesser in self.phones:
            for number, phone in enumerate(self.phones):
                if phone is not guesser:
                    await self.move(phone, "clue", text=f"zzz{number // 2}")
            await self.move(self.host, "press", does="next")
            await self.move(guesser, "guess", text="something")
            await self.move(self.host, "press", does="confirm")
            await self.move(self.host, "press", does="next")

    async def cluesome(self) -> None:
        size = len(self.phones)
        for phone in self.phones:
            await self.move(phone, "cards", card="lighthouse")
        await self.move(self.host, "press", does="next")
        for cluer in range(4):
            await self.move(self.phones[cluer], "reply", does=f"card:{(cluer - 1) % size}")
            await self.move(self.phones[cluer], "reply", does="next")
            for step in range(1, size - 1):
                text = "lighthouse" if step == 1 else f"guess {step}"
                await self.move(self.phones[(cluer + step) % size], "lock", text=text)
            await self.move(self.host, "press", does="confirm")
            await self.move(self.host, "press", does="next")


@contextmanager
def moderator(checkout: Path) -> Iterator[tuple[str, float]]:
    """The host's link, and the seconds until its page was served."""
    with tempfile.TemporaryDirectory() as home:
        start = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-m", "moderator", "--no-browser", "--port", "0"],
            stdout=subprocess.PIPE,
            text=True,
            cwd=checkout,
            env=os.environ
            | {"MODERATOR_HOME": home, "MODERATOR_OFFLINE": "1", "PYTHONPATH": str(checkout)},
        ) as process:
            try:
                link = next(line.strip() for line in process.stdout or () if "://" in line)
                httpx.get(link, trust_env=False, timeout=60).raise_for_status()
                yield link, time.perf_counter() - start
            finally:
                process.terminate()


async def play(home: str, game: str, tables: int, size: int) -> list[Wait]:
    headers = {"Accept": "application/json"}
    async with httpx.AsyncClient(headers=headers, trust_env=False, timeout=30) as client:
        groups = [await Group.seated(client, home, game, size) for _ in range(tables)]
        overview = Screen(client, f"{home}/classroom")
        await asyncio.sleep(3)
        await asyncio.gather(*(getattr(group, game)() for group in groups))
        for screen in (overview, *(each for group in groups for each in group.screens)):
            screen.task.cancel()
    return [wait for group in groups for wait in group.waits]


def measure(checkouts: list[Path], runs: int, game: str, tables: int, size: int) -> None:
    waits: list[list[Wait]] = [[] for _ in checkouts]
    ready: list[list[float]] = [[] for _ in checkouts]
    for run in range(runs):
        for at, checkout in enumerate(checkouts):
            random.seed(run)
            with moderator(checkout) as (link, ready_seconds):
                waits[at] += asyncio.run(play(link, game, tables, size))
            ready[at].append(ready_seconds)
    print(f"{game}, {tables} of {size}")
    for at, checkout in enumerate(checkouts):
        print(f"  {checkout}: ready in {median(ready[at]):.1f} s, {len(waits[at])} moves")
        for reach in Wait._fields:
            times = [getattr(wait, reach) for wait in waits[at]]
            print(
                f"    to all {reach}: median {median(times):.0f} ms, "
                f"95th percentile {_slow(waits[at], reach):.0f} ms, slowest {max(times):.0f} ms"
            )
    for reach in Wait._fields if len(checkouts) > 1 else ():
        share = _slow(waits[0], reach) / _slow(waits[1], reach)
        print(f"  To all {reach}, the 95th percentile is {share:.0%} of the other checkout's.")


def _slow(waits: list[Wait], reach: str) -> float:
    return float(quantiles([getattr(wait, reach) for wait in waits], n=20)[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description="How soon a move is on every screen.")
    parser.add_argument("--against", type=Path, help="another checkout to compare with")
    parser.add_argument("--runs", type=int, default=1, help="games for each checkout")
    parser.add_argument("--class-only", action="store_true", help="leave out the table of 20")
    arguments = parser.parse_args()
    if arguments.against and not (arguments.against / "moderator" / "__main__.py").exists():
        parser.error(f"{arguments.against} is not a checkout of the moderator")
    checkouts = [HERE, *([arguments.against.resolve()] if arguments.against else [])]
    for case in (("duplicates", 12, 7), ("cluesome", 1, 20))[: 1 if arguments.class_only else 2]:
        measure(checkouts, max(1, arguments.runs), *case)


if __name__ == "__main__":
    main()
