"""One table of the phones' benchmark: a game on the real server, and the scores it should have."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from moderator.demo.players import Players, Remark
from moderator.demo.plot import Plot
from moderator.demo.situation import Situation
from moderator.dialogue.setup.starting import converse
from moderator.games.cluesome.rules import CLUESOME
from moderator.games.cluesome.state import Setup
from moderator.language import language_named
from moderator.settings import Settings
from moderator.table.store import Store
from moderator.table.table import Table
from moderator.web.live.live_table import LiveTable


class PhoneTable:
    """It is played for as many turns as the plot has."""

    def __init__(self, laptop: Any, plot: Plot) -> None:
        self.laptop, self.players = laptop, Players(plot, language_named(), plain=True)
        self._setup = Setup(plot.players, language_named().code, 1, read_back=True)
        # All that is said when nothing is misheard.
        self.remarks: list[Remark] = []
        self.true_scores = self._play_by_typing(plot)
        tables = laptop.app.tables
        self.live: LiveTable = laptop.do(
            lambda: tables.open(Table.new(tables.store, CLUESOME, self._setup), with_station=True)
        )

    @property
    def now(self) -> Situation:
        now: Situation = self.laptop.do(Situation.of, self.live.conversation)
        return now

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self.live.conversation.table.view().scores)

    def is_finished(self, now: Situation) -> bool:
        return now.cluer >= len(self.players.plot.turns)

    def link(self, device: str) -> str:
        self.laptop.do(self.live.links.set_microphone, device)
        self.laptop.do(self.laptop.app.listen_again)
        return f"{self.laptop.network}/microphone/{self.live.links.microphone}"

    def type(self, text: str) -> None:
        self.laptop.do(self.live.conversation.type, text)

    def type_until(self, has_come: Callable[[Situation], bool]) -> None:
        while not (self.is_finished(now := self.now) or has_come(now)):
            if now.awaits != "decoding":
                self.type(self.players.reply(now)[-1].text)

    def put_away(self) -> None:
        self.laptop.do(self.laptop.app.tables.put_away, self.live)

    def _play_by_typing(self, plot: Plot) -> tuple[int, ...]:
        players = Players(plot, language_named(), plain=True)
        with (
            TemporaryDirectory() as folder,
            closing(Store(Path(folder) / "typed.db")) as store,
            closing(Table.new(store, CLUESOME, self._setup)) as table,
        ):
            conversation = converse(table, Settings())
            conversation.begin()
            while not self.is_finished(now := Situation.of(conversation)):
                self.remarks.append(players.reply(now)[-1])
                conversation.type(self.remarks[-1].text)
            return tuple(table.view().scores)
