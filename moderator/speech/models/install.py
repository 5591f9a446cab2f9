"""Gets, adds and removes models. A model is in the store whole and tried, or not at all."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from filelock import FileLock

from moderator.problem import Problem
from moderator.speech.blocked import blocked_library
from moderator.speech.models import catalogue, history
from moderator.speech.models.archive import unpack
from moderator.speech.models.catalogue import Engine, Offer
from moderator.speech.models.download import checksum, download
from moderator.speech.models.layouts import Layout, find_model, needed_files
from moderator.speech.models.store import (
    InstalledModel,
    damaged,
    discard,
    installed,
    models_folder,
    put_in_store,
)
from moderator.speech.models.trial import try_out
from moderator.speech.recognisers.whisper.convert import convert_whisper
from moderator.speech.voices.piper import VOICE_FILE

# The download and the model that is made from it are on the disk together for a moment.
_ROOM_FOR = {"vosk": 3.5, "whisper": 1.3, "piper": 2.0}


@dataclass(frozen=True)
class Progress:
    name: str
    stage: Literal["downloading", "installing", "installed", "failed"]
    done_bytes: int
    total_bytes: int
    problem: Problem | None = None


Report = Callable[[Progress], None]


def get(offer: Offer, report: Report = lambda progress: None) -> InstalledModel:
    """Download and install, unless it is there already. A failure is remembered."""

    def count(done_bytes: int) -> None:
        report(Progress(offer.name, "downloading", done_bytes, offer.size))

    history.forget(offer.name)
    try:
        model = have(offer) or _fetch(offer, count, report)
    except Problem as problem:
        history.note_failure(offer.name, problem)
        report(Progress(offer.name, "failed", 0, offer.size, problem))
        raise
    report(Progress(offer.name, "installed", offer.size, offer.size))
    return model


def get_each(offers: list[Offer], report: Report) -> bool:
    """Whether all of them arrived. One that fails doesn't stop the next."""
    arrived = True
    for offer in offers:
        try:
            get(offer, report)
        except Problem:
            arrived = False
    return arrived


def have(offer: Offer) -> InstalledModel | None:
    return next((model for model in installed() if model.name == offer.name), None)


def add(source: Path) -> InstalledModel:
    """Install a copy of the model in a folder or zip, whatever that is called."""
    if not source.exists():
        raise Problem("models.not_found", file=source)
    with _work_folder("add", str(source)) as work:
        model = _install(source, work, str(source))
    history.forget(model.name)
    return model


def remove(name: str) -> bool:
    """False if it is in the catalogue and was not installed. The first run won't bring it back."""
    folders = {folder.name: folder for folder in [each.path for each in installed()] + damaged()}
    if name not in folders:
        shutil.rmtree(_download_of(catalogue.offer(name).name), ignore_errors=True)
        return False
    try:
        discard(folders[name])
    except OSError as error:
        raise Problem("models.not_removed", file=folders[name], cause=error.strerror) from error
    history.note_removal(name)
    return True


def _fetch(offer: Offer, count: Callable[[int], None], report: Report) -> InstalledModel:
    with _work_folder(offer.name, offer.name) as work:
        # Another copy of the program may have fetched it while this one waited.
        if model := have(offer):
            return model
        arrived = sum(file.stat().st_size for file in _download_of(offer.name).glob("*"))
        needed = int(offer.size * _ROOM_FOR[offer.engine]) - arrived
        if shutil.disk_usage(work).free < needed:
            megabytes = needed // 10**6
            raise Problem("models.no_room", name=offer.name, size=megabytes, folder=models_folder())
        files = download(offer, _download_of(offer.name), count)
        report(Progress(offer.name, "installing", offer.size, offer.size))
        source = files[0] if len(files) == 1 else files[0].parent
        return _install(source, work, offer.name, offer)


def _download_of(name: str) -> Path:
    """It outlasts a failure and a restart, until the model is installed or removed."""
    return models_folder() / ".unfinished" / f"{name}.download"


@contextmanager
def _work_folder(job: str, shown: str) -> Iterator[Path]:
    """An empty folder on the store's own disk, so that the last step can be a rename."""
    folder = models_folder() / ".unfinished" / job
    try:
        models_folder().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            try:
                yield folder
            finally:
                shutil.rmtree(folder, ignore_errors=True)
    except OSError as error:
        place, cause = error.filename or models_folder(), error.strerror or error
        raise Problem("models.not_saved", name=shown, file=place, cause=cause) from error


def _install(source: Path, work: Path, shown: str, offer: Offer | None = None) -> InstalledModel:
    fingerprints = set()
    if source.is_file() and source.suffix != ".onnx":
        unpack(source, work / "unpacked", shown)
        fingerprints.add(checksum(source))
        source = work / "unpacked"
    layout = find_model(source, shown)
    fingerprints.add(checksum(layout.weights))
    same = next((model for model in installed() if model.fingerprints & fingerprints), None)
    # The hub's Whisper is slow to convert; any other kind is tried again, to report damage.
    if same and not offer and layout.kind == "hub whisper":
        return same

    draft = work / "draft"
    engine, weights = _copy(layout, draft, shown)
    name, languages = try_out(engine, draft, shown)
    if same and not offer:
        return same
    fingerprints.add(fingerprint := checksum(weights))
    known = (each for each in catalogue.offers() if each.weights_checksums & fingerprints)
    if offer := offer or next(known, None):
        name = offer.name
    elif engine != "whisper" or any(model.name == name for model in installed()):
        name = f"{name}-{fingerprint[:6]}"
    model = put_in_store(draft, name, engine, languages, fingerprints)
    shutil.rmtree(_download_of(name), ignore_errors=True)
    if same and same.name != name:
        discard(same.path)
    return model


def _copy(layout: Layout, draft: Path, shown: str) -> tuple[Engine, Path]:
    """The model as its engine loads it. Gives the engine and the copy's weights."""
    if layout.kind == "hub whisper":
        try:
            convert_whisper(layout.folder, draft)
        # Anything can be in a file called model.safetensors.
        except Exception as error:
            if blocked := blocked_library(error):
                raise blocked from error
            if isinstance(error, OSError):
                raise
            raise Problem("models.does_not_load", file=shown) from error
        return "whisper", draft / "model.bin"
    draft.mkdir()
    if layout.kind == "piper":
        shutil.copyfile(layout.weights, draft / VOICE_FILE)
        shutil.copyfile(f"{layout.weights}.json", draft / f"{VOICE_FILE}.json")
        return "piper", draft / VOICE_FILE
    names = set(needed_files(layout))
    if layout.kind == "vosk":
        for pattern in ("am/*", "conf/*", "graph/**/*", "ivector/*", "README*"):
            files = (file for file in layout.folder.glob(pattern) if file.is_file())
            names.update(str(file.relative_to(layout.folder)) for file in files)
    for name in names:
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(layout.folder / name, draft / name)
    engine: Engine = "vosk" if layout.kind == "vosk" else "whisper"
    return engine, draft / layout.weights.relative_to(layout.folder)
