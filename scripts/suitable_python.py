"""Whether this Python can install the libraries. If not, running this file says why, and fails.

Pythons as old as 3.6 have to be able to run it.
"""

import platform
import sys
import sysconfig

from launcher_messages import message

OLDEST, NEWEST = (3, 11), (3, 14)


def objection() -> str:
    """Empty when there is none."""
    key = _reason()
    python = f"{platform.python_version()}, {sysconfig.get_platform()}, {sys.executable}"
    return key and message("unsuitable", key, python=python)


def _reason() -> str:
    version, macos = sys.version_info[:2], platform.mac_ver()[0]
    if not OLDEST <= version <= NEWEST:
        return "too_old" if version < OLDEST else "too_new"
    if (
        platform.python_implementation() != "CPython"
        or sysconfig.get_config_var("Py_GIL_DISABLED")
        or sysconfig.get_platform().startswith(("win32", "win-arm", "mingw", "cygwin"))
    ):
        return "other_kind"
    # ONNX Runtime gave these Macs up before it took 3.14 on.
    is_older_mac = macos and (platform.machine() != "arm64" or int(macos.split(".")[0]) < 14)
    return "too_new_for_mac" if is_older_mac and version >= (3, 14) else ""


if __name__ == "__main__":
    if objection():
        sys.stdout.buffer.write(f"{objection()}\n\n".encode(errors="replace"))
        sys.exit(1)
