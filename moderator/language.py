"""A folder in prompts/: every sentence said or shown in one language."""

import string
import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Any

from moderator.paths import shipped
from moderator.program import program

ENGLISH = "en"
_FULL_STOPS, _SENTENCE_ENDS = (".", "。"), (".", "!", "?", "。", "！", "？")


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self._files: dict[str, dict[str, Any]] = {}
        self._found: dict[str, Any] = {}
        self._missing: set[str] = set()

    def data(self, key: str) -> Any:
        """What stands at a dotted key. The first part names the TOML file."""
        if key not in self._found:
            self._found[key] = self._look_up(key)
        return self._found[key]

    def _look_up(self, key: str) -> Any:
        name, *path = key.split(".")
        if name not in self._files:
            file = shipped("prompts") / self.code / f"{name}.toml"
            self._files[name] = tomllib.loads(file.read_text(encoding="utf-8"))
        found: Any = self._files[name]
        for part in path:
            found = found[part]
        return found

    def say(self, key: str, /, **values: object) -> str:
        """A sentence, filled in. A table of `zero`, `one` and `other` is chosen by `count`."""
        template = self.data(key)
        if isinstance(template, dict):
            count = values["count"]
            form = "zero" if count == 0 else "one" if count in (1, -1) else "other"
            template = template.get(form, template["other"])
        template = str(template)
        if "{program}" in template:
            values["program"] = program()
        return _filled(template, values) if "{" in template else template

    def has(self, key: str) -> bool:
        if key not in self._missing:
            try:
                self.data(key)
            except (KeyError, FileNotFoundError):
                self._missing.add(key)
        return key not in self._missing

    def paragraph(self, *sentences: str) -> str:
        space: str = self.data("language.space")
        return space.join(sentence for sentence in sentences if sentence)

    def join(self, items: Iterable[str]) -> str:
        """Ann, Bo and Cy."""
        *most, last = list(items) or [""]
        if not most:
            return last
        comma: str = self.data("language.comma")
        return self.say("language.and", most=comma.join(most), last=last)


def _filled(template: str, values: dict[str, object]) -> str:
    """A value that ends a sentence by itself gets no second full stop."""
    text = value = ""
    for literal, name, form, _ in string.Formatter().parse(template):
        doubled = value.endswith(_SENTENCE_ENDS) and literal.startswith(_FULL_STOPS)
        value = format(values[name], form or "") if name else ""
        text += literal[doubled:] + value
    return text


@cache
def language_codes() -> tuple[str, ...]:
    return tuple(sorted(file.parent.name for file in shipped("prompts").glob("*/language.toml")))


def language_named(name: str = ENGLISH) -> Language:
    """By its folder's name or one of its other names, such as `zh`. Raises KeyError."""
    wanted = name.strip().lower().replace("_", "-")
    for code in language_codes():
        found = _load(code)
        if wanted == code.lower() or wanted in found.data("language.other_names"):
            return found
    raise KeyError(name)


_load = cache(Language)
