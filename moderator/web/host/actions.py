"""What a host's forms do, whether on the laptop or on the phone of a player who hosts."""

from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words
from moderator.games.moves import on_paper
from moderator.games.refusal import require
from moderator.problem import Problem
from moderator.web.host.controls import ANYTIME, READINGS, Controls
from moderator.web.seat import asking
from moderator.web.server.routing import Result
from moderator.web.server.visit import Visit, whole_number


def press(visit: Visit) -> None:
    live = visit.table()
    name, _, argument = visit.text("does").partition(":")
    if name not in (*ANYTIME, *READINGS, "why"):
        visit.table_at_this_question()
        require(name in live.conversation.offered, "not_now")
    number, is_count = whole_number(argument), name in ("option", "removed")
    live.conversation.command(Command(name, number=number) if is_count else Command(name, number))


def answer(visit: Visit) -> Result:
    if answered := asking.answered(visit, visit.table().turns.host.questions):
        return answered
    live, line = visit.table_at_this_question(), on_paper(visit.text("text"))
    if question := live.turns.host.about_field(line):
        return asking.asked(live, question)
    if (text := live.conversation.words_in(line)) is not None:
        live.conversation.answer(Words.typed(text))
    return None


def mend(visit: Visit) -> Result:
    """A guess or the answer: typed, taken from its alternatives, or to be heard again."""
    if answered := asking.answered(visit, visit.table().turns.host.questions):
        return answered
    live = visit.table_at_this_moment()
    controls, seat, taken = Controls.of(live.game)(live), visit.number("seat"), visit.text("take")
    row = next((row for row in controls.guesses if row.seat == seat), controls.proposed)
    # What the host began to type before a guess was locked is no correction of it.
    if row and row.locked and not visit.text("locked"):
        raise Problem("seat.locked_meanwhile", name=row.label)
    text = None if visit.text("again") else on_paper(taken or visit.text("text"))
    if text and not (taken or visit.text("mark")):
        if question := live.turns.host.about_field(text, row.seat if row else seat):
            return asking.asked(live, question)
        if (text := live.conversation.words_in(text)) is None:
            return None
    fix = Command("fix", text=text, literal=bool(taken))
    live.conversation.command(controls.mending(fix, seat, visit.text("mark")))
    return None


def away(visit: Visit) -> None:
    live = visit.table_at_this_moment()
    require("absent" in live.conversation.offered, "not_now")
    live.conversation.command(Command("absent", visit.seat_in(live)))


def answer_request(visit: Visit) -> None:
    live = visit.table()
    # In a classroom this is the teacher's to decide, and not the pupil's who hosts.
    require("host" in visit.path or visit.app.stations.has_laptop(live), "not_now")
    live.answer_request(visit.seat_in(live), visit.number("number"), bool(visit.text("let_in")))


ACTIONS = (press, answer, mend, away, answer_request)
