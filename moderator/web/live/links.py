"""The links that one table has given out. They are saved, so that they outlive a restart."""

import secrets
from collections.abc import Mapping
from contextlib import suppress

from moderator.problem import Problem
from moderator.table.store import Store
from moderator.table.tokens import Tokens

ROOM, JOIN = "room", "join"
# A table has one or the other. A tablet speaks as well as listens.
MICROPHONE, TABLET = "microphone", "tablet"
# No vowels, so a code spells no word; and nothing that looks like a digit.
CODE_LETTERS, CODE_LENGTH = "CDFHJKMNPRTVWX", 5


def new_token() -> str:
    return secrets.token_urlsafe(18)


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


class Links(Tokens):
    def __init__(self, store: Store, number: int) -> None:
        super().__init__(store, number)
        self._index()
        if ROOM not in self._tokens:
            self._tokens[ROOM] = new_token()
            # A game can still be looked at on a full disk.
            with suppress(Problem):
                self._set(ROOM, self.room)

    @property
    def room(self) -> str:
        return self._tokens[ROOM]

    @property
    def code(self) -> str | None:
        """What phones join by. None while they are off."""
        return self._tokens.get(JOIN)

    @property
    def microphone(self) -> str | None:
        """What the table's phone or tablet sends sound by."""
        return self._tokens.get(MICROPHONE) or self._tokens.get(TABLET)

    @property
    def microphone_speaks(self) -> bool:
        return TABLET in self._tokens

    def set_microphone(self, kind: str) -> None:
        """A new link for that kind of device. Any other word only ends the old one."""
        for holder in (MICROPHONE, TABLET):
            self._set(holder, new_token() if holder == kind else None)

    def seat_of(self, token: str) -> int | None:
        """No seat's link works while phones are off."""
        return next((s for s, own in self.phones.items() if self.code and same(own, token)), None)

    def opens(self, path: Mapping[str, str]) -> bool:
        """Whether the token in a page's address is this table's own for that kind of page."""
        if "seat" in path:
            return self.seat_of(path["seat"]) is not None
        if ROOM in path:
            return same(self.room, path[ROOM])
        return same(self.microphone or "", path[MICROPHONE])

    def set_code(self, code: str | None) -> None:
        self._set(JOIN, code)

    def set_phone(self, seat: int, token: str | None) -> None:
        self._set(f"seat.{seat}", token)

    def set_hosting(self, seat: int, hosts: bool) -> None:
        self.mark(seat, "hosts", hosts)

    def keep_seats(self, count: int) -> None:
        """Ends the links of every further seat, even when that cannot be saved."""
        for holder in list(self._tokens):
            if (seat := holder.partition(".")[2]) and int(seat) >= count:
                with suppress(Problem):
                    self._store.set_token(self._number, holder, None)
                del self._tokens[holder]
                self._index()

    def hand_on(self, next_game: "Links", seats: dict[int, int], phones: bool) -> None:
        """Moves the room's devices and the seats' own to the next game. `seats` maps old to new."""
        for holder, token in list(self._tokens.items()):
            kind, _, seat = holder.partition(".")
            self._set(holder, new_token() if holder == ROOM else None)
            if not seat:
                next_game._set(holder, token)
            elif int(seat) in seats and (phones or kind not in ("seat", "hosts")):
                next_game._set(f"{kind}.{seats[int(seat)]}", token)

    def _index(self) -> None:
        named = [(*holder.partition("."), token) for holder, token in self._tokens.items()]
        self.phones = {int(seat): token for kind, _, seat, token in named if kind == "seat"}
        # The seats whose phones have the host's buttons.
        self.hosts = {int(seat) for kind, _, seat, _ in named if kind == "hosts"}

    def _set(self, holder: str, token: str | None) -> None:
        super()._set(holder, token)
        self._index()


def same(known: str, offered: str) -> bool:
    return secrets.compare_digest(known.encode(), offered.encode(errors="replace"))
