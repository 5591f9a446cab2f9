"""What a language's folder knows about its words. Any of it may be left out."""

from functools import cache
from typing import Any

from moderator.language import Language
from moderator.paths import shipped


def get(language: Language, key: str, default: Any = ()) -> Any:
    return language.data(f"words.{key}") if language.has(f"words.{key}") else default


@cache
def listed(language: Language, key: str) -> frozenset[str]:
    return frozenset(get(language, key))


@cache
def meanings(language: Language, key: str) -> dict[str, tuple[str, ...]]:
    """From rows of [word, one meaning, another, ...]."""
    return {first: tuple(rest) for first, *rest in get(language, key)}


@cache
def names_for(language: Language, key: str) -> dict[str, tuple[str, ...]]:
    """From rows of [thing, one name, another, ...]: the things that each name can mean."""
    things: dict[str, tuple[str, ...]] = {}
    for thing, *names in get(language, key):
        for name in names:
            things[name] = (*things.get(name, ()), thing)
    return things


@cache
def common_words(language: Language) -> dict[str, int]:
    """Everyday words and their ranks, commonest first."""
    return {word: rank for rank, word in enumerate(word_list(language, "common-words"))}


def word_list(language: Language, name: str) -> list[str]:
    file = shipped("prompts") / language.code / f"{name}.txt"
    lines = file.read_text(encoding="utf-8").splitlines() if file.exists() else []
    return [line for line in lines if not line.startswith("#")]


def space(language: Language) -> str:
    return str(language.data("language.space"))
