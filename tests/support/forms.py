"""The pages' forms, posted without a browser."""

import re

import httpx

NAMES = "Ann, Bo, Cy, Di, Ed"
# Each client would read the certificates again.
_TRUSTED = httpx.create_ssl_context()


class Forms:
    """One device. Like a browser, it sends back the hidden fields of the page it last saw."""

    def __init__(self, url):
        self.url, self.html = url, ""
        # Unlike a browser, httpx doesn't try again when a kept connection has been closed.
        headers = {"Connection": "close"}
        self.client = httpx.Client(trust_env=False, verify=_TRUSTED, headers=headers, timeout=30)

    def see(self):
        reply = self.client.get(self.url, follow_redirects=True)
        self.url, self.html = str(reply.url), reply.text
        return reply

    def post(self, action, fresh=True, files=None, keeps=True, **fields):
        """Returns the problem, if there is one. `keeps` stands by a text that is queried."""
        if fresh:
            self.see()
        hidden = dict(re.findall(r'name="(moment|question|at)" value="([^"]*)"', self.html))
        self.reply = self.client.post(
            f"{self.url}/{action}",
            data=hidden | fields,
            files=files,
            headers={"Accept": "application/json"},
        )
        result = self.reply.json()
        self.question = result.get("question")
        if self.question and keeps:
            self.post(action, False, choice=len(self.question["choices"]))
            return self.post(action, False, **fields)
        if result.get("go"):
            self.url = str(httpx.URL(self.url).join(result["go"]))
        return result.get("problem")

    def press(self, *commands):
        for command in commands:
            assert (problem := self.post("press", does=command)) is None, problem


def start(laptop, game, way, names=NAMES, **fields):
    host = Forms(laptop.home)
    assert host.post("start", game=game, names=names, **{f"{game}_way": way}, **fields) is None
    return host


def sit(laptop, seat, live=None):
    phone = Forms(f"{laptop.network}/{(live or laptop.live).links.code}")
    assert phone.post("sit", seat=seat) is None
    return phone
