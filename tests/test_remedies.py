"""No message tells the user to run a command that they don't have."""

import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from moderator.cli.main import moderator
from moderator.language import language_codes, language_named
from moderator.paths import shipped

PACKAGE = Path(__file__).parent.parent / "moderator"
COMMANDS = "|".join(moderator.list_commands(None))
BY_NAME = re.compile(rf"moderator ({COMMANDS}|--\w+)\b")
FOR_A_TERMINAL = re.compile(r"\{program\}|\b(sudo|pip|python3?|brew) |(?<![\w-])--[a-z]")
# The sentences that only a terminal shows.
IN_A_TERMINAL = (
    *("remedies.", "terminal.", "doctor.", "demo.", "kit.command.", "lists.check."),
    *("lists.taken.", "models.in_use", "pages.problems.port"),
)


def sentences(value, key):
    if isinstance(value, dict):
        for name, each in value.items():
            yield from sentences(each, f"{key}.{name}")
    elif isinstance(value, str):
        yield key, value


def all_sentences(code):
    for file in (shipped("prompts") / code).glob("*.toml"):
        yield from sentences(tomllib.loads(file.read_text(encoding="utf-8")), file.stem)


@pytest.mark.parametrize("code", language_codes())
def test_only_a_terminal_names_a_command_and_never_by_a_fixed_name(code):
    for key, text in all_sentences(code):
        assert not BY_NAME.search(text), key
        assert key.startswith(IN_A_TERMINAL) or not FOR_A_TERMINAL.search(text), key
        if key.startswith("remedies."):
            assert language_named(code).has(key.removeprefix("remedies.")), key


def test_the_pages_use_no_sentence_that_names_a_command():
    keys = [key for key, text in all_sentences("en") if "{program}" in text]
    for file in (PACKAGE / "web").rglob("*"):
        if file.suffix in (".py", ".html", ".js"):
            text = file.read_text(encoding="utf-8")
            assert not BY_NAME.search(text) and not any(key in text for key in keys), file


def test_the_command_that_is_named_can_be_typed_as_it_stands(monkeypatch, tmp_path):
    monkeypatch.delenv("MODERATOR_COMMAND")
    env = os.environ | {"PATH": str(tmp_path), "PYTHONPATH": str(PACKAGE.parent)}

    def run(*command):
        return subprocess.run(command, env=env, capture_output=True, text=True, check=False)

    said = run(sys.executable, "-m", "moderator", "export", "7").stderr
    named = shlex.split(said.rpartition("run: ")[2], posix=os.name != "nt")
    assert named[-1] == "games" and run(*named).returncode == 0

    env["MODERATOR_COMMAND"] = "python3 scripts/start.py"
    assert "run: python3 scripts/start.py games" in run(*named[:-1], "export", "7").stderr
