"""Fetches a model's files from its maker, and checks them against the catalogue.

The hub's own client starts afresh after a restart, so the hub is asked for plain ranges too.
"""

import hashlib
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from moderator.problem import Problem
from moderator.settings import load_settings
from moderator.speech.models.catalogue import Offer, RemoteFile

HUB = "https://huggingface.co"
# Before each new try at a download that has broken. Any progress starts them again.
PAUSES_SECONDS = (0, 2, 5, 10, 20)
# These are tried again, now and at the next start.
PASSING_TROUBLES = ("models.cut_off", "models.busy")
_LONGEST_WAIT_SECONDS = 60
_TIMEOUT_SECONDS = 20
_CHUNK_BYTES = 1 << 16

Counter = Callable[[int], None]


class _Failure(NamedTuple):
    # The sentence that names it.
    key: str
    status: int = 0
    wait_seconds: int = 0


_UNREACHABLE, _CUT_OFF = _Failure("models.unreachable"), _Failure("models.cut_off")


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


def _addresses(offer: Offer, remote: RemoteFile) -> list[str]:
    """A mirror goes first, since it was chosen where the usual sites are blocked or slow."""
    mirror = (load_settings().mirror or os.environ.get("HF_ENDPOINT", "")).rstrip("/")
    if "://" not in offer.source:
        return [f"{mirror or HUB}/{offer.source}/resolve/{offer.revision}/{remote.path}"]
    mirrored = [f"{mirror}/{offer.hub_copy}{remote.path}"] if mirror and offer.hub_copy else []
    return [*mirrored, offer.source + remote.path]


def _complete(offer: Offer, remote: RemoteFile, file: Path, count: Callable[[], None]) -> None:
    addresses, most, pauses = _addresses(offer, remote), file.stat().st_size, list(PAUSES_SECONDS)
    # Only a site that has answered is worth waiting for: the laptop may simply be offline.
    failure = _UNREACHABLE if remote == offer.files[0] else _CUT_OFF
    while file.stat().st_size < remote.size:
        failure = _ask(addresses[0], file, remote.size, count) or failure
        if (size := file.stat().st_size) >= remote.size:
            return
        if size > most:
            most, pauses = size, list(PAUSES_SECONDS)
        if failure.key in PASSING_TROUBLES and pauses:
            for _ in range(max(pauses.pop(0), min(failure.wait_seconds, _LONGEST_WAIT_SECONDS))):
                # Counting is also how the download learns that the host has paused it.
                count()
                time.sleep(1)
        elif len(addresses) > 1:
            addresses, pauses, failure = addresses[1:], list(PAUSES_SECONDS), _UNREACHABLE
        else:
            source, (key, status, _) = addresses[0], failure
            raise Problem(key, name=offer.name, file=file.name, source=source, status=status)


def _ask(address: str, file: Path, whole_size: int, count: Callable[[], None]) -> _Failure | None:
    """Adds what one request brings. Gives what stopped it, or None if the site did not answer."""
    import requests

    from moderator.speech.models.system_trust import new_session

    size, failure = file.stat().st_size, None
    headers = {"Range": f"bytes={size}-", "Accept-Encoding": "identity"}
    try:
        with (
            new_session() as session,
            session.get(address, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as reply,
            file.open("r+b", buffering=0) as content,
        ):
            if not reply.ok:
                status, wait = reply.status_code, reply.headers.get("Retry-After", "")
                key = "models.busy" if status in (408, 429) or status >= 500 else "models.refused"
                return _Failure(key, status, int(wait) if wait.isdecimal() else 0)
            failure = _CUT_OFF
            # A server that knows no ranges sends it all again.
            content.seek(size if reply.status_code == 206 else 0)
            for chunk in reply.iter_content(_CHUNK_BYTES):
                if not content.tell() and chunk.lstrip().startswith(b"<"):
                    return _Failure("models.error_page")
                content.write(chunk)
                count()
                if content.tell() > whole_size:
                    break
    except requests.RequestException as error:
        count()
        if "SSLCertVerificationError" in str(error):
            return _Failure("models.untrusted")
    return failure
