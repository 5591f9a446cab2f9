"""Real recordings through a real browser's microphone, and four tables by voice at once.

    python -m benchmarks.phones browser FOLDER [--clips 36] [--timed 18]
    python -m benchmarks.phones tables [--tables 4] [--turns 2]

`browser` plays clips into the virtual sound card as a game's guesses, 0.4 s after the moderator
falls silent. First Chromium listens, as the table's phone over HTTPS, and then the laptop itself.
FOLDER has a manifest.tsv. `tables` gives each table a simulated tablet, which sends sound over
HTTPS in real time and hears its own voice at full volume. The players there are synthetic, and
the server shares a process with them. Linux only.
"""

import argparse
import json
import os
import random
import subprocess
import time
from bisect import bisect
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from benchmarks.clips import Clip, read_manifest
from benchmarks.pace import home_with
from benchmarks.phone_table import PhoneTable
from moderator.cli.commands.transcribe import as_guess
from moderator.demo.players import Remark
from moderator.demo.plot import PlannedClue, Plot, Turn
from moderator.language import language_named
from moderator.speech.events import Event, Heard
from tests.support.browser import chromium
from tests.support.laptop import COMMAND, Laptop
from tests.support.phones import Tablet
from tests.support.screens import connected
from tests.support.sound_card import VirtualSoundCard, wait_until
from tests.support.terminal import NO_DEVICES
from tests.support.voice_game import synthetic

NAMES = (
    *("Alice", "Robert", "Carol", "David", "Susan", "Frank", "Grace", "Henry", "Maria", "Peter"),
    "Laura",
)
_SETS = ("words", "crowd", "phrases", "room")
_WORDS = (
    *("hospital", "mountain", "telephone", "garden", "window", "elephant", "coffee", "river"),
    *("library", "chicken", "winter", "football", "teacher", "island", "camera", "forest"),
)
_REACTION_SECONDS, _UNHEARD_SECONDS = 0.4, 5.0


def _with_recognisers(stack: ExitStack) -> Any:
    laptop: Any = stack.enter_context(Laptop())
    wait_until(lambda: not laptop.app.stations.laptop.sound.loading, 120)
    return laptop


def _waits(seconds: list[float]) -> str:
    return f"median {median(seconds):.2f} s, longest {max(seconds):.2f} s, of {len(seconds)}"


def _verdict(table: PhoneTable) -> str:
    outcome = "right" if table.scores == table.true_scores else f"WRONG, not {table.true_scores}"
    return f"scores {table.scores} are {outcome}, after {table.players.fixes} fixes by the host"


def _call_guesses(
    table: PhoneTable, clips: list[Clip], card: VirtualSoundCard
) -> tuple[list[str], list[float | None]]:
    """What was heard in each clip, and the time from its end to the moderator's next sound."""
    conversation, events = table.live.conversation, list[Heard]()
    hear = conversation.hear

    def note(event: Event) -> None:
        hear(event)
        if isinstance(event, Heard) and event.transcript.text:
            events.append(event)

    conversation.hear = note  # type: ignore[method-assign]
    sound, heard, waits = table.laptop.app.stations.laptop.sound, [], list[float | None]()
    with card.record("room") as room, card.record("microphone") as microphone:
        for clip in clips:
            table.type_until(lambda now: now.awaits == "guess")
            room.run_on(0.1)
            wait_until(lambda: not sound.speaking and room.is_quiet_for(_REACTION_SECONDS))
            events.clear()
            asked, began = table.now, time.monotonic()
            card.play(clip.samples())
            patience = time.monotonic() + _UNHEARD_SECONDS
            wait_until(partial(_is_over, lambda: bool(events), patience))
            heard.append(as_guess(events[0].transcript, language_named())[0] if events else "")
            if table.now == asked:
                table.type(clip.text)
                waits.append(None)
                continue
            wait_until(partial(_is_over, partial(_is_after, room.loud_at, began), patience))
            prompts = room.loud_at[bisect(room.loud_at, began) :]
            spoken = microphone.loud_at[: bisect(microphone.loud_at, prompts[0])] if prompts else []
            waits.append(prompts[0] - spoken[-1] if spoken else None)
    table.type_until(lambda now: False)
    return heard, waits


def _is_after(moments: list[float], moment: float) -> bool:
    return bool(moments) and moments[-1] > moment


def _is_over(has_happened: Callable[[], bool], deadline: float) -> bool:
    return has_happened() or time.monotonic() > deadline


def _plot_of(clips: list[Clip]) -> Plot:
    """Each card has one clue, and its first guess is right."""
    size = len(NAMES) - 2
    cards = (clips[at : at + size] for at in range(0, len(clips), size))
    turns = (
        Turn(card[0].text, (PlannedClue("", tuple(each.text for each in card)),)) for card in cards
    )
    return Plot(NAMES, tuple(turns))


