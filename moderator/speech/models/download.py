"""Fetches a model's files from its maker, and checks them against the catalogue.

The hub's own client starts afresh after a restart, so the hub is asked for plain ranges too.
"""

import hashlib
import os
import time
from collections.abc import Callable
from pathlib import Path

from moderator.problem import Problem
from moderator.settings import load_settings
from moderator.speech.models.catalogue import Offer, RemoteFile

HUB = "https://huggingface.co"
# Before each new try at a download that has broken. Any progress starts them again.
PAUSES_SECONDS = (0, 2, 5, 10, 20)
_TIMEOUT_SECONDS = 20
_CHUNK_BYTES = 1 << 16

Counter = Callable[[int], None]


def download(offer: Offer, folder: Path, count: Counter) -> list[Path]:
    """Goes on from what is in `folder`. `count` is told how many of the offer's bytes are there.

    Raises Problem or OSError.
    """
    files = [folder / Path(remote.path).name for remote in offer.files]
    folder.mkdir(exist_ok=True)
    for file in files:
        file.touch()

    def count_all() -> None:
        count(min(offer.size, sum(file.stat().st_size for file in files)))

    count_all()
    for remote, file in zip(offer.files, files, strict=True):
        _complete(offer, remote, file, count_all)
        if checksum(file) != remote.sha256:
            file.unlink()
            raise Problem("models.corrupt", name=offer.name, file=file.name)
    return files


def checksum(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _address(offer: Offer, remote: RemoteFile) -> str:
    if "://" in offer.source:
        return offer.source + remote.path
    hub = load_settings().mirror or os.environ.get("HF_ENDPOINT") or HUB
    return f"{hub.rstrip('/')}/{offer.source}/resolve/{offer.revision}/{remote.path}"


def _complete(offer: Offer, remote: RemoteFile, file: Path, count: Callable[[], None]) -> None:
    import requests

    address, most, pauses = _address(offer, remote), file.stat().st_size, list[int]()
    key = "models.unreachable"
    while (size := file.stat().st_size) < remote.size:
        headers = {"Range": f"bytes={size}-", "Accept-Encoding": "identity"}
        try:
            reply = requests.get(address, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS)
            with reply, file.open("r+b", buffering=0) as content:
                if not reply.ok:
                    status = reply.status_code
                    raise Problem("models.refused", name=offer.name, source=address, status=status)
                key = "models.cut_off"
                # A server that knows no ranges sends it all again.
                content.seek(size if reply.status_code == 206 else 0)
                for chunk in reply.iter_content(_CHUNK_BYTES):
                    if not content.tell() and chunk.lstrip().startswith(b"<"):
                        raise Problem("models.error_page", name=offer.name, file=file.name)
                    content.write(chunk)
                    count()
                    if content.tell() > remote.size:
                        break
        except requests.RequestException:
            count()
        if (size := file.stat().st_size) >= remote.size:
            return
        if size > most:
            most, pauses = size, list(PAUSES_SECONDS)
        if not pauses:
            raise Problem(key, name=offer.name, file=file.name, source=address)
        time.sleep(pauses.pop(0))
