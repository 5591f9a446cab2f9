"""Whisper's vocabulary, with tokens that differ only in case or punctuation taken as one."""

import json
from pathlib import Path

import numpy as np

_STOPS = (".", "!", "?", ",", "...", "。", "！", "？", "、")


class Tokens:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8"))
        self.end = self._special("endoftext")
        self.no_speech = self._special("notimestamps") - 1
        self.is_multilingual = self.end == 50257
        # Brackets, notes and the like, with which Whisper describes sounds that are not speech.
        listed = json.loads((folder / "config.json").read_bytes()).get("suppress_ids") or []
        self.symbols = np.array([each for each in listed if 0 <= each < self.end], np.int64)
        self.stops = tuple(ids[0] for stop in _STOPS if len(ids := self.encode(stop)) == 1)

    def prompt(self, text: str) -> list[int]:
        return [self._special("startofprev"), *self.encode(text)] if text else []

    def opening(self, language: str) -> list[int]:
        """What comes before a transcript. After the first, Whisper may say "no speech"."""
        task = [language, "transcribe"] if self.is_multilingual else []
        names = ["startoftranscript", *task, "notimestamps"]
        return [self._special(name) for name in names]

    def encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def decode(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens))

    def variants(self, token: int) -> tuple[int, ...]:
        """The tokens that sound the same as this one, itself included, in a fixed order."""
        if token in self.stops:
            return self.stops
        piece = self._tokenizer.id_to_token(token) or ""
        # The vocabulary writes a leading space as Ġ.
        letters = piece.removeprefix("Ġ")
        if not (letters.isascii() and letters.isalpha()):
            return (token,)
        forms = {letters, letters.lower(), letters.capitalize(), letters.upper()}
        found = (self._tokenizer.token_to_id(piece.removesuffix(letters) + f) for f in forms)
        return tuple(sorted(each for each in found if each is not None))

    def _special(self, name: str) -> int:
        token = self._tokenizer.token_to_id(f"<|{name}|>")
        if token is None:
            raise ValueError(f"the tokenizer has no <|{name}|>")
        return int(token)
