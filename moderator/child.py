"""How to run one of our modules in a process of its own."""

import os
import sys
from pathlib import Path

# On Windows a virtual environment's Python only starts the real one, whose memory and process id
# are the ones that matter. So the real one is started, in the way that multiprocessing does it.
_IS_LAUNCHER = (
    sys.platform == "win32" and sys.prefix != sys.base_prefix and "frozen" not in vars(sys)
)
_PYTHON: str = vars(sys)["_base_executable"] if _IS_LAUNCHER else sys.executable
_LAUNCHED_BY = {"__PYVENV_LAUNCHER__": sys.executable} if _IS_LAUNCHER else {}


def child_command(module: str, *arguments: str) -> list[str]:
    # The app, which is its own sys.executable, understands these options too.
    # -P keeps the working folder, which may be a stranger's model, off the import path.
    return [_PYTHON, "-P", "-m", module, *arguments]


def child_environment() -> dict[str, str]:
    """Lets the child find this copy of the program, even where it is not installed."""
    paths = [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH", "")]
    return os.environ | _LAUNCHED_BY | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}
