"""The host's link. It stays the same, so that an open tab or a bookmark outlives a restart."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from moderator.paths import home, write_privately
from moderator.web.live.links import new_token
from moderator.web.server.guard import LOOPBACK

FORMAT = 1
USUAL_PORT = 8765


@dataclass(frozen=True)
class HostLink:
    token: str
    port: int = USUAL_PORT

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/host/{self.token}"

    def save(self) -> None:
        with suppress(OSError):
            write_privately(_file(), json.dumps({"format": FORMAT} | asdict(self)) + "\n")


def last_link() -> HostLink:
    """A new one if there is none to read: nothing is lost with it."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        stored = json.loads(_file().read_bytes())
        if re.fullmatch(r"[\w-]{24}", stored["token"], re.ASCII) and 0 < stored["port"] < 2**16:
            return HostLink(stored["token"], int(stored["port"]))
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
