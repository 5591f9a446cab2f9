"""The app has no terminal, so the browser is told why it stopped."""

import atexit
import webbrowser
from queue import Queue

import httpx
import pytest

from moderator.cli.commands import pages
from moderator.cli.double_click import open_pages


@pytest.fixture
def shown(monkeypatch):
    opened = Queue()
    monkeypatch.setattr(webbrowser, "open", lambda url: opened.put(httpx.get(url, trust_env=False)))
    monkeypatch.setattr(atexit, "register", lambda _: None)

    def start():
        with pytest.raises(SystemExit, match="1"):
            open_pages()
        return opened.get(timeout=30).text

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
