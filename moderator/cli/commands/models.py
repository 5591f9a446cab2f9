"""`moderator models`: list, get, add, choose and remove speech models."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from moderator.cli.commands.options import chosen_language
from moderator.cli.remedies import with_remedy
from moderator.language import Language, language_named
from moderator.problem import Problem
from moderator.settings import load_settings
from moderator.speech.models import catalogue, first_run, history, install
from moderator.speech.models.store import damaged, installed, models_folder, whispers

_STEPS = 10


class ProgressLines:
    """Shows a download line by line, since a bar that redraws itself would erase what is typed."""

    def __init__(self, language: Language, show: Callable[[str], None] | None = None) -> None:
        self._language, self._show = language, show or partial(click.echo, err=True)
        self._shown = ""

    def __call__(self, progress: install.Progress) -> None:
        if progress.problem:
            line = with_remedy(progress.problem, self._language)
        elif progress.stage == "downloading":
            done = _STEPS * progress.done_bytes // progress.total_bytes
            line = self._language.say(
                "models.progress",
                name=progress.name,
                bar=("#" * done).ljust(_STEPS),
                percent=100 * done // _STEPS,
                size=_megabytes(progress.total_bytes),
            )
        else:
            line = self._language.say(f"models.{progress.stage}", name=progress.name)
        if line != self._shown:
            self._shown = line
            self._show(line)


@click.group()
def models() -> None:
    """List, download, add, choose or remove speech models."""


@models.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print JSON only.")
def list_models(as_json: bool) -> None:
    """Show what is installed, and what can be downloaded."""
    language, failures = chosen_language(), history.failures()
    offers = {offer.name: offer for offer in catalogue.offers()}
    here = {model.name: model for model in installed()}
    rows, in_use = [], next(iter(whispers(language.code)), None)
    for name, model in (here | offers | here).items():
        state = "installed" if name in here else "failed" if name in failures else "available"
        rows.append(
            {
                "name": name,
                "engine": model.engine,
                "languages": list(model.languages),
                "state": state,
                "megabytes": _megabytes(model.size),
                "licence": offers[name].licence if name in offers else None,
            }
        )
        if not as_json:
            languages = language.join(_language_name(code) for code in model.languages)
            line = language.say(
                f"models.list.{state}",
                name=name,
                kind=language.say(f"models.kind.{model.engine}"),
                languages=languages or language.say("models.list.any_language"),
                size=_megabytes(model.size),
            )
            click.echo(line)
    if as_json:
        listing = {"folder": str(models_folder()), "models": rows, "whisper": in_use}
        click.echo(json.dumps(listing | {"damaged": [str(folder) for folder in damaged()]}))
        return
    _tell_which_whisper(language)
    for folder in damaged():
        click.echo(
            with_remedy(Problem("models.damaged", name=folder.name, folder=folder), language)
        )
    click.echo(language.say("models.list.folder", folder=models_folder()))


@models.command()
@click.argument("names", nargs=-1)
def get(names: tuple[str, ...]) -> None:
    """Download models by name. With no name, whatever your language still lacks."""
    language = chosen_language()
    offers = [catalogue.offer(name) for name in names] or first_run.lacking(language.code)
    if not offers:
        click.echo(language.say("models.nothing_lacking"))
    if not install.get_each(offers, ProgressLines(language)):
        raise click.exceptions.Exit(1)
    if any(offer.engine == "whisper" for offer in offers):
        _tell_which_whisper(language)


@models.command()
@click.argument("folder_or_zip", type=click.Path(path_type=Path, readable=False))
def add(folder_or_zip: Path) -> None:
    """Install a Vosk model, a Whisper model or a Piper voice that you already have."""
    language, model = chosen_language(), install.add(folder_or_zip)
    click.echo(language.say("models.installed", name=model.name))
    if model.engine == "whisper":
        _tell_which_whisper(language)


@models.command()
@click.argument("name")
def use(name: str) -> None:
    """Choose which of the installed Whisper models hears guesses."""
    settings, language = load_settings(), chosen_language()
    names = {model.name.lower(): model.name for model in installed() if model.engine == "whisper"}
    if name.strip().lower() not in names:
        key = "models.not_a_whisper" if names else "models.no_whisper"
        raise Problem(key, name=name, names=", ".join(names.values()))
    settings.whisper = names[name.strip().lower()]
    settings.save()
    click.echo(language.say("models.chosen", name=settings.whisper))


@models.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete an installed model."""
    key = "models.removed" if install.remove(name) else "models.not_installed"
    click.echo(chosen_language().say(key, name=name))


def _tell_which_whisper(language: Language) -> None:
    if len(names := whispers(language.code)) > 1:
        click.echo(language.say("models.in_use", name=names[0], other=names[1]))


def _language_name(code: str) -> str:
    try:
        return language_named(code).say("language.name")
    except KeyError:
        return code


def _megabytes(size: int) -> int:
    return round(size / 10**6)
