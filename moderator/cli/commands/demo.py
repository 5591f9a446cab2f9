"""`moderator demo`."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import click

from moderator.cli.commands.models import ProgressLines
from moderator.cli.commands.options import chosen_language
from moderator.cli.remedies import with_remedy
from moderator.demo.plot import demo_plot
from moderator.dialogue.cluesome.script import CluesomeScript
from moderator.language import Language
from moderator.problem import Problem
from moderator.settings import Settings, load_settings
from moderator.speech.audio.sound_card import SoundCard
from moderator.speech.models import history
from moderator.speech.models.first_run import fetch_missing, lacking, to_fetch
from moderator.speech.models.store import installed
from moderator.speech.voices.clip import Clip, joined

_FORMATS = (".wav", ".flac", ".ogg", ".mp3")
_PATIENCE_SECONDS = 5.0
_SAMPLES_A_WRITE = 1 << 16

Sink = Callable[[Clip], None]


@click.command()
@click.option("--language", "name", metavar="en|zh", help="The language to play in.")
@click.option("--save", type=click.Path(path_type=Path), help="Save the sound, as in demo.wav.")
@click.option("--aloud", is_flag=True, help="Play it through the speaker, at a table's pace.")
def demo(name: str | None, save: Path | None, aloud: bool) -> None:
    """Watch five synthetic players play Cluesome, heard by the real recognisers."""
    from moderator.demo.stage import Stage

    settings, language = load_settings(), chosen_language(name)
    with ExitStack() as stack:
        sinks = [stack.enter_context(_recording(save, language))] if save else []
        sinks += [stack.enter_context(_speaker(settings, language))] if aloud else []

        def sound(clip: Clip) -> None:
            for sink in sinks:
                sink(clip)

        _fetch_models(language)
        stage = Stage(demo_plot(language), language, click.echo, sound if sinks else None)
        view = stage.play()
    click.echo(stage.tally())
    script = CluesomeScript(language)
    click.echo(script.scores(view))
    click.echo(script.winners(view))


def _fetch_models(language: Language) -> None:
    """The demo goes on with whatever has arrived."""
    if all(model.engine == "piper" or not model.serves(language.code) for model in installed()):
        # With nothing to listen with, a download that failed before is worth another try.
        for offer in lacking(language.code):
            history.forget(offer.name)
    if wanted := to_fetch(language.code):
        size = round(sum(offer.size for offer in wanted) / 10**6)
        click.echo(language.say("demo.fetching", size=size), err=True)
        with suppress(KeyboardInterrupt):
            fetch_missing(language.code, ProgressLines(language))


@contextmanager
def _recording(file: Path, language: Language) -> Iterator[Sink]:
    """A file that cannot be written is refused before the game, not after it."""
    if file.suffix.lower() not in _FORMATS:
        raise Problem("demo.format", file=file, formats=", ".join(_FORMATS))
    was_there, clips = file.exists(), list[Clip]()
    with _writing(file):
        file.open("ab").close()
        if not was_there:
            file.unlink()
    yield clips.append
    if not clips:
        click.echo(language.say("demo.nothing_to_save", file=file))
        return
    import soundfile

    whole = joined(clips)
    with _writing(file), soundfile.SoundFile(file, "w", whole.rate, 1) as sound:
        # libsndfile's Ogg encoder overflows the stack on one long write.
        for start in range(0, len(whole.samples), _SAMPLES_A_WRITE):
            sound.write(whole.samples[start : start + _SAMPLES_A_WRITE].clip(-1, 1))
    click.echo(language.say("terminal.written", file=file))


@contextmanager
def _writing(file: Path) -> Iterator[None]:
    try:
        yield
    # libsndfile's errors are RuntimeErrors.
    except (OSError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Problem("demo.not_saved", file=file, cause=cause) from error


@contextmanager
def _speaker(settings: Settings, language: Language) -> Iterator[Sink]:
    card = SoundCard(settings, lambda block: None, lambda problem: None, listens=False)
    card.start()
    card.tried.wait(_PATIENCE_SECONDS)
    for problem in card.faults.values():
        click.echo(with_remedy(problem, language))

    def play(clip: Clip) -> None:
        card.speaker.play(clip)
        deadline = time.monotonic() + clip.seconds + _PATIENCE_SECONDS
        while card.speaker.is_open and card.speaker.is_playing and time.monotonic() < deadline:
            time.sleep(0.02)
        card.speaker.hush()

    try:
        yield play
    finally:
        card.close()
