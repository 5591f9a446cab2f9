"""`moderator doctor`: check the sound and the models, and say how to mend each fault."""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from moderator.cli.commands.options import chosen_language
from moderator.cli.remedies import with_remedy
from moderator.language import Language, language_codes
from moderator.problem import Problem
from moderator.settings import Settings, load_settings

if TYPE_CHECKING:
    from moderator.speech.checks import Finding


@click.command()
@click.option("--language", "language_name", help="Check for this language, such as en or zh.")
@click.option(
    "--microphone", help='Check this microphone, and keep it if it works. "" is the usual one.'
)
@click.option("--speaker", help="The same, for the room's speaker.")
@click.option("--earphones", help="The same, for the earphones that private speech goes to.")
@click.option(
    "--room/--no-room",
    default=None,
    help="Ask for a few words, to measure the room. The default is to ask only at a terminal.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON only.")
def doctor(
    language_name: str | None, room: bool | None, as_json: bool, **devices: str | None
) -> None:
    """Check the models, voices, speaker, microphone and room. Exits with 1 if there is a fault."""
    saved, language = load_settings(), chosen_language(language_name)
    chosen = {subject: name for subject, name in devices.items() if name is not None}
    settings = replace(saved)
    for subject, name in chosen.items():
        setattr(settings, subject, name)
    if room is None:
        room = sys.stdin.isatty() and not as_json

    rows = []
    for finding in _examine(settings, language, room):
        subject, state = finding.subject, finding.state
        message = with_remedy(finding.message, language)
        rows.append({"subject": subject, "state": state, "message": message})
        if subject in chosen and state == "good":
            setattr(saved, subject, chosen[subject])
            saved.save()
        if not as_json:
            named = language.say(f"doctor.subject.{subject}")
            click.echo(language.say(f"doctor.state.{state}", subject=named, message=message))
    faults = sum(row["state"] == "fault" for row in rows)
    summary = language.say("doctor.summary", count=faults)
    click.echo(json.dumps({"findings": rows}, ensure_ascii=False) if as_json else summary)
    if faults:
        raise click.exceptions.Exit(1)


def _examine(settings: Settings, language: Language, room: bool) -> Iterator["Finding"]:
    from moderator.speech import checks

    yield from checks.check_models(language.code)
    for code in language_codes():
        yield checks.check_voice(code, needed=code == language.code)
    with checks.DeviceChecks(settings) as devices:
        yield devices.speaker(language.code)
        measured = None
        if room and devices.has_microphone:
            words = language.say("doctor.room.words")
            click.echo(language.say("doctor.room.ask", words=words), err=True)
            measured = devices.room()
        yield devices.microphone()
        if measured:
            yield measured
        elif devices.has_microphone:
            yield checks.Finding("room", "advice", Problem("doctor.room.not_measured"))
    yield checks.check_earphones(settings)
