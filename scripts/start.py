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
    from checkout import PYTHON, is_set_up, set_up
    from system_packages import TO_PLAY, provide, tell

    arguments = sys.argv[1:]
    extras = set()
    if arguments[:1] == ["--piper"]:
        extras, arguments = {"piper"}, arguments[1:]
    if not is_set_up(extras):
        if not provide(TO_PLAY):
            tell("Until then, the game runs on captions and typing.")
        set_up(extras)

    command = [str(PYTHON), "-P", "-m", "moderator", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl+C is the moderator's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
