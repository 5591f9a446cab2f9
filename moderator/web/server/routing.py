"""The two kinds of route: a page that keeps itself up to date, and an action that a form posts."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from moderator.problem import Problem
from moderator.web.server.carrying import by_polling, by_socket
from moderator.web.server.limits import SOUND_TYPE
from moderator.web.server.page import Page, message_page
from moderator.web.server.rendering import render
from moderator.web.server.visit import Gone, Visit

HOST = "/host/{host}"
TABLE = HOST + "/table/{table:int}"
# These open again when their game is resumed.
_OWN_LINKS = ("/seat/", "/room/", "/microphone/")
COOKIE_SECONDS = 7 * 24 * 3600


@dataclass(frozen=True)
class Go:
    """Takes the visitor to another page."""

    url: str
    # The token of a seat, for the phone to remember.
    seat: str = ""


Result = Go | Response | None
Action = Callable[[Visit], Result | Awaitable[Result]]


def page(path: str, build: Callable[[Visit], Page], *acts: Action) -> list[BaseRoute]:
    """With the actions that its forms post."""

    async def follow(socket: WebSocket) -> None:
        await by_socket(socket, build)

    async def get(visit: Visit) -> Response:
        if "poll" in visit.query:
            return await by_polling(visit.connection, build)
        # Or a page that waits for the next start would reload just as the server stops.
        if visit.app.has_quit:
            raise Gone
        return HTMLResponse(render(build(visit), whole=True))

    return [action(path, get, "GET"), WebSocketRoute(path, follow), *actions(path, *acts)]


def actions(path: str, *acts: Action) -> list[BaseRoute]:
    """Each is posted to its own name under the path."""
    return [action(f"{path}/{act.__name__}", act) for act in acts]


def action(path: str, act: Action, method: str = "POST") -> Route:
    """Open pages are redrawn after it, unless it makes a response of its own."""

    async def endpoint(request: Request) -> Response:
        visit = Visit(request, is_arrival=True)
        try:
            visit.check_host()
            async with request.form(max_files=4, max_fields=2000) as visit.form:
                if request.headers.get("content-type") == SOUND_TYPE:
                    # The body is the sound, and is read only for somebody who may send it.
                    visit.form = FormData(request.query_params)
                done = act(visit)
                result = await done if inspect.isawaitable(done) else done
            if isinstance(result, Response):
                return result
            visit.changed()
            return _going(visit, result or Go(""))
        except Problem as error:
            return _message(visit, error.told_in(visit.language), 409)
        except (HTTPException, ClientDisconnect):
            return _message(visit, visit.language.say("pages.problems.bad_form"), 400)
        except Gone as gone:
            if gone.instead:
                return _going(visit, Go(gone.instead))
            return _message(visit, visit.language.say(f"pages.gone.{gone.key}"), 404)

    return Route(path, endpoint, methods=[method])


def _by_script(visit: Visit) -> bool:
    return visit.connection.headers.get("accept") == "application/json"


def _going(visit: Visit, go: Go) -> Response:
    url = go.url or visit.connection.url.path.rpartition("/")[0] or "/"
    response = JSONResponse({"go": go.url}) if _by_script(visit) else RedirectResponse(url, 303)
    if go.seat:
        response.set_cookie("seat", go.seat, COOKIE_SECONDS, httponly=True, samesite="lax")
    return response


def _message(visit: Visit, text: str, status: int) -> Response:
    if _by_script(visit):
        return JSONResponse({"problem": text}, status)
    waits = status == 404 and visit.connection.url.path.startswith(_OWN_LINKS)
    shown = message_page(visit.language, "gone.closed" if waits else "gone.title", text, waits)
    return HTMLResponse(render(shown, whole=True), status)
