"""`moderator doctor`: check the sound and the models, and say how to mend each fault."""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from moderator.cli.remedies import with_remedy
from moderator.language import Language, language_codes, language_named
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
    saved = load_settings()
    try:
        language = language_named(language_name or saved.language)
    except KeyError:
        known = ", ".join(language_codes())
        raise Problem("doctor.no_such_language", name=language_name, names=known) from None
    chosen = {subject: name for subject, name in devices.items() if name is not None}
    settings = replace(saved)
    for subject, name in chosen.items():
        setattr(settings, subject, name)
    if room is None:
        room = sys.stdin.isatty() and not as_json

    findings = []
    for finding in _examine(settings, language, room):
        findings.append(finding)
        if finding.subject in chosen and finding.state == "good":
            setattr(saved, finding.subject, chosen[finding.subject])
            saved.save()
        if not as_json:
            subject = language.say(f"doctor.subject.{finding.subject}")
            message = with_remedy(finding.message, language)
            click.echo(
                language.say(f"doctor.state.{finding.state}", subject=subject, message=message)
            )

    faults = sum(finding.state == "fault" for finding in findings)
    if as_json:
        rows = [
            {
                "subject": each.subject,
                "state": each.state,
                "message": with_remedy(each.message, language),
            }
            for each in findings
        ]
        click.echo(json.dumps({"findings": rows}, ensure_ascii=False))
    else:
        click.echo(language.say("doctor.summary", count=faults))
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
