"""The laptop's certificate, the way to it, and following a game without a socket."""

import stat
import sys
from datetime import timedelta

import httpx
import pytest

from moderator.web.server import certificate, limits
from moderator.web.server.certificate import certificate_for
from tests.support.forms import sit, start
from tests.support.laptop import NETWORK, TOKEN
from tests.support.phones import secure_client, way_on

JSON = {"Accept": "application/json"}


def test_a_seat_is_kept_on_https_and_so_are_the_certificate_and_port_over_a_restart(laptop, home):
    start(laptop, "cluesome", "phones")
    phone = sit(laptop, 1)
    client, url = secure_client(), way_on(phone.client, f"{phone.url}/secure")
    assert httpx.URL(url).path == httpx.URL(phone.url).path
    assert "Bo" in client.get(url).text
    assert client.get(f"{url}/secure").headers["location"] == httpx.URL(url).path
    with laptop.switched_off():
        pass
    assert "Bo" in client.get(url, headers={"Connection": "close"}).text
    mode = (home / "certificates" / f"{NETWORK}.pem").stat().st_mode
    assert sys.platform == "win32" or stat.S_IMODE(mode) == 0o600


def test_https_is_guarded_as_plain_http_is(laptop):
    start(laptop, "cluesome", "phones")
    phone = sit(laptop, 1)
    client, url = secure_client(), httpx.URL(way_on(phone.client, f"{phone.url}/secure"))
    own = f"https://{url.netloc.decode()}"
    assert f"wss://{url.netloc.decode()};" in client.get(url).headers["content-security-policy"]
    assert client.get(f"{own}/host/{TOKEN}").status_code == 403
    for origin, status in ((own, 200), (own.replace("https", "http"), 403), (laptop.network, 403)):
        assert client.get(url, headers={"Origin": origin}).status_code == status


@pytest.mark.parametrize("damage", ["emptied", "without its key", "about to end"])
def test_a_certificate_that_will_not_do_is_replaced(damage, monkeypatch):
    with monkeypatch.context() as patch:
        if damage == "about to end":
            patch.setattr(certificate, "LASTS", timedelta(days=3))
        file = certificate_for(NETWORK)
    whole = file.read_text()
    keyless = whole[whole.index("-----BEGIN CERTIFICATE") :]
    file.write_text(damaged := {"emptied": "", "without its key": keyless}.get(damage, whole))
    new = certificate_for(NETWORK).read_text()
    assert new != damaged
    assert certificate_for(NETWORK).read_text() == new


def test_typing_works_when_no_certificate_can_be_saved(laptop, home):
    home.mkdir(exist_ok=True)
    (home / "certificates").touch()
    start(laptop, "cluesome", "phones")
    phone = sit(laptop, 1)
    assert "could not make its certificate" in phone.client.get(f"{phone.url}/secure").text
    assert phone.see().status_code == 200


def test_polling_brings_what_the_socket_would(laptop):
    host = start(laptop, "cluesome", "phones")
    phone = sit(laptop, 1)

    def until(key):
        while True:
            for message in phone.client.get(phone.url, params={"poll": 1}, headers=JSON).json():
                if key in message:
                    return message[key]

    assert until("title") == laptop.live.title
    assert laptop.live.online[1] == 1
    host.press("next")
    assert until("title") == laptop.live.title
    host.post("unlink", seat=1)
    assert until("title") == "Not in a game"


def test_a_device_polls_for_no_more_pages_than_it_may_open(laptop):
    host = start(laptop, "cluesome", "phones")
    names = range(limits.OPEN_PAGES + 1)
    replies = [host.client.get(host.url, params={"poll": each}, headers=JSON) for each in names]
    assert [each.is_success for each in replies] == [True] * limits.OPEN_PAGES + [False]
