"""What every request passes first: who is asking, from which page, how much and how often."""

import sys
import traceback
from collections import Counter

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from moderator.web.server import limits
from moderator.web.server.state import AppState

LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Not "no-referrer", which makes browsers send a form's origin as "null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
# Safari doesn't count a page's own WebSocket as 'self'.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src blob:; "
    "connect-src 'self' {socket}; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class Guard:
    def __init__(self, app: ASGIApp, state: AppState) -> None:
        self._app, self._state = app, state
        self._requests = limits.Allowance(limits.REQUESTS_AT_ONCE, limits.REQUESTS_A_SECOND)
        self._open_pages: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, device = Headers(scope=scope), scope["client"][0]
        is_page = scope["type"] == "websocket"
        if refusal := self._refusal(scope, headers, device):
            if is_page:
                return await send({"type": "websocket.close"})
            return await self._answer(*refusal)(scope, receive, send)
        started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, sent = True, MutableHeaders(scope=message)
                sent.update(_HEADERS)
                if scope["path"].startswith("/static/"):
                    sent["Cache-Control"] = "no-cache"
                socket = f"ws{_secure(scope)}://{headers['host']}"
                sent.setdefault("Content-Security-Policy", _POLICY.format(socket=socket))
            await send(message)

        self._open_pages[device] += is_page
        try:
            await self._app(scope, receive, send_with_headers)
        except Exception as error:
            # Where it happened, but not its message, which may quote a card.
            traceback.print_tb(error.__traceback__)
            print(type(error).__name__, file=sys.stderr)
            if not (started or is_page):
                await self._answer(500, "pages.problems.fault")(scope, receive, send_with_headers)
        finally:
            self._open_pages[device] -= is_page

    def _refusal(self, scope: Scope, headers: Headers, device: str) -> tuple[int, str] | None:
        address, port = scope["server"]
        on_laptop, host = address == LOOPBACK, headers.get("host", "").lower()
        names = (LOOPBACK, "localhost") if on_laptop else (address,)
        if host.removesuffix(f":{port}") not in names:
            return 400, "pages.problems.wrong_address"
        origin = f"http{_secure(scope)}://{host}"
        if headers.get("origin", origin) != origin:
            return 403, "pages.problems.other_site"
        for_host = scope["path"].startswith("/host/")
        if for_host and not on_laptop:
            return 403, "pages.problems.laptop_only"
        length = headers.get("content-length", "0")
        is_sound = headers.get("content-type") == limits.SOUND_TYPE
        most = limits.UPLOAD_BYTES if for_host else limits.FORM_BYTES
        most = limits.SOUND_BYTES if is_sound else most
        if "transfer-encoding" in headers or not length.isdecimal() or int(length) > most:
            return 413, "microphone.problems.too_long" if is_sound else "pages.problems.too_large"
        share = limits.LAPTOP_SHARE if device == LOOPBACK else 1
        crowded = self._open_pages[device] >= limits.OPEN_PAGES * share
        if (crowded and scope["type"] == "websocket") or not self._requests.spend(
            device, 1 / share
        ):
            return 429, "pages.problems.too_fast"
        return None

    def _answer(self, status: int, key: str) -> PlainTextResponse:
        megabytes = limits.UPLOAD_BYTES // 1_000_000
        text = self._state.language.say(key, megabytes=megabytes, seconds=limits.CLIP_SECONDS)
        return PlainTextResponse(text, status, _HEADERS)


def _secure(scope: Scope) -> str:
    """The letter that ends a secure scheme's name."""
    return "s" if scope["scheme"] in ("https", "wss") else ""
