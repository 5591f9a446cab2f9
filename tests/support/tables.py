"""Games without sound: set-ups, and a party that talks to a conversation."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from moderator.dialogue.setup.starting import converse
from moderator.games.cluesome import state as cluesome
from moderator.games.cluesome.rules import CLUESOME
from moderator.games.duplicates import state as duplicates
from moderator.games.duplicates.rules import DUPLICATES
from moderator.games.duplicates.target import Target
from moderator.settings import Settings
from moderator.speech.events import Addressed, Answered, Heard, Transcript
from moderator.table.store import Store
from moderator.table.table import Table

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")
ANN, BO, CY, DI, ED, FLO, GUS, HAL, IVY, JO = range(10)
TARGETS = tuple(
    Target(word, equivalents, collision, number)
    for number, (word, equivalents, collision) in enumerate(
        [
            ("flower", ("blossom",), "petal"),
            ("piano", (), "keys"),
            ("volcano", (), "lava"),
            ("sofa", ("couch",), "sit"),
            ("penguin", (), "bird"),
            ("ladder", (), "climb"),
            ("candle", (), "wax"),
            ("rocket", (), "space"),
        ],
        1,
    )
)


def cluesome_setup(players=7, **options):
    names = NAMES[:players] if isinstance(players, int) else players
    return cluesome.Setup(names, **options)


def read_back_setup(players=7, **options):
    return cluesome_setup(players, **{"read_back": True, "writing_seconds": 30} | options)


def duplicates_setup(players=5, targets=TARGETS, **options):
    names = NAMES[:players] if isinstance(players, int) else players
    return duplicates.Setup(names, targets, duplicates.Options(**options))


def game_of(setup):
    return CLUESOME if isinstance(setup, cluesome.Setup) else DUPLICATES


@contextmanager
def scratch_store():
    """Real SQLite that doesn't wait for the disk, for tests that make thousands of moves."""
    # Windows cannot delete the lock of a table that is still open.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        store = Store(Path(folder) / "games.db")
        store._db.execute("PRAGMA synchronous = OFF")
        yield store
        store.close()


class Party:
    """Each method returns what the moderator said in reply."""

    def __init__(self, setup=None, store=None, table=None, say_as=None, lively=False):
        self.store = store or Store()
        self.table = table or Table.new(self.store, game_of(setup), setup)
        self.settings = Settings(say_as=say_as or {}, lively=lively)
        self.conversation = converse(self.table, self.settings)
        self.lines, self.log = [], []
        self.conversation.subscribe(lambda update: self.lines.extend(update.lines))
        self.opening = self._reply(None, self.conversation.begin)

    @property
    def view(self):
        return self.table.view()

    @property
    def step(self):
        return self.conversation.step.key.rpartition(".")[2]

    @property
    def ticket(self):
        return self.conversation.request.ticket

    @property
    def awaits(self):
        step = self.conversation.step
        return step.kind, None if step.seat is None else self.view.seating.names[step.seat]

    def resumed(self):
        self.table.close()
        return Party(store=self.store, table=Table.claim(self.store, self.table.number))

    def type(self, *lines):
        return [self._reply(f"> {line}", self.conversation.type, line) for line in lines][-1]

    def command(self, text, *alternatives):
        """Spoken, after the wake word."""
        event = Addressed(self.ticket, Transcript(text, alternatives))
        return self.hear(event, shown=f"(said) moderator, {text}")

    def say(self, text, *alternatives):
        """Spoken without the wake word, which only a waiting listener reports."""
        assert self.conversation.request.expects != "nothing", self.log[-4:]
        heard = Heard(self.ticket, Transcript(text, alternatives))
        return self.hear(Answered(self.ticket, text), heard, shown=f"(said) {text}")

    def hear(self, *events, shown=None):
        return self._reply(shown, lambda: [self.conversation.hear(event) for event in events])

    def submit(self, move):
        return self._reply(f"(seat) {type(move).__name__}", self.conversation.submit, move)

    def wait(self, seconds):
        def tick():
            for _ in range(round(seconds * 2)):
                self.conversation.tick(0.5, listening=True)

        return self._reply(f"({seconds} seconds pass)", tick)

    def _reply(self, shown, act, *arguments):
        start = len(self.lines)
        act(*arguments)
        lines = self.lines[start:]
        self.log += [shown] if shown else []
        self.log += [f"  {line.text}" if line.aloud else f"  [{line.text}]" for line in lines]
        return " ".join(line.text for line in lines if line.aloud)
