"""Options that several commands share."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from moderator.language import Language, language_codes, language_named
from moderator.problem import Problem
from moderator.settings import Settings, load_settings


def hosting_options(command: Callable[..., None]) -> Callable[..., None]:
    text = "Host the game for another program, with a line of JSON for each line that it reads."
    command = click.option("--json", "as_json", is_flag=True, help=text)(command)
    text = "How a player's name is said. Remembered. Give it once for each name."
    command = click.option("--say-as", multiple=True, metavar="NAME=SAID", help=text)(command)
    for name, purpose in [
        ("earphones", "The device that secrets are read through."),
        ("speaker", "The room's speaker."),
        ("microphone", "The room's microphone."),
    ]:
        text = f"{purpose} Remembered."
        command = click.option(f"--{name}", metavar="NAME", help=text)(command)
    return command


def settings_with(devices: dict[str, Any], say_as: Sequence[str] = ()) -> Settings:
    settings = load_settings()
    chosen = {name: device for name, device in devices.items() if device is not None}
    for name, device in chosen.items():
        setattr(settings, name, device)
    for entry in say_as:
        name, sign, said = entry.partition("=")
        if not (sign and name.strip()):
            raise Problem("terminal.bad_say_as")
        settings.set_say_as(name.strip(), said)
    if chosen or say_as:
        settings.save()
    return settings


def chosen_language(name: str | None = None) -> Language:
    """The one that was named, or else the settings'."""
    try:
        return language_named(name or load_settings().language)
    except KeyError:
        names = ", ".join(language_codes())
        raise Problem("terminal.no_language", name=name, names=names) from None
