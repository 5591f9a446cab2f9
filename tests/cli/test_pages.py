"""Bare `moderator`, as a process."""

import os
import re
import socket
import subprocess
import sys

import httpx
import pytest

from tests.support.commands import refusal
from tests.support.laptop import COMMAND, serving
from tests.support.models import link_models
from tests.support.offline import Offline

A_WHOLE_GAME = """
import sys
from tests.support.forms import NAMES, Forms
host = Forms(sys.argv[1])
host.post("start", game="cluesome", cluesome_way="phones", names=NAMES, cards=1)
host.press("next", "next")
for cluer in range(5):
    host.press(f"card:{(cluer - 1) % 5}", "next")
    for step, text in enumerate(("fox", "owl", "hen"), 1):
        host.post("mend", seat=(cluer + step) % 5, text=text)
    host.press("yes")
    host.post("answer", text="fox")
    host.press("confirm")
print(host.see().text)
"""


def run(*arguments):
    return subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, check=False)


@pytest.mark.lengthy
def test_it_opens_the_hosts_link_and_keeps_it_over_a_restart(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    os.mkfifo(opened)
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o700)
    with serving([*COMMAND, "--port", "0"], BROWSER=str(browser)) as link:
        assert opened.read_text().strip() == link
        assert "What shall we play?" in httpx.get(link, trust_env=False, timeout=60).text
        second = run("--no-browser")
        assert "already running" in second.stdout and link in second.stdout
    port = re.search(r":(\d+)/", link)[1]
    with serving([*COMMAND, "--no-browser", "--port", port]) as again:
        assert httpx.get(link, trust_env=False, timeout=60).status_code == 200 and again == link


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} cannot be used" in refusal("--no-browser", "--port", port)


@pytest.mark.lengthy
def test_a_whole_game_with_only_loopback_attempts_no_connection(home):
    link_models(home, "both", "piper")
    with Offline() as offline:
        with serving(offline.watched(*COMMAND, "--no-browser")) as link:
            client = offline.inside(sys.executable, "-c", A_WHOLE_GAME, link)
            assert "shares the win" in subprocess.check_output(client, text=True)
        assert offline.attempts() == []
