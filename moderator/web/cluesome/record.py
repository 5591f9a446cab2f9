"""The ledger's page: every card so far, where the host corrects a guess or an answer."""

from moderator.games.cluesome import moves
from moderator.games.cluesome.view import View
from moderator.games.refusal import Refusal
from moderator.web.live.table_page import table_page
from moderator.web.server.routing import action, page
from moderator.web.server.visit import Gone, Page, Visit


def record_page(visit: Visit) -> Page:
    live = visit.hosted_table()
    if not isinstance(live.view(), View):
        raise Gone(instead=visit.table_url(live))
    shown = table_page(
        "cluesome/record", visit.app, live, home=visit.home, base=visit.table_url(live)
    )
    shown.title = live.language.say("host.record.title")
    return shown


def correct(visit: Visit) -> None:
    live, card, seat = visit.hosted_table(), visit.number("card") or 0, visit.number("seat")
    if not isinstance(live.view(), View):
        raise Refusal("not_now")
    text, mark = visit.text("text"), visit.text("mark")
    if seat is None:
        live.conversation.submit(moves.MendAnswer(card, text))
    elif mark:
        marks = ((seat,), ()) if mark == "right" else ((), (seat,))
        live.conversation.submit(moves.MarkGuesses(card, *marks))
    else:
        live.conversation.submit(moves.MendGuess(card, visit.number("clue") or 0, seat, text))


_RECORD = "/host/{host}/table/{number:int}/record"
ROUTES = [*page(_RECORD, record_page), action(f"{_RECORD}/correct", correct)]
