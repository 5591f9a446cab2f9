"""Printing the kit, and the sets that were printed before."""

import asyncio
from dataclasses import replace

from starlette.responses import HTMLResponse

from moderator.decks.class_list import ClassList, read_class_list
from moderator.decks.groups import make_groups, unnamed_groups
from moderator.decks.sets import delete_set, load_set, make_sets, saved_sets
from moderator.web.kit import PAPERS, Layout, cluesome_kit, content_security_policy, duplicates_kit
from moderator.web.links import new_token
from moderator.web.pages.new_game import Choices
from moderator.web.routing import Go, action, page
from moderator.web.visit import Gone, Page, Visit

KEPT_KITS = 5


async def class_list(visit: Visit) -> ClassList | None:
    """From a file, or else as it was pasted."""
    pasted = visit.text("pupils").encode(errors="replace")
    file = await visit.upload("class_list")
    if file is None and pasted.strip():
        file = visit.language.say("pages.kit.pasted"), pasted
    pupils = await asyncio.to_thread(read_class_list, *file) if file else None
    visit.app.drafts.pasted_class = visit.text("pupils")
    return pupils


def kit_page(visit: Visit) -> Page:
    title = visit.language.say("pages.kit.title")
    return visit.host_page("kit", title, sets=saved_sets(), papers=PAPERS)


async def make(visit: Visit) -> Go:
    visit.as_host()
    choices, pupils = Choices.of(visit), await class_list(visit)
    deck, count = await choices.own_deck(), visit.number("groups") or None
    choices = replace(choices, language=deck.language) if deck else choices
    groups = (
        make_groups(pupils, choices.language, count, choices.sizes)
        if pupils
        else unnamed_groups(None, choices.language, count, choices.sizes)
    )
    if choices.game == "cluesome":
        return _show(visit, cluesome_kit(groups, _layout(visit)))
    return _show(visit, duplicates_kit(make_sets(groups, [deck] if deck else []), _layout(visit)))


def again(visit: Visit) -> Go:
    visit.as_host()
    return _show(visit, duplicates_kit([load_set(visit.text("again"))], _layout(visit)))


def forget(visit: Visit) -> None:
    app = visit.as_host()
    delete_set(visit.text("forget"))
    app.changed()


def printout(visit: Visit) -> HTMLResponse:
    html = visit.as_host().drafts.kits.get(visit.path["kit"])
    if html is None:
        raise Gone(instead=f"{visit.home}/kit")
    return HTMLResponse(html, headers={"Content-Security-Policy": content_security_policy(True)})


def _layout(visit: Visit) -> Layout:
    paper = visit.text("paper") if visit.text("paper") in PAPERS else PAPERS[0]
    return Layout(visit.language.code, paper, bool(visit.text("large")), f"{visit.home}/kit")


def _show(visit: Visit, html: str) -> Go:
    """At an address of its own, so that reloading it deals nothing anew."""
    app, name = visit.app, new_token()
    app.drafts.kits = dict([*app.drafts.kits.items(), (name, html)][-KEPT_KITS:])
    app.changed()
    return Go(f"{visit.home}/kit/print/{name}")


_KIT = "/host/{host}/kit"
ROUTES = [
    *page(_KIT, kit_page),
    action(f"{_KIT}/make", make),
    action(f"{_KIT}/again", again),
    action(f"{_KIT}/forget", forget),
    action(_KIT + "/print/{kit}", printout, "GET"),
]
