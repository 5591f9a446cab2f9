#!/usr/bin/env python3
"""Set up all that the tests need, the first time, and run every check.

python3 scripts/test.py                  everything
python3 scripts/test.py tests/games -x   only pytest, with these arguments
"""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from suitable_python import objection

QUICK = "not lengthy and not slow"
# A test that hangs fails and shows where, and a worker that has finished helps the others.
PYTEST = ["pytest", "-q", "--durations=10", "--timeout=240", "--dist=worksteal"]
CHECKS = (
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports"],
    [*PYTEST, "-n", "3", "-m", f"not realtime and {QUICK}"],
    # These play sound as fast as a person talks, and need the processor to themselves.
    [*PYTEST, "-n", "2", "-m", f"realtime and {QUICK}"],
)


def main() -> None:
    if objection():
        sys.exit(objection())
    # Only now, since an older Python cannot read them.
    from checkout import PYTHON, ROOT, environment, set_up
    from system_packages import TO_TEST, provide, tell

    with ThreadPoolExecutor() as meanwhile:
        has_packages = meanwhile.submit(provide, TO_TEST)
        set_up({"piper", "test"})
    if not has_packages.result():
        sys.exit("Then run this again.")
    fetchers = ("tests.support.models", "tests.support.kokoro")
    if any(subprocess.call([PYTHON, "-m", each], cwd=ROOT) for each in fetchers):
        sys.exit(
            "The tests' models could not be fetched. Check the connection, and run this again."
        )

    env = environment() | {"PATH": os.pathsep.join([str(PYTHON.parent), os.environ["PATH"]])}
    # The tests start the moderator hundreds of times, and it would be compiled at each.
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    summary, failed = [], False
    for program, *arguments in [["pytest", *sys.argv[1:]]] if sys.argv[1:] else CHECKS:
        title, began = " ".join([program, *arguments]), time.monotonic()
        tell(f"\n== {title}")
        status = subprocess.call([PYTHON.parent / program, *arguments], cwd=ROOT, env=env)
        failed |= status != 0
        summary.append(
            f"{'FAILED' if status else 'passed'} {time.monotonic() - began:4.0f} s  {title}"
        )
    tell("\n" + "\n".join(summary))
    sys.exit(failed)


if __name__ == "__main__":
    main()
