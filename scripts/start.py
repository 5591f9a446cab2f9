#!/usr/bin/env python3
"""Set everything up, the first time, and start the moderator.

python3 scripts/start.py [--piper] [the moderator's own arguments]

--piper also installs Piper, a more natural voice under the GPL. Once is enough.
"""

import os
import signal
import subprocess
import sys


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("The moderator needs Python 3.11 or later: https://www.python.org/downloads/")
    from checkout import PYTHON, environment, is_set_up, set_up
    from system_packages import TO_PLAY, provide, tell

    arguments = sys.argv[1:]
    extras = set()
    if arguments[:1] == ["--piper"]:
        extras, arguments = {"piper"}, arguments[1:]
    if not is_set_up(extras):
        if not provide(TO_PLAY):
            tell("Until then, the game runs on captions and typing.")
        set_up(extras)

    # For messages that name a command.
    typed = r"py scripts\start.py" if os.name == "nt" else "python3 scripts/start.py"
    os.environ.setdefault("MODERATOR_COMMAND", typed)
    command = [str(PYTHON), "-P", "-m", "moderator", *arguments]
    if os.name != "nt":
        os.execve(PYTHON, command, environment())
    # Windows cannot replace a process. Ctrl+C is the moderator's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command, env=environment()))


if __name__ == "__main__":
    main()
