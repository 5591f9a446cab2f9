"""The host's page. It has more controls than the room's, but knows no more."""

from moderator.dialogue.private.settings import MODES
from moderator.dialogue.understanding.commands import Command
from moderator.games.catalogue import GAMES
from moderator.games.moves import Join, Leave
from moderator.web.host import cover
from moderator.web.host.actions import ACTIONS
from moderator.web.host.controls import Controls
from moderator.web.live.table_page import table_page
from moderator.web.server.page import Page
from moderator.web.server.rendering import games_template
from moderator.web.server.routing import TABLE, Go, actions, page
from moderator.web.server.visit import Visit
from moderator.web.setup.sound import sound_pulse


def host_page(visit: Visit) -> Page:
    visit.follow_voice()
    live, app = visit.table(), visit.app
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
        home=app.home,
        base=app.url_of(live),
        app=app,
        controls=Controls.of(live.game)(live),
        holders=live.turns.holders(),
        shares_keys=cover.shares_keys(live),
        listener=cover.listener(live),
    )
    shown.pulse = lambda: sound_pulse(app, live)
    shown.news = " ".join(
        live.language.say("host.seat_request", name=live.names[seat], number=request.number)
        for seat, request in live.seat_requests.items()
    )
    return shown


def lend(visit: Visit) -> Go:
    """Begins a player's turn at the laptop."""
    live = visit.table()
    turn = live.start_laptop_turn(visit.seat_in(live))
    if (mode := visit.text("mode")) in MODES:
        live.turns.settings.choose_mode(turn.seat, mode)
    return Go(f"{visit.app.url_of(live)}/seat/{turn.token}")


def put_away(visit: Visit) -> Go:
    live = visit.app.tables.table_being_replaced = visit.table()
    visit.app.tables.put_away(live)
    return Go(visit.home)


def switch(visit: Visit) -> Go:
    """The table stays open until the next game starts, and hands its phones on."""
    live = visit.app.tables.table_being_replaced = visit.table()
    live.conversation.command(Command("pause" if live.conversation.timer else "stop"))
    return Go(visit.home)


def join(visit: Visit) -> None:
    visit.table().conversation.submit(Join(visit.text("name")))


def leave(visit: Visit) -> None:
    live = visit.table()
    live.conversation.submit(Leave(visit.seat_in(live)))


def say_as(visit: Visit) -> None:
    live = visit.table()
    name = live.names[visit.seat_in(live)]
    visit.app.settings.set_say_as(name, visit.text("said"))
    visit.app.save_settings()
    live.conversation.tell(live.language.say("host.said_as", name=name))


def phones(visit: Visit) -> None:
    visit.app.tables.allow_phones(visit.table(), bool(visit.text("on")))


def unlink(visit: Visit) -> None:
    live = visit.table()
    live.links.set_phone(visit.seat_in(live), None)


def hosts(visit: Visit) -> None:
    live = visit.table()
    seat = visit.seat_in(live)
    live.links.set_hosting(seat, seat not in live.links.hosts)


def take_station(visit: Visit) -> None:
    visit.app.stations.give_laptop(visit.table())


ROUTES = [
    *page(TABLE, host_page, lend, cover.invite, put_away, switch, take_station, *ACTIONS),
    *actions(TABLE, join, leave, say_as, phones, unlink, hosts),
    *(route for game in GAMES for route in Controls.of(game).routes),
]
