"""The host's page. It has more controls than the room's, but knows no more."""

from moderator.dialogue.private.settings import MODES
from moderator.dialogue.understanding.commands import Command
from moderator.games.catalogue import GAMES
from moderator.games.moves import Join, Leave
from moderator.web.host import actions, cover
from moderator.web.host.controls import Controls
from moderator.web.live.live_table import LiveTable
from moderator.web.live.table_page import table_page
from moderator.web.server.rendering import games_template
from moderator.web.server.routing import Action, Go, Result, action, page
from moderator.web.server.visit import Page, Visit
from moderator.web.setup.sound import sound_pulse


def host_page(visit: Visit) -> Page:
    visit.follow_voice()
    live, app = visit.hosted_table(), visit.app
    if visit.is_arrival and app.tables.table_being_replaced is live:
        app.tables.table_being_replaced = None
    if visit.is_arrival and live.laptop_turn:
        # The browser's Forward button must not lead back to somebody's secrets.
        live.laptop_turn = None
        live.changed()
    shown = table_page(
        games_template("host/host", live.game),
        app,
        live,
        home=visit.home,
        base=visit.table_url(live),
        app=app,
        controls=Controls.of(live.game)(live),
        holders=live.turns.holders(),
        shares_keys=cover.shares_keys(live),
        listener=cover.listener(live),
    )
    shown.pulse = lambda: sound_pulse(app, live)
    names = live.view().seating.names
    shown.news = " ".join(
        live.language.say("host.seat_request", name=names[seat], number=request.number)
        for seat, request in live.seat_requests.items()
    )
    return shown


def start_laptop_turn(visit: Visit) -> Go:
    live = visit.hosted_table()
    turn = live.start_laptop_turn(visit.seat_in(live))
    if (mode := visit.text("mode")) in MODES:
        live.turns.settings.choose_mode(turn.seat, mode)
    live.changed()
    return Go(f"{visit.table_url(live)}/seat/{turn.token}")


def put_away(visit: Visit) -> Go:
    live = visit.hosted_table()
    visit.app.tables.put_away(live)
    visit.app.tables.table_being_replaced = live
    return Go(visit.home)


def switch(visit: Visit) -> Go:
    """The table stays open until the next game starts, and hands its phones on."""
    live = visit.hosted_table()
    visit.app.tables.table_being_replaced = live
    live.conversation.command(Command("pause" if live.conversation.timer else "stop"))
    return Go(visit.home)


def join(visit: Visit, live: LiveTable) -> None:
    live.conversation.submit(Join(visit.text("name")))


def leave(visit: Visit, live: LiveTable) -> None:
    live.conversation.submit(Leave(visit.seat_in(live)))


def say_as(visit: Visit, live: LiveTable) -> None:
    name = live.view().seating.names[visit.seat_in(live)]
    visit.app.settings.set_say_as(name, visit.text("said"))
    visit.app.save_settings()
    live.conversation.tell(live.language.say("host.said_as", name=name))


def phones(visit: Visit, live: LiveTable) -> None:
    visit.app.tables.allow_phones(live, bool(visit.text("on")))


def unlink(visit: Visit, live: LiveTable) -> None:
    live.links.set_phone(visit.seat_in(live), None)


def hosts(visit: Visit, live: LiveTable) -> None:
    seat = visit.seat_in(live)
    live.links.set_hosting(seat, seat not in live.links.hosts)


def take_station(visit: Visit, live: LiveTable) -> None:
    visit.app.stations.give_laptop(live)


def _at_table(act: actions.HostAction) -> Action:
    def act_and_show(visit: Visit) -> Result:
        live = visit.hosted_table()
        result = act(visit, live)
        live.changed()
        return result

    return act_and_show


_TABLE = "/host/{host}/table/{number:int}"
_OWN = (join, leave, say_as, phones, unlink, hosts, take_station)
ROUTES = [
    *page(_TABLE, host_page),
    *(route for game in GAMES for route in Controls.of(game).routes),
    action(f"{_TABLE}/lend", start_laptop_turn),
    action(f"{_TABLE}/put_away", put_away),
    action(f"{_TABLE}/switch", switch),
    *(action(f"{_TABLE}/{act.__name__}", _at_table(act)) for act in _OWN),
    *(action(f"{_TABLE}/{name}", _at_table(act)) for name, act in actions.ACTIONS.items()),
]
