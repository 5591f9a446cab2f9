"""The terminal's output: captions line by line, and a cover that leaves nothing behind."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click
import colorama

# The alternate screen has no scrollback. Erasing from the top, unlike clearing, saves no copy.
_OPEN, _ERASE, _CLOSE = "\x1b[?1049h", "\x1b[H\x1b[J", "\x1b[?1049l"


class Screen:
    def __init__(self) -> None:
        self._held: list[str] | None = None
        # Windows' old console prints escape codes until it is told to obey them.
        colorama.just_fix_windows_console()

    @property
    def is_terminal(self) -> bool:
        return sys.stdin.isatty() and sys.stdout.isatty()

    def caption(self, text: str) -> None:
        if self._held is None:
            # Whatever was reading the captions may have gone, and the voice goes on.
            with suppress(BrokenPipeError):
                click.echo(text)
        else:
            self._held.append(text)

    @contextmanager
    def covered(self) -> Iterator[None]:
        """Captions wait until the cover closes."""
        self._held = []
        self._write(_OPEN + _ERASE)
        try:
            yield
        finally:
            self._write(_ERASE + _CLOSE)
            held, self._held = self._held, None
            for text in held:
                self.caption(text)

    def show(self, *lines: str) -> None:
        """Replaces what is behind the cover."""
        self._write(_ERASE + "".join(f"{line}\n" for line in lines if line))

    def _write(self, text: str) -> None:
        sys.stdout.write(text)
        sys.stdout.flush()
