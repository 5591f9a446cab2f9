"""Makes the real command print what the room knows after each caption, for synthetic players."""

import msgspec

from moderator.cli.terminal import hosting as terminal
from moderator.demo.situation import Situation

MARK = "situation: "


def report() -> None:
    show = terminal._Terminal._show

    def show_and_report(self, update):
        show(self, update)
        said = " ".join(line.text for line in update.lines if line.aloud)
        print(MARK + msgspec.json.encode([Situation.of(self._conversation), said]).decode())

    terminal._Terminal._show = show_and_report
