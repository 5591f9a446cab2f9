#!/usr/bin/env python3
"""Set everything up, the first time, and start the moderator.

python3 scripts/start.py [--piper] [the moderator's own arguments]

--piper also installs Piper, a more natural voice under the GPL. Once is enough.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

from launcher_messages import message
from suitable_python import objection


def main() -> None:
    if objection():
        print(objection(), file=sys.stderr, flush=True)
        # The launcher finds another Python, or offers to get one.
        launcher = "start-windows.bat" if os.name == "nt" else "start-linux.sh"
        shell = [] if os.name == "nt" else ["/bin/sh"]
        _become([*shell, str(Path(__file__).with_name(launcher)), *sys.argv[1:]], dict(os.environ))
    # Only now, since an older Python cannot read them.
    from checkout import PYTHON, environment, is_set_up, set_up
    from system_packages import TO_PLAY, provide, tell

    arguments = sys.argv[1:]
    extras = set()
    if arguments[:1] == ["--piper"]:
        extras, arguments = {"piper"}, arguments[1:]
    if not is_set_up(extras):
        if not provide(TO_PLAY):
            tell(message("typing_only"))
        set_up(extras)

    # For messages that name a command.
    typed = r"py scripts\start.py" if os.name == "nt" else "python3 scripts/start.py"
    os.environ.setdefault("MODERATOR_COMMAND", typed)
    _become([str(PYTHON), "-P", "-m", "moderator", *arguments], environment())


def _become(command: "list[str]", environment: "dict[str, str]") -> None:
    if os.name != "nt":
        os.execve(command[0], command, environment)
    # Windows cannot replace a process. Ctrl+C is the moderator's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command, env=environment))


if __name__ == "__main__":
    main()
