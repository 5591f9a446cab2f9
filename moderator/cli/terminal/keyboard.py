"""Reading the keyboard: whole lines as usual, and single keys where nothing may be echoed."""

import asyncio
import codecs
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Thread

ENTER, ESCAPE, BACKSPACE, TAB = "\n", "\x1b", "\x7f", "\t"
# A Chinese input method may send wide digits.
_SAME_KEY = {"\r": ENTER, "\b": BACKSPACE} | {chr(ord("０") + n): str(n) for n in range(10)}
# What an arrow or a function key sends.
_SEQUENCE = re.compile(r"\x1b[\[O][0-9;]*[A-Za-z~]")


class Keyboard:
    """Reads only when asked, so that no read is left waiting when the mode changes."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        # Windows gives a rare character as two halves.
        self._halves = codecs.getincrementaldecoder("utf-16-le")("replace")
        self._typed = ""

    async def line(self) -> str:
        """Raises EOFError when the input has ended."""
        if sys.platform == "win32":
            line = await _in_thread(sys.stdin.readline)
            if not line:
                raise EOFError
            return line.strip()
        while ENTER not in self._typed:
            try:
                self._typed += await self._more()
            except EOFError:
                if not self._typed:
                    raise
                self._typed += ENTER
        line, self._typed = self._typed.split(ENTER, 1)
        return line.strip()

    async def key(self) -> str:
        while not self._typed:
            self._typed = _SEQUENCE.sub("", await self._more())
        key, self._typed = self._typed[0], self._typed[1:]
        return _SAME_KEY.get(key, key)

    async def unseen_line(self) -> str | None:
        """None if Escape was pressed, and TAB if that was."""
        text = ""
        while (key := await self.key()) != ENTER:
            if key in (ESCAPE, TAB):
                return TAB if key == TAB else None
            text = text[:-1] if key == BACKSPACE else text + key
        return text.strip()

    async def drop_keys(self, pause_seconds: float) -> None:
        """Drops the rest of a line: until Enter or Escape, or until the typing pauses."""
        with suppress(TimeoutError, EOFError):
            while await asyncio.wait_for(self.key(), pause_seconds) not in (ENTER, ESCAPE):
                pass

    @contextmanager
    def unechoed(self) -> Iterator[None]:
        """Whatever is typed inside and left unread is dropped, not handed to the next person."""
        if sys.platform == "win32":
            try:
                yield
            finally:
                self._typed = ""
                while _windows_key() is not None:
                    pass
            return
        if not sys.stdin.isatty():
            yield
            return
        import termios
        import tty

        usual = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        try:
            yield
        finally:
            self._typed = ""
            # Keys that are still on their way to the terminal would be echoed on arrival.
            termios.tcflush(sys.stdin, termios.TCIFLUSH)
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, usual)

    async def _more(self) -> str:
        if sys.platform == "win32":
            while (key := _windows_key()) is None:
                await asyncio.sleep(0.02)
            return self._halves.decode(key.encode("utf-16-le", "surrogatepass"))
        try:
            descriptor = sys.stdin.fileno()
            await _readable(descriptor)
            data = os.read(descriptor, 4096)
        except (OSError, AttributeError):
            data = b""
        if not data:
            raise EOFError
        return self._decoder.decode(data)


def _windows_key() -> str | None:
    """None if no key waits. An arrow or a function key gives nothing."""
    if sys.platform != "win32":
        return None
    import msvcrt

    if not msvcrt.kbhit():
        return None
    key = msvcrt.getwch()
    if key not in "\0à":
        return key
    # Such a key comes as two characters, and the first may be "à". Only the letter can be put back.
    with suppress(OSError):
        msvcrt.ungetwch(key)
    return key if msvcrt.getwch() == key else ""


async def _readable(descriptor: int) -> None:
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    try:
        loop.add_reader(descriptor, ready.set)
    except OSError:
        # An ordinary file cannot be waited for, and needn't be.
        return await asyncio.sleep(0)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(descriptor)


async def _in_thread(read: Callable[[], str]) -> str:
    """A daemon thread, since asyncio's own would keep the program from leaving on Ctrl+C."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str] = asyncio.Queue()

    def run() -> None:
        line = read()
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(lines.put_nowait, line)

    Thread(target=run, daemon=True).start()
    return await lines.get()
