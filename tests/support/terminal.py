"""The `moderator` command, run in a pseudo-terminal as a person would run it."""

import codecs
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import pytest

ENTER, ESCAPE, CONTROL_C = "\r", "\x1b", "\x03"
# No sound server, and no sound card behind it.
NO_DEVICES = {
    "PULSE_SERVER": f"unix:{os.devnull}",
    "ALSA_CONFIG_PATH": str(Path(__file__).with_name("no_sound.conf")),
    "JACK_NO_START_SERVER": "1",
}
_PATIENCE_SECONDS = 60
# The program's own entry point, after making the terminal its controlling one, for Ctrl+C.
_LOG_IN = "import os; os.login_tty(0)\n{}\nfrom moderator.cli.main import main; main()"


class Terminal:
    def __init__(
        self,
        *arguments: str,
        env: dict[str, str] = NO_DEVICES,
        first: str = "",
        inside: Sequence[str] = (),
    ) -> None:
        """`first` is Python that the same process runs beforehand. `inside` wraps the command."""
        if sys.platform == "win32":
            pytest.skip("Windows has no pseudo-terminals")
        # Everything that was sent to the screen, escape sequences included.
        self.output = ""
        self._seen = 0
        self._near, far = os.openpty()
        self.process = subprocess.Popen(
            [*inside, sys.executable, "-c", _LOG_IN.format(first), *arguments],
            stdin=far,
            stdout=far,
            stderr=far,
            env=os.environ | env,
        )
        os.close(far)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        self._reader.join(_PATIENCE_SECONDS)
        os.close(self._near)

    def press(self, keys: str) -> None:
        os.write(self._near, keys.encode())

    def type(self, line: str, then: str = "") -> str:
        self.press(line + ENTER)
        return self.expect(then)

    def expect(self, text: str) -> str:
        """Waits for the text, and gives all that came since the last one, itself included."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:
            is_over = not self._reader.is_alive() or time.monotonic() > deadline
            if (found := self.output.find(text, self._seen)) >= 0:
                start, self._seen = self._seen, found + len(text)
                return self.output[start : self._seen]
            assert not is_over, f"{text!r} never came:\n{self.output[-1500:]}"
            time.sleep(0.005)

    def wait_for(self, text: str) -> None:
        """For a notice, which may come before or after what was last expected."""
        seen, self._seen = self._seen, 0
        self.expect(text)
        self._seen = seen

    def new_lines(self) -> list[str]:
        *lines, unfinished = (text := self.output[self._seen :]).split("\r\n")
        self._seen += len(text) - len(unfinished)
        return lines

    def leave(self) -> int:
        self.press(CONTROL_C)
        status = self.process.wait(_PATIENCE_SECONDS)
        self._reader.join(_PATIENCE_SECONDS)
        return status

    def _read(self) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")()
        with suppress(OSError):
            while data := os.read(self._near, 4096):
                self.output += decoder.decode(data)


def uncovered(output):
    """What a terminal with an alternate screen puts on its ordinary one."""
    return re.sub(r"\x1b\[\?1049h.*?\x1b\[\?1049l", "", output, flags=re.DOTALL)
