"""The two kinds of route: a page that keeps itself up to date, and an action that a form posts."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from moderator.games.refusal import Refusal
from moderator.problem import Problem, explain
from moderator.web.server.limits import SOUND_TYPE
from moderator.web.server.polling import Polling
from moderator.web.server.rendering import render
from moderator.web.server.stream import Stream
from moderator.web.server.visit import Gone, Page, Visit

COOKIE_SECONDS = 7 * 24 * 3600


@dataclass(frozen=True)
class Go:
    """Takes the visitor to another page."""

    url: str
    # Each cookie's value and path, by its name.
    cookies: dict[str, tuple[str, str]] = field(default_factory=dict)


Result = Go | Response | None
Action = Callable[[Visit], Result | Awaitable[Result]]


def page(path: str, build: Callable[[Visit], Page]) -> list[BaseRoute]:
    async def stream(socket: WebSocket) -> None:
        await Stream(socket, build).run()

    async def get(visit: Visit) -> Response:
        request = visit.connection
        if isinstance(request, Request) and "poll" in request.query_params:
            polling: Polling = request.app.state.polling
            return await polling.answer(request, build)
        return HTMLResponse(render(build(visit), whole=True))

    return [action(path, get, "GET"), WebSocketRoute(path, stream)]


def action(path: str, act: Action, method: str = "POST") -> Route:
    async def endpoint(request: Request) -> Response:
        visit = Visit(request)
        try:
            async with request.form(max_files=4, max_fields=2000) as visit.form:
                if request.headers.get("content-type") == SOUND_TYPE:
                    # The body is the sound, and is read only for somebody who may send it.
                    visit.form = FormData(request.query_params)
                result = act(visit)
                return _response(request, await result if inspect.isawaitable(result) else result)
        except (Refusal, Problem) as error:
            return _message(visit, explain(error, visit.language), 409)
        except (HTTPException, ClientDisconnect):
            return _message(visit, visit.language.say("pages.problems.bad_form"), 400)
        except Gone as gone:
            if gone.instead:
                return _response(request, Go(gone.instead))
            return _message(visit, visit.language.say(f"pages.gone.{gone.key}"), 404)

    return Route(path, endpoint, methods=[method])


def _by_script(request: Request) -> bool:
    return request.headers.get("accept") == "application/json"


def _response(request: Request, result: Result) -> Response:
    if isinstance(result, Response):
        return result
    go = result or Go("")
    response: Response = (
        JSONResponse({"go": go.url})
        if _by_script(request)
        else RedirectResponse(go.url or request.url.path.rpartition("/")[0] or "/", 303)
    )
    for name, (value, path) in go.cookies.items():
        response.set_cookie(name, value, COOKIE_SECONDS, path=path, httponly=True, samesite="lax")
    return response


def _message(visit: Visit, text: str, status: int) -> Response:
    if visit.connection.headers.get("accept") == "application/json":
        return JSONResponse({"problem": text}, status)
    path = visit.connection.url.path
    waits = status == 404 and path.startswith(("/seat/", "/room/", "/microphone/"))
    title = visit.language.say("pages.gone.closed" if waits else "pages.gone.title")
    shown = Page("frame/message", visit.language, title, {"text": text, "waits": waits})
    return HTMLResponse(render(shown, whole=True), status)
