"""The models that can be downloaded, from models/catalogue.toml."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Literal

import msgspec

from moderator.paths import shipped
from moderator.problem import Problem

Engine = Literal["vosk", "whisper", "piper"]


@dataclass(frozen=True)
class RemoteFile:
    path: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Offer:
    name: str
    engine: Engine
    # Folder codes in prompts/. Empty means every language.
    languages: tuple[str, ...]
    licence: str
    # A web folder, or a repository on the Hugging Face hub.
    source: str
    files: tuple[RemoteFile, ...]
    revision: str = ""
    # Where the hub has a copy of a web folder, for those who use a mirror of the hub.
    hub_copy: str = ""
    first_run: bool = False
    # The checksum of the weights, where they come inside an archive.
    fingerprint: str = ""

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    @property
    def weights_checksums(self) -> set[str]:
        """Only the largest file tells models apart: they share tokenizers."""
        largest = max(self.files, key=lambda file: file.size)
        return {largest.sha256, self.fingerprint} - {""}


@cache
def offers() -> list[Offer]:
    tables = tomllib.loads((shipped("models") / "catalogue.toml").read_text(encoding="utf-8"))
    del tables["format"]
    return [msgspec.convert(table | {"name": name}, Offer) for name, table in tables.items()]


def offer(name: str) -> Offer:
    """By its name here, or the name that its maker gives the archive."""
    known = offers()
    for each in known:
        if name.strip().lower() in (each.name, each.files[0].path.removesuffix(".zip")):
            return each
    raise Problem("models.unknown", name=name, names=", ".join(each.name for each in known))
