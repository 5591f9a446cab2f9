"""`moderator transcribe`: what the game would hear in recordings."""

import json
import time
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Any

import click

from moderator.dialogue.commands import Phrasebook, phrasebook
from moderator.language import ENGLISH, Language, language, language_codes
from moderator.problem import Problem
from moderator.settings import load_settings
from moderator.speech.events import Transcript

if TYPE_CHECKING:
    from moderator.speech.listening.recordings import Playback

_SEATS = 20


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option("--language", "name", default=ENGLISH, help="The language spoken: en or zh.")
@click.option("--commands", is_flag=True, help="List the voice commands instead of a guess.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each file.")
def transcribe(files: tuple[str, ...], name: str, commands: bool, as_json: bool) -> None:
    """Hear recordings as the game hears a guess, or a command."""
    from moderator.speech.audio.files import read_audio

    tongue = _language(name)
    book = full_table(tongue)
    playback: Playback | None = None
    failed = False
    with ExitStack() as stack:
        for file in files:
            started = time.perf_counter()
            try:
                samples = read_audio(file)
            except Problem as problem:
                click.echo(str(problem), err=True)
                failed = True
                continue
            reading_seconds = time.perf_counter() - started
            # Only now, so that a mistyped name is refused at once.
            playback = playback or stack.enter_context(closing(_load(tongue, book)))
            started = time.perf_counter() - reading_seconds
            line: dict[str, Any] = {"file": file}
            if commands:
                meant = (book.spoken(each.phrase, each.rest) for each in playback.commands(samples))
                line["commands"] = [command.name for command in meant if command]
            else:
                line["text"], line["alternatives"] = as_guess(playback.guess(samples), tongue)
                line["seconds"] = round(time.perf_counter() - started, 3)
            while playback.problems:
                click.echo(str(playback.problems.pop(0)), err=True)
            click.echo(json.dumps(line, ensure_ascii=False) if as_json else _in_words(line))
    if failed:
        raise SystemExit(1)


def full_table(tongue: Language) -> Phrasebook:
    """Every seat is taken, by players whom only their numbers can name."""
    seat = tongue.data("commands.seats")[0]
    numbers = tongue.data("commands.numbers")[1 : _SEATS + 1]
    return phrasebook(tongue, tuple(seat.format(number=number) for number in numbers))


def as_guess(transcript: Transcript, tongue: Language) -> tuple[str, list[str]]:
    """The text and alternatives that the host would be shown. A pass is given in its own words."""
    from moderator.words.spoken import understand

    reading = understand([transcript.text, *transcript.alternatives], tongue)
    if reading.text is None:
        return transcript.text, list(transcript.alternatives)
    return reading.text, list(reading.alternatives) if reading.text else []


def _language(name: str) -> Language:
    try:
        return language(name)
    except KeyError:
        known = ", ".join(language_codes())
        raise Problem("hearing.unknown_language", name=name, known=known) from None


def _load(tongue: Language, book: Phrasebook) -> "Playback":
    from moderator.speech.listening.recordings import Playback
    from moderator.speech.recognisers.loading import load_recognisers

    family = load_settings().family
    recognisers = load_recognisers(tongue.code)
    for problem in recognisers.problems:
        click.echo(str(problem), err=True)
    if not recognisers:
        raise Problem("hearing.no_recogniser", language=tongue.say("language.name"))
    return Playback(recognisers, book.attention(), family)


def _in_words(line: dict[str, Any]) -> str:
    texts = line["commands"] if "commands" in line else [line["text"]]
    key = "nothing" if not any(texts) else "or_else" if line.get("alternatives") else "text"
    others = ", ".join(line.get("alternatives", ()))
    return language().say(
        f"hearing.heard.{key}", file=line["file"], text=", ".join(texts), alternatives=others
    )
