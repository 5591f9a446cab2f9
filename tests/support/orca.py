"""Orca, a real screen reader, with a Chromium window on a desktop of their own.

`python3 tests/support/orca.py` installs what they need, and runs the tests that use them.
"""

import os
import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

_ROOT = Path(__file__).parents[2]
# Each program, and its package for apt-get, dnf and pacman.
_PROGRAMS = {
    "orca": ("orca", "orca", "orca"),
    "Xvfb": ("xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb"),
    "xdotool": ("xdotool", "xdotool", "xdotool"),
    "dbus-daemon": ("dbus", "dbus-daemon", "dbus"),
}
_SPEECH = re.compile(r"SPEECH OUTPUT: '(.*?)' ?(?:voice=|\{)")
_QUIET_SECONDS = 2.5


class Orca:
    def __init__(self, env, log):
        self.env, self.said = env, []
        self._heard, self._spoke_at = 0, 0.0
        threading.Thread(target=self._read, args=[log], daemon=True).start()

    def look_at_browser(self):
        """No window manager is there to do it."""
        window = "search", "--sync", "--onlyvisible", "--class", "chromium"
        subprocess.run(["xdotool", *window, "windowfocus"], env=self.env, check=True)

    def press(self, *keys):
        """At the keyboard, where the screen reader gets each key before the page does."""
        subprocess.run(["xdotool", "key", "--delay", "150", *keys], env=self.env, check=True)

    def hear(self, text):
        """Waits for the text and then for a pause. Gives all that was said since the last time."""
        deadline = time.monotonic() + 90

        def since():
            return " ".join(self.said[self._heard :])

        while text not in since() or time.monotonic() < self._spoke_at + _QUIET_SECONDS:
            assert time.monotonic() < deadline, f"{text!r} was not said: {since()}"
            time.sleep(0.05)
        said, self._heard = since(), len(self.said)
        return said

    def _read(self, log):
        try:
            for line in log:
                if found := _SPEECH.search(line):
                    self.said.append(found[1].strip())
                    self._spoke_at = time.monotonic()
        except OSError:
            # A terminal's way of saying that Orca has gone.
            return


@contextmanager
def screen_reader(folder, sound_card):
    """Orca hangs without a sound card."""
    missing = [name for name in _PROGRAMS if not shutil.which(name)]
    assert not missing, f"{missing} are missing: run python3 tests/support/orca.py"
    private = ("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")
    env = os.environ | sound_card.env | dict.fromkeys(private, str(folder))
    env |= {"ACCESSIBILITY_ENABLED": "1", "GSETTINGS_BACKEND": "memory", "LANG": "C.UTF-8"}
    with ExitStack() as stack:

        def run(*command, stdout=subprocess.PIPE):
            process = subprocess.Popen(
                command, env=env, stdout=stdout, stderr=subprocess.DEVNULL, start_new_session=True
            )
            stack.enter_context(process)
            # With whatever it has started: the accessibility bus, or the voice.
            stack.callback(os.killpg, process.pid, 9)
            return process.stdout and process.stdout.readline().decode().strip()

        env["DISPLAY"] = ":" + run("Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24")
        env["DBUS_SESSION_BUS_ADDRESS"] = run("dbus-daemon", "--session", "--print-address")
        # Into anything but a terminal, its log comes in blocks.
        near, far = os.openpty()
        log = stack.enter_context(os.fdopen(near, errors="replace"))
        run("orca", "--debug-file", "/dev/stdout", stdout=far)
        os.close(far)
        orca = Orca(env, log)
        orca.hear("Screen reader on")
        yield orca


if __name__ == "__main__":
    sys.path[0] = str(_ROOT / "scripts")
    from system_packages import Need, provide

    if not provide([Need(lambda n=n: shutil.which(n), names) for n, names in _PROGRAMS.items()]):
        sys.exit("Then run this again.")
    tests = "tests/web/test_orca.py"
    sys.exit(subprocess.call([sys.executable, _ROOT / "scripts/test.py", tests], cwd=_ROOT))
