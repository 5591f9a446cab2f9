"""`moderator transcribe`: what the game would hear in recordings."""

import json
import time
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

import click

from moderator.cli.commands.options import chosen_language
from moderator.dialogue.understanding.commands import Phrasebook, phrasebook
from moderator.language import ENGLISH, Language, language_named
from moderator.problem import Problem
from moderator.speech.events import Transcript

if TYPE_CHECKING:
    from moderator.speech.listening.recordings import RecordingListener

_SEATS = 20


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option("--language", "name", default=ENGLISH, help="The language spoken: en or zh.")
@click.option("--commands", is_flag=True, help="List the voice commands instead of a guess.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each file.")
def transcribe(files: tuple[str, ...], name: str, commands: bool, as_json: bool) -> None:
    """Hear recordings as the game hears a guess, or a command."""
    language = chosen_language(name)
    load = cache(lambda: load_listener(language))
    failed = False
    for file in files:
        try:
            line = _hear(file, load, full_table(language), commands)
        except Problem as problem:
            if problem.key == "hearing.no_recogniser":
                raise
            click.echo(str(problem), err=True)
            failed = True
        else:
            click.echo(json.dumps(line, ensure_ascii=False) if as_json else _in_words(line))
    if failed:
        raise SystemExit(1)


def _hear(
    file: str, load: Callable[[], "RecordingListener"], book: Phrasebook, commands: bool
) -> dict[str, Any]:
    from moderator.speech.audio.files import stream_audio

    line: dict[str, Any] = {"file": file}
    # Before the models load, so that a mistyped name is refused at once.
    next(stream_audio(file), None)
    listener, started = load(), time.perf_counter()
    if commands:
        heard = listener.commands(stream_audio(file), book.request())
        meant = (book.in_any_step(each.transcript) for each in heard)
        line["commands"] = [command.name for command in meant if command]
    else:
        guess = listener.guess(stream_audio(file), book.request())
        line["text"], line["alternatives"] = as_guess(guess, book.roster.language)
        line["seconds"] = round(time.perf_counter() - started, 3)
    while listener.problems:
        click.echo(str(listener.problems.pop(0)), err=True)
    return line


def full_table(language: Language) -> Phrasebook:
    """Every seat is taken, by players whom only their numbers can name."""
    seat = language.data("commands.seat_numbers")[0]
    numbers = language.data("commands.numbers")[1 : _SEATS + 1]
    return phrasebook(language, tuple(seat.format(number=number) for number in numbers))


def as_guess(transcript: Transcript, language: Language) -> tuple[str, list[str]]:
    """The text and alternatives that the host would be shown. A pass is given in its own words."""
    from moderator.words.phrases.spoken import understand

    reading = understand([transcript.text, *transcript.alternatives], language)
    if reading.text is None:
        return transcript.text, list(transcript.alternatives)
    return reading.text, list(reading.alternatives) if reading.text else []


def load_listener(language: Language) -> "RecordingListener":
    from moderator.speech.listening.recordings import RecordingListener
    from moderator.speech.recognisers.loading import load_recognisers

    recognisers = load_recognisers(language.code)
    for problem in recognisers.problems:
        click.echo(str(problem), err=True)
    if not recognisers:
        raise Problem("hearing.no_recogniser", language=language.say("language.name"))
    return RecordingListener(recognisers)


def _in_words(line: dict[str, Any]) -> str:
    texts = line["commands"] if "commands" in line else [line["text"]]
    key = "nothing" if not any(texts) else "or_else" if line.get("alternatives") else "text"
    others = ", ".join(line.get("alternatives", ()))
    return language_named().say(
        f"hearing.heard.{key}", file=line["file"], text=", ".join(texts), alternatives=others
    )
