"""Who may ask for what, from where, and how much."""

import socket

import httpx
import pytest

from moderator.web.server import limits
from moderator.web.server.serving import SPARE_PORTS, take_port
from tests.support.forms import Forms, sit, start
from tests.support.laptop import NETWORK, TOKEN
from tests.support.sound_card import wait_until


def get(url, **headers):
    return httpx.get(url, headers=headers, trust_env=False, timeout=60)


def reachable(port):
    with socket.socket() as probe:
        return probe.connect_ex((NETWORK, port)) == 0


def open_socket(laptop, path, origin):
    """A page's socket, and the status that it was answered with."""
    opened = socket.create_connection(("127.0.0.1", laptop.port))
    opened.sendall(
        f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{laptop.port}\r\nOrigin: {origin}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    return opened, int(opened.recv(12)[9:])


def test_it_listens_on_the_network_only_while_phones_are_on(laptop):
    host = start(laptop, "cluesome", "paper")
    assert not reachable(laptop.port)
    host.post("phones", on="yes")
    phone = sit(laptop, 0)
    host.post("phones")
    wait_until(lambda: not reachable(laptop.port))
    assert get(phone.url.replace(NETWORK, "127.0.0.1")).status_code == 404


def test_the_hosts_pages_need_the_token_and_the_laptop(laptop):
    host = start(laptop, "duplicates", "phones")
    assert get(host.url.replace(TOKEN, "guess")).status_code == 404
    assert get(host.url.replace("127.0.0.1", NETWORK)).status_code == 403
    phone = sit(laptop, 1)
    for url in (laptop.origin, phone.url, f"{laptop.network}/room/{laptop.live.links.room}"):
        assert TOKEN not in get(url).text


def test_another_name_or_site_is_refused(laptop):
    assert get(laptop.home, Host=f"rebound.example:{laptop.port}").status_code == 400
    assert get(laptop.home, Host=f"localhost:{laptop.port}").status_code == 200
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        posted = httpx.post(
            f"{laptop.home}/sound/try_voice",
            headers={"Origin": origin},
            trust_env=False,
            timeout=60,
        )
        assert posted.status_code == 403
        opened, status = open_socket(laptop, f"/host/{TOKEN}", origin)
        opened.close()
        assert status == 403


def test_every_page_has_a_strict_policy_and_is_never_cached(laptop):
    for url in (laptop.home, laptop.origin, f"{laptop.origin}/seat/none"):
        headers = get(url).headers
        policy = headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy
        assert headers["Cache-Control"] == "no-store"


def test_too_much_text_is_refused_with_the_limit(laptop):
    host = start(laptop, "duplicates", "phones")
    phone = sit(laptop, 1)
    host.press("next")
    assert "200 characters" in phone.post("clue", text="x" * 201)
    large = phone.client.post(f"{phone.url}/clue", data={"text": "x" * limits.FORM_BYTES})
    assert large.status_code == 413
    assert phone.post("clue", text="x" * 200) is None


def test_guessing_codes_is_slowed_down(laptop):
    start(laptop, "cluesome", "phones")
    stranger = Forms(laptop.network)
    problems = [stranger.post("enter", fresh=False, code="AAAAA") for _ in range(40)]
    assert "No table has that code" in problems[0] and any("Too many" in p for p in problems)


def test_requests_and_open_pages_are_limited(monkeypatch, request):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 3)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    monkeypatch.setattr(limits, "OPEN_PAGES", 1)
    laptop = request.getfixturevalue("laptop")
    opened = [open_socket(laptop, "/", laptop.origin) for _ in range(limits.LAPTOP_SHARE + 1)]
    assert [status for _, status in opened] == [101] * limits.LAPTOP_SHARE + [403]
    assert {get(laptop.origin).status_code for _ in range(12)} == {200, 429}
    for each, _ in opened:
        each.close()


@pytest.mark.parametrize("game", ["cluesome", "duplicates"])
def test_nonsense_in_any_form_gets_a_message_and_no_fault(laptop, game):
    host = start(laptop, game, "phones")
    phone = sit(laptop, 1)
    host.post("hosts", seat=1)
    host.press("next")
    names = "does", "seat", "text", "writer", "number", "name", "place", "mode", "take", "card"
    for device, actions in (
        (phone, "cards lock reply clue note strike guess peek press answer mend away"),
        (host, "press answer mend away hide answer_request lend unlink hosts leave"),
    ):
        for action in actions.split():
            for value in ("", "-1", "99", "card:99", "why:99", "option:0", "²", "\x00<b>"):
                device.post(action, **dict.fromkeys(names, value))
                assert device.reply.status_code in (200, 409)


def test_a_fault_is_logged_without_its_message(laptop, monkeypatch, capfd):
    host = start(laptop, "cluesome", "paper")
    secret = "".join(["flow", "er"])

    def fail(command):
        raise KeyError(secret)

    monkeypatch.setattr(laptop.live.conversation, "command", fail)
    reply = host.client.post(f"{host.url}/press", data={"does": "undo"})
    logged = capfd.readouterr().err
    assert reply.status_code == 500 and "KeyError" in logged
    assert secret not in logged + reply.text


def test_the_next_port_is_taken_when_the_usual_one_is_busy(laptop):
    with take_port(laptop.port, or_another=True) as listener:
        assert laptop.port < listener.getsockname()[1] < laptop.port + SPARE_PORTS
