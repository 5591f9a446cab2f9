"""The app's start. It has no terminal, so a failure is shown in the browser."""

import atexit
import html
import sys
import tempfile
import traceback
import webbrowser
from pathlib import Path

from moderator.cli.main import abandon_threads
from moderator.language import language, language_codes
from moderator.problem import Problem


def open_pages() -> None:
    status = 1
    atexit.register(lambda: abandon_threads(status))
    try:
        from moderator.cli.pages import serve

        serve(port=None, browser=True)
        status = 0
    except Exception as error:
        _show(error)
    sys.exit(status)


def _show(error: Exception) -> None:
    """In every language, since the settings may be what failed."""
    page = '<!doctype html><meta charset="utf-8"><title>moderator</title>'
    page += '<body style="font: 1.2rem/1.5 sans-serif; max-width: 40rem; margin: 2rem auto">'
    for tongue in map(language, language_codes()):
        cause = (
            error.told_in(tongue)
            if isinstance(error, Problem)
            else tongue.say("app.fault", fault=_describe(error))
        )
        print(cause, file=sys.stderr)
        page += f'<section lang="{tongue.code}"><h1>{tongue.say("app.stopped")}</h1>'
        page += f"<p>{html.escape(cause)}<p>{tongue.say('app.again')}</section>"
    file = Path(tempfile.mkdtemp(prefix="moderator-"), "stopped.html")
    file.write_text(page, encoding="utf-8", errors="replace")
    webbrowser.open(file.as_uri())


def _describe(error: Exception) -> str:
    """Only the system's own errors are quoted. Any other might hold a secret."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    kind = f"{type(error).__name__}, {Path(place.filename).name}:{place.lineno}"
    return f"{kind}, {error}" if isinstance(error, ImportError | OSError) else kind
