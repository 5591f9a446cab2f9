"""What this user types to run the program. Few have `moderator` on their PATH."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path


def program() -> str:
    if named := os.environ.get("MODERATOR_COMMAND"):
        return named
    by_python = sys.argv[0] == "-c" or sys.argv[0].endswith(".py")
    words = [sys.orig_argv[0], "-m", "moderator"] if by_python else [sys.argv[0]]
    first = Path(words[0])
    if (found := shutil.which(first.stem)) and Path(found).parent == first.parent:
        words[0] = first.stem
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
