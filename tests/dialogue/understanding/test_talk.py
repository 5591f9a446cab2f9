"""Every kind of speech, by the sentences in each language's talk-examples.toml."""

from contextlib import contextmanager

import pytest

from moderator.dialogue.understanding.commands import Command, phrasebook
from moderator.language import language_codes, language_named
from moderator.speech.events import Transcript
from tests.support.tables import Party, cluesome_setup, scratch_store

pytestmark = pytest.mark.parametrize("code", language_codes())


def examples(code, kind):
    return language_named(code).data(f"talk-examples.{kind}")


@contextmanager
def table(code, until):
    """The first player clues the last one's card."""
    players, first = tuple(examples(code, "players")), examples(code, "first")
    with scratch_store() as store:
        party = Party(cluesome_setup(players, language=code), store)
        press = party.conversation.command
        press(Command("next")), press(Command("next"))
        if until != "author":
            press(Command("card", len(players) - 1)), press(Command("next"))
            party.say(first)
        while party.awaits[0] != until:
            press(Command("pass"))
        yield party


def outcomes(code, kind, until, outcome):
    found = {}
    for said in examples(code, kind):
        with table(code, until) as party:
            party.say(said)
            found[said] = outcome(party)
    return found


def guesses(party):
    return [guess.text for guess in party.view.clue.guesses]


def assert_all(found, expected):
    assert {said: got for said, got in found.items() if got != expected} == {}


@pytest.mark.parametrize("kind", ["wrapped", "copies", "passes", "other_talk", "corrections"])
def test_what_a_called_player_says(code, kind):
    first, other = examples(code, "first"), examples(code, "guess")
    expected = {
        "wrapped": [first, other],
        "copies": [first, first],
        "passes": [first, None],
        "other_talk": [first],
        "corrections": [other],
    }[kind]
    awaited = ("guess", examples(code, "players")[len(expected) + 1])
    found = outcomes(code, kind, "guess", lambda party: (guesses(party), party.awaits))
    assert_all(found, (expected, awaited))


def test_guesses_that_look_like_talk_are_kept(code):
    found = outcomes(code, "literal", "guess", lambda party: guesses(party)[1:])
    assert found == {said: [said] for said in found}


@pytest.mark.parametrize(("kind", "authors"), [("authors", [5]), ("no_authors", [])])
def test_whose_card(code, kind, authors):
    found = outcomes(code, kind, "author", lambda p: [card.author for card in p.view.cards])
    assert_all(found, authors)


@pytest.mark.parametrize(
    ("kind", "phase"), [("nobody", "clueing"), ("somebody", "revealing"), ("undecided", "verdict")]
)
def test_whether_anybody_got_it(code, kind, phase):
    assert_all(outcomes(code, kind, "anyone", lambda party: party.view.phase), phase)


@pytest.mark.parametrize("asked", ["anyone", "answer"])
def test_reveals(code, asked):
    found = {}
    for said, _ in examples(code, "reveals"):
        with table(code, "anyone") as party:
            if asked == "answer":
                party.conversation.command(Command("yes"))
            party.say(said)
            found[said] = party.view.card.answer
    assert found == dict(examples(code, "reveals"))


def test_commands_in_other_words(code):
    book = phrasebook(language_named(code), examples(code, "players"))
    wanted = {said: name for name, *ways in examples(code, "commands") for said in ways}
    wanted |= dict.fromkeys(examples(code, "not_commands"))
    found = {said: book.in_any_step(Transcript(said)) for said in wanted}
    assert {said: command and command.name for said, command in found.items()} == wanted


@pytest.mark.parametrize("until", ["author", "guess", "anyone"])
def test_whoever_addresses_the_moderator_gets_a_reply(code, until):
    said = ["", *examples(code, "not_commands"), *(ways[1] for ways in examples(code, "commands"))]
    for each in said:
        with table(code, until) as party:
            assert party.command(each), each
