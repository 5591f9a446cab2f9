"""The app has no terminal, so the browser is told why it stopped."""

import atexit
import tempfile
import webbrowser
from pathlib import Path

import pytest

from moderator.cli import pages
from moderator.cli.double_click import open_pages


@pytest.fixture
def shown(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr(atexit, "register", lambda _: None)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def start():
        with pytest.raises(SystemExit, match="1"):
            open_pages()
        (file,) = Path(tmp_path).glob("*/stopped.html")
        assert opened == [file.as_uri()]
        return file.read_text(encoding="utf-8")

    return start


def test_a_problem_is_named_in_every_language(shown, home):
    home.mkdir()
    (home / "settings.json").write_text('{"speed": 9}')
    page = shown()
    assert page.count("settings.json") == 2 and "had to stop" in page and "无法继续" in page


def test_a_fault_is_shown_without_the_words_it_carried(shown, monkeypatch):
    monkeypatch.setattr(pages, "serve", lambda **_: {}["lighthouse"])
    page = shown()
    assert "KeyError" in page and "lighthouse" not in page
