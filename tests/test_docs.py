"""The manual stays in step with the product."""

import re
from pathlib import Path

import pytest

from moderator.cli.main import moderator
from moderator.dialogue.understanding.definitions import definitions
from moderator.language import language_named

ROOT = Path(__file__).parent.parent
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "models/README.md", *MANUAL]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(("code", "column"), [("en", 1), ("zh-Hans", 2)])
def test_the_voice_commands_are_those_in_prompts(code, column):
    lines = (ROOT / "docs/voice-commands.md").read_text(encoding="utf-8").splitlines()
    listed = re.findall("`(.+?)`", "".join(x.split("|")[column] for x in lines if x[:3] == "| `"))
    known = [
        phrases[0].format(player="NAME", players="NAME", number="N", text="…")
        for phrases in (each.phrases for each in definitions(language_named(code)).values())
    ]
    assert sorted(listed) == sorted(known)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (file, anchor)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_and_their_flags_exist(page):
    code = "\n".join(re.findall(r"`+(?:sh\n)?([^`]+)`+", page.read_text(encoding="utf-8")))
    for shown in re.findall(r"^moderator ([^#\n]+)", code, re.MULTILINE):
        command, words = moderator, shown.split()
        while words and hasattr(command, "get_command") and words[0].isalpha():
            command = command.get_command(None, words.pop(0))
            assert command, shown
        flags = {flag for parameter in command.params for flag in parameter.opts} | {"--help"}
        assert set(re.findall(r"--[\w-]+", shown)) <= flags, shown


def flags_of(command):
    for parameter in command.params:
        yield from (each for each in parameter.opts + parameter.secondary_opts if each[0] == "-")
    if hasattr(command, "list_commands"):
        for name in command.list_commands(None):
            yield from flags_of(command.get_command(None, name))


def test_the_table_of_commands_has_every_flag_and_no_other():
    lines = (ROOT / "docs/formats.md").read_text(encoding="utf-8").splitlines()
    table = "".join(line for line in lines if line.startswith("| `"))
    assert set(re.findall(r"`(--[\w-]+)`", table)) == set(flags_of(moderator))


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in MANUAL if f"docs/{page.name}" not in readme] == []