def browser(folder: Path, count: int, timed: int) -> None:
    sets, size = read_manifest(folder), len(NAMES) - 2
    count, timed = (min(-(-each // size), len(NAMES) - 1) * size for each in (count, timed))
    drawn = (random.Random(1).sample(sets[name], count) for name in _SETS)
    clips = [clip for each in zip(*drawn, strict=True) for clip in each][:count]
    command = [*COMMAND, "transcribe", "--json", *(str(each.path) for each in clips)]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    results = {"moderator transcribe": [json.loads(line)["text"] for line in lines]}
    with ExitStack() as stack:
        card = stack.enter_context(VirtualSoundCard())
        os.environ.update(card.env)
        card.offer_to_browsers()
        laptop = _with_recognisers(stack)
        table = PhoneTable(laptop, _plot_of(clips))
        flags = "--use-fake-ui-for-media-stream", "--ignore-certificate-errors"
        with chromium(*flags, whole=True) as running:
            page = running.new_page()
            page.goto(table.link("microphone"))
            page.click("#continue")
            page.wait_for_selector("#listen")
            connected(page).click("#listen")
            page.wait_for_selector("#captions :text('listening through the phone')")
            results["Chromium"], by_phone = _call_guesses(table, clips, card)
        print(f"Through Chromium: {_verdict(table)}")
        table.put_away()
        table = PhoneTable(laptop, _plot_of(clips[:timed]))
        results["The laptop"], by_laptop = _call_guesses(table, clips[:timed], card)
    for name, heard in results.items():
        right = sum(clip.is_right(text) for clip, text in zip(clips, heard, strict=False))
        print(f"{name}: {right} of {len(heard)} right, {right / len(heard):.0%}")
    pairs = [(a, b) for a, b in zip(by_phone, by_laptop, strict=False) if a and b]
    print(f"To the next prompt, through Chromium: {_waits([phone for phone, _ in pairs])}")
    print(f"To the next prompt, through the laptop: {_waits([own for _, own in pairs])}")
    print(f"Chromium is slower, clip for clip, by: {_waits([a - b for a, b in pairs])}")


def _table_plot(number: int, turns: int) -> Plot:
    """Every table has other words, and other players who are right."""
    words = random.Random(number).sample(_WORDS * 2, 3 * turns)
    clues = [tuple(words[at : at + 3]) for at in range(0, len(words), 3)]
    return Plot(
        NAMES[:5], tuple(Turn(each[number % 3], (PlannedClue("", each),)) for each in clues)
    )


def _play(table: PhoneTable, tablet: Tablet) -> tuple[dict[str, list[float]], int]:
    """The waits for the moderator after each kind of remark, and how many were said again."""
    waits: dict[str, list[float]] = {}
    repeated, station = 0, wait_until(lambda: table.laptop.app.stations.serving(table.live))
    while True:
        wait_until(
            lambda: (
                table.now.awaits != "decoding"
                and not station.sound.speaking
                and tablet.is_quiet_for(_REACTION_SECONDS)
            )
        )
        if table.is_finished(now := table.now):
            return waits, repeated
        *_, remark = table.players.reply(now)
        if remark.take > 2:
            raise SystemExit(f"Never understood: {remark.text}")
        repeated += bool(remark.take)
        tablet.hear(synthetic(remark))
        wait_until(lambda: not tablet.is_hearing)
        answered = partial(_is_after, tablet.voice_began_at, tablet.spoke_at)
        wait_until(partial(_is_over, answered, time.monotonic() + 2 * _UNHEARD_SECONDS))
        if answered():
            kind = "guess" if now.awaits == "guess" else remark.kind
            waits.setdefault(kind, []).append(tablet.voice_began_at[-1] - tablet.spoke_at)


def _render(remark: Remark) -> None:
    synthetic(remark)


def tables(count: int, turns: int) -> None:
    os.environ.update(NO_DEVICES)
    process = psutil.Process()
    with ExitStack() as stack:
        # Started first, so that the players' voices are made ahead, and in other memory.
        renderer = stack.enter_context(ProcessPoolExecutor(1))
        renderer.submit(int).result()
        laptop = _with_recognisers(stack)
        playing = [PhoneTable(laptop, _table_plot(number, turns)) for number in range(count)]
        for table in playing:
            list(renderer.map(_render, table.remarks))
            table.type_until(lambda now: now.awaits == "author")
        renderer.shutdown()
        memory, cpu, began = [process.memory_info().rss], time.process_time(), time.monotonic()
        tablets = [stack.enter_context(Tablet(each.link("tablet"))) for each in playing]
        wait_until(lambda: all(each.voice_began_at for each in tablets))
        players = ThreadPoolExecutor(count)
        games = [players.submit(_play, *each) for each in zip(playing, tablets, strict=True)]
        while not all(each.done() for each in games):
            memory.append(process.memory_info().rss)
            time.sleep(0.2)
        seconds, results = time.monotonic() - began, [each.result() for each in games]
        for number, (table, (_, repeated)) in enumerate(zip(playing, results, strict=True), 1):
            print(f"Table {number}: {_verdict(table)} and {repeated} remarks said again")
    for kind in sorted({kind for waits, _ in results for kind in waits}):
        every = [each for waits, _ in results for each in waits.get(kind, ())]
        print(f"From the end of a remark ({kind}) to the tablet's voice: {_waits(every)}")
    print(f"{turns} turns at each table took {seconds:.0f} s")
    print(f"Processor: {(time.process_time() - cpu) / seconds:.2f} cores")
    print(f"Memory: {memory[0] / 1e6:.0f} MB before the tablets, {max(memory) / 1e6:.0f} at most")


def main() -> None:
    parser = argparse.ArgumentParser(description="Phones and tablets as microphones.")
    parser.add_argument("--models", default="both", choices=["both", "vosk", "whisper"])
    parts = parser.add_subparsers(dest="part", required=True)
    one, several = parts.add_parser("browser"), parts.add_parser("tables")
    one.add_argument("folder", type=Path)
    one.add_argument("--clips", type=int, default=36, help="in nines, up to 90")
    one.add_argument("--timed", type=int, default=18, help="those that the laptop hears too")
    several.add_argument("--tables", type=int, default=4)
    several.add_argument("--turns", type=int, default=2, choices=range(1, 5))
    options = parser.parse_args()
    with home_with(options.models):
        if options.part == "browser":
            browser(options.folder, options.clips, options.timed)
        else:
            tables(options.tables, options.turns)
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
