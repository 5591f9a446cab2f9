"""How to run one of our modules in a process of its own."""

import os
import sys
from pathlib import Path


def child_command(module: str, *arguments: str) -> list[str]:
    # The app, which is its own sys.executable, understands these options too.
    # -P keeps the working folder, which may be a stranger's model, off the import path.
    return [sys.executable, "-P", "-m", module, *arguments]


def child_environment() -> dict[str, str]:
    """Lets the child find this copy of the program, even where it is not installed."""
    paths = [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH", "")]
    return os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}
