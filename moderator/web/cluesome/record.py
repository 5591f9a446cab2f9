"""The ledger's page: every card so far, where the host corrects a guess or an answer."""

from moderator.games.cluesome import moves
from moderator.games.cluesome.view import View
from moderator.games.refusal import require
from moderator.web.live.table_page import table_page
from moderator.web.server.page import Page
from moderator.web.server.routing import TABLE, page
from moderator.web.server.visit import Gone, Visit


def record_page(visit: Visit) -> Page:
    live, app = visit.table(), visit.app
    if not isinstance(live.view(), View):
        raise Gone(instead=app.url_of(live))
    shown = table_page("cluesome/record", app, live, home=app.home, base=app.url_of(live))
    shown.title = live.language.say("host.record.title")
    return shown


def correct(visit: Visit) -> None:
    live, card, seat = visit.table(), visit.number("card") or 0, visit.number("seat")
    require(isinstance(live.view(), View), "not_now")
    text, mark = visit.text("text"), visit.text("mark")
    if seat is None:
        live.conversation.submit(moves.MendAnswer(card, text))
    elif mark:
        marks = ((seat,), ()) if mark == "right" else ((), (seat,))
        live.conversation.submit(moves.MarkGuesses(card, *marks))
    else:
        live.conversation.submit(moves.MendGuess(card, visit.number("clue") or 0, seat, text))


ROUTES = page(TABLE + "/record", record_page, correct)
