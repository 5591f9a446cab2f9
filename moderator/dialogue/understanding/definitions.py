"""Each command's block in commands.toml, where its fields are explained."""

from functools import cache

import msgspec

from moderator.language import Language, language_named


class Definition(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    phrases: tuple[str, ...]
    wordings: tuple[str, ...] = ()
    replies: tuple[str, ...] = ()
    typed: tuple[str, ...] = ()
    cues: tuple[str, ...] = ()
    reply_cues: tuple[str, ...] = ()
    maybe: tuple[str, ...] = ()
    ask: str = ""
    button: str = ""
    key: str = ""
    only_reads: bool = False
    filler: bool = False
    broader: tuple[str, ...] = ()
    may_name: bool = False


FOR_EVERY_LANGUAGE = ("key", "only_reads", "filler", "broader", "may_name")


@cache
def definitions(language: Language) -> dict[str, Definition]:
    """By the command's English name, whatever the language."""
    found = {}
    for name, block in language_named().data("commands").items():
        if isinstance(block, dict) and "phrases" in block:
            shared = {field: block[field] for field in FOR_EVERY_LANGUAGE if field in block}
            found[name] = msgspec.convert(language.data(f"commands.{name}") | shared, Definition)
    return found
