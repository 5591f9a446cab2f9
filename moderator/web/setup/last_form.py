"""The forms open as the host left them, after a restart too."""

from dataclasses import asdict

from moderator.decks.dealing.deck import LEVELS, TOPICS
from moderator.decks.word_lists.kept import kept_decks
from moderator.dialogue.setup.starting import game_with_targets, starter
from moderator.games.catalogue import GAMES
from moderator.games.seating import LONGEST_NAME
from moderator.games.text import tidy
from moderator.web.server.visit import Visit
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
SAY_AS = "say_as:"


def last_form(visit: Visit) -> dict[str, str]:
    return USUAL | visit.as_host().settings.last_game | {"language": visit.language.code}


def class_form(visit: Visit) -> dict[str, str]:
    """For the classroom and the kit, which share only the targets with the start page."""
    last = last_form(visit)
    shared = {name: last[name] for name in ("language", *asdict(DeckChoice()))}
    return USUAL | shared | {"game": game_with_targets()}


def form_values(visit: Visit, form: dict[str, str]) -> dict[str, object]:
    """What a form's template needs. The address may name a kept list, as `?list=NAME`."""
    if name := visit.connection.query_params.get("list"):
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


def remember_class(choices: Choices) -> None:
    app = choices.visit.app
    if choices.deals:
        sent = sent_form(choices)
        app.settings.last_game |= {name: sent[name] for name in asdict(choices.deck)}
    remember_sayings(choices.visit)
    app.save_settings()


def typed_sayings(visit: Visit) -> dict[str, str]:
    """The form's "Say it as" fields, by name."""
    return {
        tidy(field.removeprefix(SAY_AS))[:LONGEST_NAME]: visit.text(field)[:LONGEST_NAME]
        for field in visit.form
        if field.startswith(SAY_AS)
    }


def remember_sayings(visit: Visit) -> None:
    for name, said in typed_sayings(visit).items():
        visit.app.settings.set_say_as(name, said)
