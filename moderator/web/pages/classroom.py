"""Many tables at once: starting them from a class list, and an overview that holds no secret."""

from dataclasses import replace

from moderator.decks.groups import make_groups
from moderator.games.duplicates.state import USUAL_ROUNDS
from moderator.games.refusal import require
from moderator.games.seating import Seating
from moderator.problem import Problem
from moderator.web.pages.new_game import USUAL, Choices
from moderator.web.pages.printing import class_list
from moderator.web.routing import Go, action, page
from moderator.web.visit import Page, Visit


def classroom_page(visit: Visit) -> Page:
    tongue = visit.language
    tables = sorted(visit.as_host().tables.values(), key=lambda live: live.place)
    form = USUAL | {"game": "duplicates"}
    shown = visit.host_page("classroom", tongue.say("pages.class.title"), tables=tables, form=form)
    waiting = [str(live.place) for live in tables if live.seat_requests or live.waits_for_laptop]
    if waiting:
        shown.news = tongue.say("pages.class.waiting", tables=tongue.join(waiting))
    shown.changes = visit.app.tables.moves
    return shown


async def start(visit: Visit) -> Go:
    app, choices, pupils = visit.as_host(), Choices.of(visit), await class_list(visit)
    if pupils is None:
        raise Problem("pages.problems.no_class")
    deck, helped = await choices.own_deck(), choices.helped
    everybody = Seating(tuple(pupil.name for pupil in pupils.pupils))
    for name in helped:
        require(everybody.seat_of(name) is not None, "no_such_player", name=name)
    groups = make_groups(pupils, deck.language if deck else choices.language, game=choices.sizes)
    app.tables.make_room(len(groups))
    for group in groups:
        table = replace(choices, language=group.language).table(
            group.players,
            phones=True,
            source=deck if deck and deck.language == group.language else None,
            rounds=max(USUAL_ROUNDS, group.size),
        )
        live = app.tables.open(table, with_station=False)
        app.tables.allow_phones(live, True)
        # One teacher cannot confirm for every table, so each has a pupil who hosts.
        read_to = {Seating(group.players).seat_of(name) for name in helped}
        live.links.set_hosting(min(set(range(group.size)) - read_to, default=0), True)
    return Go(f"{visit.home}/classroom")


def put_all_away(visit: Visit) -> Go:
    app = visit.as_host()
    for live in list(app.tables.values()):
        app.tables.put_away(live)
    return Go(f"{visit.home}/classroom")


_CLASSROOM = "/host/{host}/classroom"
ROUTES = [
    *page(_CLASSROOM, classroom_page),
    action(f"{_CLASSROOM}/start", start),
    action(f"{_CLASSROOM}/close", put_all_away),
]
