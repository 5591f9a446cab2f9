"""Between plain texts and Whisper's way of writing them."""

import re
from collections.abc import Callable
from functools import cache

from moderator.language import Language

_PUNCTUATION = " .,!?;:…-–—'\"“”。，！？、；："
_INITIALS = re.compile(r"\b\w\.\w$")


def as_sentence(text: str, language: Language) -> str:
    """As Whisper would write it."""
    space, stop = map(language.data, ("language.space", "whisper.stop"))
    return f"{space}{text[0].upper()}{text[1:]}{stop}"


def trimmed(text: str) -> str:
    text = " ".join(text.split()).strip(_PUNCTUATION)
    return f"{text}." if _INITIALS.search(text) else text


@cache
def converter(script: str) -> Callable[[str], str]:
    from opencc import OpenCC

    return OpenCC(script).convert if script else str
