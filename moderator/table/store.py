"""Saved games: each one's set-up and its moves, in SQLite. Only the owner can read them."""

import errno
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from time import time

import msgspec
from filelock import BaseFileLock, FileLock, Timeout

from moderator.paths import home
from moderator.problem import Problem

# Every format has the same tables. Each adds moves that an earlier program could not replay.
FORMAT = 3
# With a rollback journal, since a write-ahead log cannot be read on a full or locked disk.
WAIT_FOR_THE_DISK = ("synchronous = EXTRA", "fullfsync = ON")

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    setup TEXT NOT NULL,
    played REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS moves (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    place INTEGER NOT NULL,
    kind TEXT NOT NULL,
    fields TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, place)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS tokens (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    holder TEXT NOT NULL,
    token TEXT NOT NULL UNIQUE,
    PRIMARY KEY (game, holder)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
# A summary saves replaying a game to list it. The database itself drops it when its game changes,
# whichever program does that, so it needs no format of its own.
_SUMMARIES = """
CREATE TABLE IF NOT EXISTS summaries (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    summary TEXT NOT NULL
);
CREATE TRIGGER IF NOT EXISTS game_changed AFTER UPDATE ON games
    BEGIN DELETE FROM summaries WHERE game = old.number; END;
CREATE TRIGGER IF NOT EXISTS move_changed AFTER UPDATE ON moves
    BEGIN DELETE FROM summaries WHERE game = old.game; END;
CREATE TRIGGER IF NOT EXISTS move_deleted AFTER DELETE ON moves
    BEGIN DELETE FROM summaries WHERE game = old.game; END;
"""
# The sentence for each of SQLite's errors, by the start of its name.
_CAUSES = {
    "SQLITE_FULL": "full",
    "SQLITE_READONLY": "read_only",
    "SQLITE_BUSY": "busy",
    "SQLITE_CORRUPT": "damaged",
    "SQLITE_NOTADB": "damaged",
    "SQLITE_ERROR": "damaged",
}
_SYSTEM_CAUSES: dict[int | None, str] = {errno.ENOSPC: "full", errno.EROFS: "read_only"}


@dataclass(frozen=True)
class SavedGame:
    number: int
    game: str
    setup: str
    # When its last move was made, in seconds since the epoch.
    played: float


class Store:
    def __init__(self, file: Path | None = None) -> None:
        self.file = file or home() / "games" / "games.db"
        with self._faults():
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.file.exists():
                os.close(os.open(self.file, os.O_CREAT | os.O_WRONLY, 0o600))
            self._db = sqlite3.connect(self.file, timeout=2)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def _prepare(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise Problem("store.newer", file=self.file)
        if version < 1 and self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise Problem("store.damaged", file=self.file)
        # A copy from a backup or a memory stick often comes back readable by everybody.
        if (mode := self.file.stat().st_mode) & 0o077:
            with suppress(OSError):
                self.file.chmod(mode & 0o700)
        for pragma in (*WAIT_FOR_THE_DISK, "foreign_keys = ON", "secure_delete = ON"):
            self._db.execute(f"PRAGMA {pragma}")
        if version < 1:
            self._db.executescript(_SCHEMA)
        self._is_current = version in (0, FORMAT)

    def close(self) -> None:
        self._db.close()

    def games(self, number: int | None = None) -> list[SavedGame]:
        """The last played first."""
        # As text, a number that is too large for SQLite just finds nothing.
        where, values = ("", []) if number is None else ("WHERE number = ?", [str(number)])
        with self._faults():
            query = f"SELECT * FROM games {where} ORDER BY played DESC, number DESC"
            rows = self._db.execute(query, values)
            checked = msgspec.convert(rows.fetchall(), list[tuple[int, str, str, float]])
        return [SavedGame(*row) for row in checked]

    def game(self, number: int | None = None) -> SavedGame:
        """A game by its number, or the last played."""
        found = self.games(number)
        if not found:
            raise Problem("store.no_games" if number is None else "store.no_game", number=number)
        return found[0]

    def summaries(self) -> dict[int, str]:
        with suppress(Problem), self._faults():
            rows = self._db.execute("SELECT game, summary FROM summaries").fetchall()
            return dict(msgspec.convert(rows, list[tuple[int, str]]))
        return {}

    def keep_summaries(self, summaries: Sequence[tuple[SavedGame, object]]) -> None:
        """Unless a game has moved on since it was read. On a locked disk, they go without."""
        query = "REPLACE INTO summaries SELECT number, ? FROM games WHERE number = ? AND played = ?"
        rows = [(msgspec.json.encode(each).decode(), g.number, g.played) for g, each in summaries]
        if rows:
            with suppress(Problem), self._faults(), self._db:
                self._db.executescript(f"BEGIN IMMEDIATE; {_SUMMARIES}")
                self._db.executemany(query, rows)

    def moves(self, number: int) -> list[tuple[int, str, str]]:
        """The place, kind and fields of each move that stands."""
        query = "SELECT place, kind, fields, undone FROM moves WHERE game = ? ORDER BY place"
        with self._faults():
            rows = self._db.execute(query, (number,)).fetchall()
        # With a move missing from the middle, the rest might still replay, to other scores.
        if [row[0] for row in rows] != list(range(1, len(rows) + 1)):
            raise Problem("store.damaged_game", file=self.file, number=number)
        return [(place, kind, fields) for place, kind, fields, undone in rows if not undone]

    def add_game(self, game: str, setup: str) -> int:
        with self._faults(), self._db:
            self._upgrade()
            query = "INSERT INTO games VALUES (NULL, ?, ?, ?) RETURNING number"
            return int(self._db.execute(query, (game, setup, time())).fetchall()[0][0])

    def add_move(self, number: int, kind: str, fields: str) -> int:
        """Returns its place, once it is on disk."""
        with self._faults(), self._db:
            self._upgrade()
            self._db.execute("UPDATE games SET played = ? WHERE number = ?", (time(), number))
            query = "SELECT coalesce(max(place), 0) + 1 FROM moves WHERE game = ?"
            (place,) = self._db.execute(query, (number,)).fetchone()
            query = "INSERT INTO moves VALUES (?, ?, ?, ?, 0)"
            self._db.execute(query, (number, place, kind, fields))
        return int(place)

    def undo_move(self, number: int, place: int) -> None:
        with self._faults(), self._db:
            query = "UPDATE moves SET undone = 1 WHERE game = ? AND place = ?"
            self._db.execute(query, (number, place))

    def delete(self, number: int) -> None:
        self.game(number)
        lock = self.claim(number)
        try:
            with self._faults(), self._db:
                self._db.execute("DELETE FROM games WHERE number = ?", (number,))
        finally:
            lock.release()
        with suppress(OSError):
            Path(lock.lock_file).unlink()

    def tokens(self) -> list[tuple[int, str, str]]:
        """The game, holder and token of every link that was given out."""
        with self._faults():
            return self._db.execute("SELECT game, holder, token FROM tokens").fetchall()

    def set_token(self, number: int, holder: str, token: str | None) -> None:
        with self._faults(), self._db:
            self._db.execute("DELETE FROM tokens WHERE game = ? AND holder = ?", (number, holder))
            if token:
                self._db.execute("INSERT INTO tokens VALUES (?, ?, ?)", (number, holder, token))

    def claim(self, number: int) -> BaseFileLock:
        """The sole right to play a game. It ends with the process, however that ends."""
        lock = FileLock(self.file.with_name(f"{number}.lock"), mode=0o600, thread_local=False)
        with self._faults():
            try:
                lock.acquire(timeout=0)
            except Timeout:
                raise Problem("store.open_elsewhere", number=number) from None
        return lock

    def _upgrade(self) -> None:
        """Only when something is saved, so that older games can be read on a locked disk."""
        if not self._is_current:
            self._db.execute(f"PRAGMA user_version = {FORMAT}")
            self._is_current = True

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            key = _SYSTEM_CAUSES.get(error.errno, "cannot_save")
            raise Problem(f"store.{key}", file=self.file, cause=error.strerror) from error
        except (sqlite3.Error, msgspec.ValidationError, UnicodeDecodeError) as error:
            name = getattr(error, "sqlite_errorname", "") or "SQLITE_CORRUPT"
            key = _CAUSES.get("_".join(name.split("_")[:2]), "cannot_save")
            # Text that SQLite cannot decode is quoted in its error, and may be a secret.
            cause = "" if key == "damaged" else error
            raise Problem(f"store.{key}", file=self.file, cause=cause) from None
