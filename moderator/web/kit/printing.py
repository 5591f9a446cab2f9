"""Printing the kit, and the sets that were printed before."""

from collections.abc import Sequence

from starlette.responses import HTMLResponse, Response

from moderator.decks.classes.class_list import ClassList
from moderator.decks.classes.groups import Group, make_groups, unnamed_groups
from moderator.decks.dealing.deck import Deck
from moderator.decks.dealing.sets import (
    deal_sets,
    delete_set,
    group_names,
    load_set,
    make_sets,
    saved_sets,
)
from moderator.dialogue.setup.starting import game_with_targets
from moderator.problem import Problem
from moderator.web.classroom import roster
from moderator.web.classroom.roster import Roster
from moderator.web.kit.kit import PAPERS, KitLayout, content_security_policy, group_title, kit_page
from moderator.web.live.links import new_token
from moderator.web.server.page import Page
from moderator.web.server.routing import HOST, Go, action, page
from moderator.web.server.visit import Gone, Visit
from moderator.web.setup.form_preview import FormPreview, deck_warnings, noted_in
from moderator.web.setup.last_form import class_form, form_values, remember_class
from moderator.web.setup.new_game import Choices

KEPT_KITS = 5


def form_page(visit: Visit) -> Page:
    title, values = visit.language.say("pages.kit.title"), form_values(visit, class_form(visit))
    values["classes"] = roster.class_values(visit)
    return visit.host_page(
        "kit/kit", title, sets=saved_sets(), papers=PAPERS, group_title=group_title, **values
    )


async def preview(visit: Visit) -> Response:
    choices, understood = Choices.of(visit), FormPreview(visit, spoken=False)
    groups: list[Group] = []
    own = None
    with noted_in(understood.deck_warnings):
        own = await choices.own_list()
    with noted_in(understood.name_warnings):
        understood.roster = listed = await Roster.of(visit)
        if pupils := listed.present if listed else None:
            understood.name_warnings += pupils.warnings
        groups = _groups(choices, pupils, own)
        understood.groups = [
            (group_title(visit.language, name or "1"), group.players)
            for name, group in zip(group_names(groups), groups, strict=True)
            if group.players
        ]
    with noted_in(understood.deck_warnings):
        if choices.deals and not understood.deck_warnings:
            spoken = [each.language for each in groups] or [(own or choices).language]
            understood.deal_from(choices.decks(own, spoken), own)
            deal_sets(groups, understood.decks)
    return understood.response()


async def make(visit: Visit) -> Go:
    choices = await Choices.of(visit).with_upload_kept()
    listed = await Roster.of(visit)
    pupils = listed.present if listed else None
    remember_class(choices)
    own = await choices.own_list()
    groups, warnings = _groups(choices, pupils, own), pupils.warnings if pupils else ()
    decks = choices.decks(own, [group.language for group in groups])
    layout = _layout(visit, [*warnings, *deck_warnings(decks, own)])
    if listed:
        listed.keep_if_named(visit)
    sets = make_sets(groups, decks.values()) if decks else ()
    return _show(visit, kit_page(choices.game, layout, groups, sets))


def _groups(choices: Choices, pupils: ClassList | None, own: Deck | None) -> list[Group]:
    spoken, count = (own or choices).language, choices.number("groups") or None
    if pupils:
        return make_groups(pupils, spoken, count, choices.sizes)
    return unnamed_groups(None, spoken, count, choices.sizes)


def again(visit: Visit) -> Go:
    sets = [load_set(visit.text("again"))]
    return _show(visit, kit_page(game_with_targets(), _layout(visit), sets=sets))


def forget(visit: Visit) -> None:
    delete_set(visit.text("forget"))


def printout(visit: Visit) -> HTMLResponse:
    html = visit.app.drafts.kits.get(visit.path["kit"])
    if html is None:
        raise Gone(instead=f"{visit.home}/kit")
    return HTMLResponse(html, headers={"Content-Security-Policy": content_security_policy(True)})


def _layout(visit: Visit, warnings: Sequence[Problem] = ()) -> KitLayout:
    paper = visit.text("paper") if visit.text("paper") in PAPERS else PAPERS[0]
    large, pinyin, back = bool(visit.text("large")), bool(visit.text("pinyin")), f"{visit.home}/kit"
    return KitLayout(visit.language.code, paper, large, back, pinyin, tuple(warnings))


def _show(visit: Visit, html: str) -> Go:
    """At an address of its own, so that reloading it deals nothing anew."""
    app, name = visit.app, new_token()
    app.drafts.kits = dict([*app.drafts.kits.items(), (name, html)][-KEPT_KITS:])
    return Go(f"{visit.home}/kit/print/{name}")


ROUTES = [
    *page(f"{HOST}/kit", form_page, preview, make, again, forget, *roster.ACTIONS),
    action(HOST + "/kit/print/{kit}", printout, "GET"),
]
