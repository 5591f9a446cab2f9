"""What a host's forms do, whether on the laptop or on the phone of a player who hosts."""

from collections.abc import Callable

from moderator.dialogue.understanding.commands import Command
from moderator.dialogue.understanding.proposals import Words
from moderator.games.moves import on_paper
from moderator.games.refusal import require
from moderator.web.host.controls import ANYTIME, READINGS, Controls
from moderator.web.live.live_table import LiveTable
from moderator.web.server.visit import Visit, whole_number


def pressed(visit: Visit) -> Command:
    name, _, argument = visit.text("does").partition(":")
    number = whole_number(argument)
    return Command(name, number=number) if name in ("option", "removed") else Command(name, number)


def press(visit: Visit, live: LiveTable) -> None:
    command = pressed(visit)
    if command.name not in (*ANYTIME, *READINGS, "why"):
        visit.require_question(live)
        require(command.name in live.conversation.offered, "not_now")
    live.conversation.command(command)


def answer(visit: Visit, live: LiveTable) -> None:
    """From a player, whose words are never a command."""
    visit.require_question(live)
    live.conversation.answer(Words.typed(on_paper(visit.text("text"))))


def answer_as_host(visit: Visit, live: LiveTable) -> None:
    visit.require_question(live)
    if (text := live.conversation.words_in(on_paper(visit.text("text")))) is not None:
        live.conversation.answer(Words.typed(text))


def mend(visit: Visit, live: LiveTable) -> None:
    """A guess or the answer: typed, taken from its alternatives, or to be heard again."""
    visit.require_moment(live)
    taken = visit.text("take")
    text = None if visit.text("again") else on_paper(taken or visit.text("text"))
    is_typed = text and not (taken or visit.text("mark"))
    if is_typed and (text := live.conversation.words_in(text or "")) is None:
        return
    fix, controls = Command("fix", text=text, literal=bool(taken)), Controls.of(live.game)(live)
    live.conversation.command(controls.mending(fix, visit.number("seat"), visit.text("mark")))


def away(visit: Visit, live: LiveTable) -> None:
    visit.require_moment(live)
    require("absent" in live.conversation.offered, "not_now")
    live.conversation.command(Command("absent", visit.seat_in(live)))


def answer_request(visit: Visit, live: LiveTable) -> None:
    # In a classroom this is the teacher's to decide, and not the pupil's who hosts.
    require("host" in visit.path or visit.app.stations.has_laptop(live), "not_now")
    live.answer_request(
        visit.seat_in(live), visit.number("number") or 0, bool(visit.text("let_in"))
    )
    live.changed()


ACTIONS: dict[str, Callable[[Visit, LiveTable], None]] = {
    "press": press,
    "answer": answer_as_host,
    "mend": mend,
    "away": away,
    "knock": answer_request,
}
