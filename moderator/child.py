"""How to run one of our modules in a process of its own."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryFile

import psutil

# On Windows a virtual environment's Python only starts the real one, whose memory and process id
# are the ones that matter. So the real one is started, in the way that multiprocessing does it.
_IS_LAUNCHER = (
    sys.platform == "win32" and sys.prefix != sys.base_prefix and "frozen" not in vars(sys)
)
_PYTHON: str = vars(sys)["_base_executable"] if _IS_LAUNCHER else sys.executable
_LAUNCHED_BY = {"__PYVENV_LAUNCHER__": sys.executable} if _IS_LAUNCHER else {}
_MOST_MEMORY_BYTES, _MOST_SECONDS, _MOST_PRINTED_BYTES = 300_000_000, 30, 20_000_000


def child_command(module: str, *arguments: str) -> list[str]:
    # The app, which is its own sys.executable, understands these options too.
    # -P keeps the working folder, which may be a stranger's model, off the import path.
    return [_PYTHON, "-P", "-m", module, *arguments]


def child_environment() -> dict[str, str]:
    """Lets the child find this copy of the program, even where it is not installed."""
    paths = [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH", "")]
    return os.environ | _LAUNCHED_BY | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}


def run_under_a_cap(command: list[str], content: bytes) -> list[bytes]:
    """The whole lines that it prints before it ends, or takes too much memory or time."""
    deadline, environment = time.monotonic() + _MOST_SECONDS, child_environment()
    with TemporaryFile() as given, TemporaryFile() as result:
        given.write(content)
        given.seek(0)
        child = psutil.Popen(command, env=environment, stdin=given, stdout=result, stderr=DEVNULL)
        while child.poll() is None:
            with suppress(psutil.Error):
                if child.memory_info().rss > _MOST_MEMORY_BYTES or time.monotonic() > deadline:
                    child.kill()
            time.sleep(0.005)
        result.seek(0)
        return result.read(_MOST_PRINTED_BYTES).split(b"\n")[:-1]
