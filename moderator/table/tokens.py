"""What is saved with a game besides its moves: the links to it, and marks about its seats."""

import secrets

from moderator.table.store import Store


class Tokens:
    def __init__(self, store: Store, number: int) -> None:
        self._store, self._number = store, number
        # By their holders, such as "room". A seat's is a word and its number: "spelling.2".
        self._tokens = {holder: token for game, holder, token in store.tokens() if game == number}

    def mark(self, seat: int, word: str, on: bool) -> None:
        """Keeps a yes or no about a seat."""
        if on != self.is_marked(seat, word):
            # The token leads nowhere, but the store wants each to be different.
            self._set(f"{word}.{seat}", secrets.token_hex() if on else None)

    def is_marked(self, seat: int, word: str) -> bool:
        return f"{word}.{seat}" in self._tokens

    def _set(self, holder: str, token: str | None) -> None:
        self._store.set_token(self._number, holder, token)
        if token:
            self._tokens[holder] = token
        else:
            self._tokens.pop(holder, None)
