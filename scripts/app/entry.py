"""Where the app begins: after a double-click, or as one of its own worker processes."""

import ctypes.util
import os
import runpy
import subprocess
import sys
import traceback
from pathlib import Path


def main() -> None:
    # A program without a console has no streams, unless it was given some.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
        getattr(sys, name).reconfigure(encoding="utf-8", errors="replace")
    if sys.platform == "linux":
        _keep_libraries_apart()
    match sys.argv[1:]:
        case ["-P", "-m", module, *arguments] if module.partition(".")[0] == "moderator":
            _work(module, arguments)
        case [] if sys.platform == "darwin":
            # Finder starts no second copy of a running app, so this one hands over and leaves.
            subprocess.Popen([sys.executable, "--stay"], start_new_session=True)
        case _:
            from moderator.cli.double_click import open_pages

            open_pages()


def _work(module: str, arguments: list[str]) -> None:
    sys.argv[1:] = arguments
    try:
        runpy.run_module(module, run_name="__main__")
    except Exception:
        # PyInstaller would show a box, and the worker's owner would wait until it was closed.
        traceback.print_exc()
        sys.exit(1)


def _keep_libraries_apart() -> None:
    """The app uses its own PortAudio, and the browser that it opens uses none of the app's."""
    find, own = ctypes.util.find_library, Path(sys.prefix, "libportaudio.so.2")
    ctypes.util.find_library = lambda name: str(own) if name == "portaudio" else find(name)
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
    # Each worker then sets the path again for itself.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


if __name__ == "__main__":
    main()
