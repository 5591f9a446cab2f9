"""The models in the user's folder. Nothing here touches the network."""

import json
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from moderator.paths import home, shipped
from moderator.problem import Problem
from moderator.settings import load_settings
from moderator.speech.models.catalogue import Engine

FORMAT = 1
MANIFEST = "moderator-model.json"
# Larger ones are several times slower, and hear little better.
RECOMMENDED_WHISPER = "whisper-small"


@dataclass(frozen=True)
class InstalledModel:
    name: str
    engine: Engine
    # Folder codes in prompts/. Empty means every language.
    languages: tuple[str, ...]
    path: Path
    size: int = 0
    # Checksums of the weights, as they came and as they are kept.
    fingerprints: frozenset[str] = frozenset()

    def serves(self, language: str) -> bool:
        return not self.languages or language in self.languages


def models_folder() -> Path:
    return home() / "models"


def installed() -> list[InstalledModel]:
    """The complete models. Of each engine's, the first that serves a language is used for it.

    That is the Whisper that the host chose, or else the recommended one, or else the largest.
    """
    models = [model for folder in _folders() if (model := _read(folder))]
    try:
        has_choice = sum(model.engine == "whisper" for model in models) > 1
        chosen = load_settings().whisper if has_choice else ""
    except Problem:
        chosen = ""
    models.sort(key=lambda model: (model.name != RECOMMENDED_WHISPER, -model.size, model.name))
    return sorted(models, key=lambda model: (model.engine, model.name != chosen))


def whispers(language: str) -> list[str]:
    """The names of the Whisper models for a language. The first is the one in use."""
    return [m.name for m in installed() if m.engine == "whisper" and m.serves(language)]


def damaged() -> list[Path]:
    """Folders that have lost files, or were copied in by hand instead of being added."""
    return [folder for folder in _folders() if _read(folder) is None]


def put_in_store(
    draft: Path, name: str, engine: Engine, languages: Iterable[str], fingerprints: Iterable[str]
) -> InstalledModel:
    """Move a checked model into the store. One rename makes it appear, whole. Raises OSError."""
    (draft / MANIFEST).unlink(missing_ok=True)
    files = {
        file.relative_to(draft).as_posix(): file.stat().st_size
        for file in sorted(draft.rglob("*"))
        if file.is_file()
    }
    manifest = {
        "format": FORMAT,
        "engine": engine,
        "languages": list(languages),
        "fingerprints": sorted(fingerprints),
        "files": files,
    }
    (draft / MANIFEST).write_text(json.dumps(manifest, indent=2), encoding="utf-8")
    folder = models_folder() / name
    discard(folder)
    draft.rename(folder)
    model = _read(folder)
    assert model is not None
    return model


def discard(folder: Path) -> None:
    """Raises OSError. A model linked in from elsewhere loses only its link."""
    if folder.is_symlink():
        folder.unlink()
    elif folder.exists():
        # The manifest goes first, so that a half-deleted model is never loaded.
        (folder / MANIFEST).unlink(missing_ok=True)
        shutil.rmtree(folder)


def _folders() -> list[Path]:
    """The app may have models inside. The user's own copy of one comes first."""
    places = shipped("models"), models_folder()
    found = {each.name: each for place in places for each in sorted(place.glob("[!.]*/"))}
    return [each for each in found.values() if each.is_dir()]


def _read(folder: Path) -> InstalledModel | None:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        sizes = manifest["files"]
        whole = all((folder / file).stat().st_size == size for file, size in sizes.items())
        if manifest["format"] != FORMAT or not whole:
            return None
        return InstalledModel(
            name=folder.name,
            engine=manifest["engine"],
            languages=tuple(manifest["languages"]),
            path=folder,
            size=sum(sizes.values()),
            fingerprints=frozenset(manifest["fingerprints"]),
        )
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
