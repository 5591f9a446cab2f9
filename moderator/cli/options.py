"""Options that several commands share."""

from collections.abc import Callable
from typing import Any

import click

from moderator.language import language, language_codes
from moderator.problem import Problem
from moderator.settings import Settings, load_settings


def device_options(command: Callable[..., None]) -> Callable[..., None]:
    for name, purpose in [
        ("earphones", "The device that secrets are read through."),
        ("speaker", "The room's speaker."),
        ("microphone", "The room's microphone."),
    ]:
        text = f"{purpose} Remembered."
        command = click.option(f"--{name}", metavar="NAME", help=text)(command)
    return command


def settings_with(devices: dict[str, Any]) -> Settings:
    settings = load_settings()
    chosen = {name: device for name, device in devices.items() if device is not None}
    for name, device in chosen.items():
        setattr(settings, name, device)
    if chosen:
        settings.save()
    return settings


def language_code(name: str | None, settings: Settings) -> str:
    try:
        return language(name or settings.language).code
    except KeyError:
        names = ", ".join(language_codes())
        raise Problem("terminal.no_language", name=name, names=names) from None
