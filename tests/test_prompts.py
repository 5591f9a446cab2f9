import string
import tomllib

import pytest

from moderator.dialogue.understanding.commands import phrasebook
from moderator.dialogue.understanding.definitions import FOR_EVERY_LANGUAGE
from moderator.language import language_codes, language_named
from moderator.paths import shipped
from moderator.speech.events import Transcript

OTHERS = [code for code in language_codes() if code != "en"]


def sentences(code):
    """Each key's placeholders. Plural forms are one key, and a list is data."""
    found = {}

    def visit(key, value):
        if (
            isinstance(value, dict)
            and "other" in value
            and value.keys() <= {"zero", "one", "other"}
        ):
            value = "".join(value.values())
        if isinstance(value, dict):
            for name, each in value.items():
                visit(f"{key}.{name}", each)
        else:
            parts = string.Formatter().parse(value) if isinstance(value, str) else ()
            found[key] = {name for _, name, _, _ in parts if name}

    for file in (shipped("prompts") / code).glob("*.toml"):
        visit(file.stem, tomllib.loads(file.read_text(encoding="utf-8")))
    # Each language has the kinds of wording that it needs.
    optional = ("wordings", "replies", "cues", "reply_cues", *FOR_EVERY_LANGUAGE)
    return {
        key: names
        for key, names in found.items()
        if not (key.startswith("commands.") and key.rpartition(".")[2] in optional)
    }


@pytest.mark.parametrize("code", OTHERS)
def test_every_language_has_the_same_keys_and_placeholders(code):
    assert sentences(code) == sentences("en")


@pytest.mark.parametrize("code", language_codes())
def test_every_phrase_means_the_same_typed_and_spoken(code):
    book = phrasebook(language_named(code), ("Ann", "Bo", "Cy"))
    typed = {phrase: book.typed(phrase) for phrase in book.request().phrases}
    for phrase, command in typed.items():
        spoken = book.meanings(Transcript(phrase), spoken=True)
        assert (command.name, command.seat) in [(each.name, each.seat) for each in spoken], phrase
    assert {each.name for each in typed.values()} == set(book.definitions)


def test_the_short_rules_take_under_a_minute():
    for game in ("cluesome", "duplicates"):
        assert len(language_named().data(f"{game}.rules.short").split()) < 120
