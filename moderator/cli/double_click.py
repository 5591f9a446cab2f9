"""The app's start. It has no terminal, so a failure is shown in the browser."""

import atexit
import html
import sys
import traceback
import webbrowser
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Event, Thread

from moderator.cli.main import abandon_threads
from moderator.language import language_codes, language_named
from moderator.problem import Problem

_BROWSER_SECONDS = 60


def open_pages() -> None:
    status = 1
    atexit.register(lambda: abandon_threads(status))
    try:
        from moderator.cli.commands.pages import serve

        serve(port=None, browser=True)
        status = 0
    except Exception as error:
        _show(_page_about(error))
    sys.exit(status)


def _page_about(error: Exception) -> str:
    """In every language, since the settings may be what failed."""
    page = '<!doctype html><meta charset="utf-8"><title>moderator</title>'
    page += '<body style="font: 1.2rem/1.5 sans-serif; max-width: 40rem; margin: 2rem auto">'
    for language in map(language_named, language_codes()):
        cause = (
            error.told_in(language)
            if isinstance(error, Problem)
            else language.say("app.fault", fault=_describe(error))
        )
        print(cause, file=sys.stderr)
        page += f'<section lang="{language.code}"><h1>{language.say("app.stopped")}</h1>'
        page += f"<p>{html.escape(cause)}<p>{language.say('app.again')}</section>"
    return page


def _show(page: str) -> None:
    """Served once. A file might open in an editor, or not at all if its path is not ASCII."""
    shown = Event()

    class PageSender(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(page.encode(errors="replace"))
            shown.set()

    with ThreadingTCPServer(("127.0.0.1", 0), PageSender) as server:
        server.daemon_threads = True
        address = f"http://127.0.0.1:{server.server_address[1]}/"
        Thread(target=server.serve_forever, daemon=True).start()
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
        shown.wait(_BROWSER_SECONDS)
        server.shutdown()


def _describe(error: Exception) -> str:
    """Only the system's own errors are quoted. Any other might hold a secret."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    kind = f"{type(error).__name__}, {Path(place.filename).name}:{place.lineno}"
    return f"{kind}, {error}" if isinstance(error, ImportError | OSError) else kind
