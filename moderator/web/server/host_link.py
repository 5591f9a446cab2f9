"""The host's link. It stays the same, so that an open tab or a bookmark outlives a restart."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec
from filelock import FileLock, Timeout

from moderator.paths import home
from moderator.problem import Problem
from moderator.versioned import read_stored, write_stored
from moderator.web.live.links import new_token
from moderator.web.server.guard import LOOPBACK

USUAL_PORT = 8765


@dataclass(frozen=True)
class HostLink:
    token: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_-]{24}\Z")]
    port: Annotated[int, msgspec.Meta(gt=0, lt=2**16)] = USUAL_PORT

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/host/{self.token}"

    def save(self) -> None:
        """If it cannot be saved, the next start has another."""
        with suppress(Problem):
            write_stored(_file(), self, "settings")


def last_link() -> HostLink:
    """A new one if there is none to read: nothing is lost with it."""
    with suppress(Problem):
        return read_stored(_file(), HostLink, "settings")
    return HostLink(new_token())


@contextmanager
def only_copy() -> Iterator[bool]:
    """False if another copy serves these games already."""
    lock, alone = FileLock(home() / "pages.lock", mode=0o600), True
    try:
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        alone = False
    except OSError:
        # The pages will say that nothing can be saved here.
        pass
    try:
        yield alone
    finally:
        lock.release()


def _file() -> Path:
    return home() / "pages.json"
