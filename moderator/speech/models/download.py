"""Fetches a model's files from its maker, and checks them against the catalogue."""

import hashlib
import io
import logging
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from moderator.problem import Problem
from moderator.speech.models.catalogue import Offer, RemoteFile

_TIMEOUT_SECONDS = 20
_CHUNK_BYTES = 1 << 16

Counter = Callable[[int], None]


def download(offer: Offer, folder: Path, count: Counter) -> list[Path]:
    """`count` is told how many of the offer's bytes have arrived. Raises Problem or OSError."""
    fetch = _from_web if "://" in offer.source else _from_hub
    files: list[Path] = []

    def count_file(arrived: int) -> None:
        count(min(offer.size, sum(file.size for file in offer.files[: len(files)]) + arrived))

    for remote in offer.files:
        file = fetch(offer, remote, folder, count_file)
        _check(offer, remote, file)
        count_file(remote.size)
        files.append(file)
    return files


def checksum(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _check(offer: Offer, remote: RemoteFile, file: Path) -> None:
    if checksum(file) == remote.sha256:
        return
    with file.open("rb") as content:
        opening = content.read(200).lstrip().lower()
    if opening.startswith((b"<!doctype", b"<html", b"<?xml")):
        key = "models.error_page"
    else:
        key = "models.cut_off" if file.stat().st_size < remote.size else "models.corrupt"
    raise Problem(key, name=offer.name, file=file.name)


def _from_web(offer: Offer, remote: RemoteFile, folder: Path, count: Counter) -> Path:
    import requests

    file, address = folder / remote.path, offer.source + remote.path
    try:
        response = requests.get(address, stream=True, timeout=_TIMEOUT_SECONDS)
    except requests.RequestException as error:
        raise Problem("models.unreachable", name=offer.name, source=address) from error
    with response, file.open("wb") as content:
        if not response.ok:
            status = response.status_code
            raise Problem("models.refused", name=offer.name, source=address, status=status)
        try:
            for chunk in response.iter_content(_CHUNK_BYTES):
                content.write(chunk)
                count(content.tell())
                if content.tell() > remote.size:
                    break
        except requests.RequestException as error:
            raise Problem("models.cut_off", name=offer.name, file=file.name) from error
    return file


def _from_hub(offer: Offer, remote: RemoteFile, folder: Path, count: Counter) -> Path:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import constants, hf_hub_download
    from tqdm import tqdm

    # Its warnings would land in the middle of a game's captions.
    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)
    endpoint = (os.environ.get("HF_ENDPOINT") or constants.ENDPOINT).rstrip("/")
    address = f"{endpoint}/{offer.source}"
    began = False

    class Counting(tqdm):  # type: ignore[misc]
        def __init__(self, *_: Any, initial: int = 0, **__: Any) -> None:
            nonlocal began
            super().__init__(file=io.StringIO(), disable=True)
            began, self.arrived = True, initial

        def update(self, n: float | None = 1) -> None:
            self.arrived += int(n or 0)
            count(self.arrived)

    try:
        # Straight into our own folder: the hub's cache would keep a gigabyte that nobody needs.
        found = hf_hub_download(
            offer.source,
            remote.path,
            revision=offer.revision,
            local_dir=folder,
            endpoint=endpoint,
            token=False,
            tqdm_class=Counting,
        )
    # The hub's client raises the errors of whichever HTTP library its version is built on.
    except Exception as error:
        if isinstance(error, OSError) and error.errno:
            raise
        response = getattr(error, "response", None) or getattr(error.__cause__, "response", None)
        if response is not None:
            status = response.status_code
            raise Problem(
                "models.refused", name=offer.name, source=address, status=status
            ) from error
        if began:
            raise Problem("models.cut_off", name=offer.name, file=Path(remote.path).name) from error
        raise Problem("models.unreachable", name=offer.name, source=address) from error
    return Path(found)
