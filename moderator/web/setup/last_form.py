"""The forms open as the host left them, after a restart too."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import date

from moderator.decks.classes.class_list import names_in
from moderator.decks.dealing.deck import LEVELS, TOPICS
from moderator.decks.word_lists.kept import kept_decks
from moderator.dialogue.setup.starting import game_with_targets, players_called, starter
from moderator.games.catalogue import GAMES
from moderator.games.seating import LONGEST_NAME
from moderator.games.text import tidy
from moderator.web.live import playing_again
from moderator.web.live.live_table import LiveTable
from moderator.web.server.state import AppState
from moderator.web.server.visit import Submission, Visit
from moderator.web.setup.deck_choice import DeckChoice, kept_value
from moderator.web.setup.new_game import Choices

STARTERS = {game: starter(game) for game in GAMES}
USUAL = {
    "game": GAMES[0],
    "names": "",
    "helped": "",
    "child_seats": "",
    "all_children": "",
    **{f"{game}_way": part.ways[0] for game, part in STARTERS.items()},
    **{
        rule.name: "" if rule.usual is None else str(rule.usual)
        for part in STARTERS.values()
        for rule in part.house_rules
    },
    **asdict(DeckChoice()),
}
LONGEST_REMEMBERED = 4000


def last_form(app: AppState) -> dict[str, str]:
    return USUAL | app.settings.last_game | {"language": app.language.code}


def start_form(app: AppState) -> dict[str, str]:
    """The start page's. A table that is setting up its next game begins from its last one."""
    if left := app.tables.table_being_replaced:
        return last_form(app) | app.drafts.next_game.get(left.moment, playing_again.form_of(left))
    return last_form(app)


def with_players(form: dict[str, str], players: Sequence[str]) -> dict[str, str]:
    """Those who are read to or have a child's seat stay so, if they are still playing."""
    form = form | {"names": "\n".join(players)}
    for field in ("helped", "child_seats"):
        names = names_in(form[field])
        form[field] = ", ".join(name for name in names if players_called(name, players))
    return form


def class_form(visit: Visit) -> dict[str, str]:
    """For the classroom and the kit, which share only the targets with the start page."""
    last = last_form(visit.app)
    shared = {name: last[name] for name in ("language", *asdict(DeckChoice()))}
    return USUAL | shared | {"game": game_with_targets()} | dict(class_draft(visit.app))


def class_draft(app: AppState) -> list[tuple[str, str]]:
    """The class's form as she left it. Who was away yesterday is forgotten."""
    return app.drafts.class_form.get((date.today(), app.language.code), [])


def set_class_draft(app: AppState, fields: Iterable[tuple[str, object]]) -> None:
    texts = [(name, value) for name, value in fields if isinstance(value, str)]
    app.drafts.class_form = {(date.today(), app.language.code): texts}


def form_values(visit: Visit, form: dict[str, str]) -> dict[str, object]:
    """What a form's template needs. The address may name a kept list, as `?list=NAME`."""
    if name := visit.query.get("list"):
        form = form | {"game": game_with_targets(), "deck": kept_value(name)}
        if form[way := f"{form['game']}_way"] == "paper":
            form[way] = USUAL[way]
    lists = [
        {kept_value(deck.name, unit): (deck.name, unit) for unit in ("", *deck.by_topic)}
        for deck in kept_decks()
    ]
    is_offered = any(form["deck"] in options for options in lists)
    gone = "" if is_offered else DeckChoice(form["deck"]).list_name
    decks = {"lists": lists, "gone": gone, "topics": TOPICS, "levels": LEVELS}
    return {"form": form, "decks": decks | {"is_asked_for": bool(name)}}


def sent_form(choices: Choices) -> dict[str, str]:
    sent = {name: choices.visit.text(name) for name in USUAL} | asdict(choices.deck)
    return {name: value[:LONGEST_REMEMBERED] for name, value in sent.items()}


def remember_game(choices: Choices, left: LiveTable | None) -> None:
    """`left` is the table whose next game it is, if any."""
    app, form = choices.visit.app, sent_form(choices)
    if left:
        app.drafts.next_game = {left.moment: form | {"language": choices.language}}
    # One table of a class says nothing about the teacher's own language or next game.
    if not (left and left.note.in_class):
        app.settings.last_game, app.settings.language = form, choices.language
        _share_targets(choices)
    _remember_sayings(choices.visit)


def remember_class(choices: Choices) -> None:
    app = choices.visit.app
    if choices.deals:
        sent = sent_form(choices)
        app.settings.last_game |= {name: sent[name] for name in asdict(choices.deck)}
        _share_targets(choices)
    _remember_sayings(choices.visit)


def _share_targets(choices: Choices) -> None:
    """The class's form takes the targets that were used last, over those that it was left with."""
    app = choices.visit.app
    set_class_draft(app, [*class_draft(app), *asdict(choices.deck).items()])


def typed_sayings(visit: Submission) -> dict[str, str]:
    """The form's "Say it as" fields, by name."""
    typed = visit.fields("say_as").items()
    return {tidy(name)[:LONGEST_NAME]: said[:LONGEST_NAME] for name, said in typed}


def _remember_sayings(visit: Submission) -> None:
    for name, said in typed_sayings(visit).items():
        visit.app.settings.set_say_as(name, said)
    visit.app.save_settings()
