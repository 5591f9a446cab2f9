"""`moderator games`."""

import re

from moderator.dialogue.setup.starting import NewGame, start_game
from moderator.settings import Settings, load_settings
from moderator.table.store import Store
from tests.support.commands import printed


def test_each_game_says_how_far_it_came_and_a_damaged_one_is_still_listed():
    store = Store()
    start_game(store, NewGame("duplicates", ("Ann", "Bo", "Cy", "Di"))).close()
    store.add_game("cluesome", "{}")
    damaged, stopped = printed("games").splitlines()
    assert damaged.endswith("Damaged")
    assert stopped.endswith("Ann, Bo, Cy and Di · Not finished · 0 of 6 rounds. Score: 0.")


def test_old_games_are_all_listed_at_once_and_their_scores_follow(monkeypatch):
    monkeypatch.setattr("moderator.cli.commands.games._REPLAYS", 1)
    store = Store()
    for _ in range(4):
        store.add_game("cluesome", '{"players": ["Ann", "Bo", "Cy", "Di", "Ed"]}')
    listings = [printed("games"), printed("games"), printed("games", "--all")]
    assert [each.count("Di and Ed") for each in listings] == [4, 4, 4]
    assert [each.count("Not finished") for each in listings] == [1, 2, 4]


def test_deleting_a_game_takes_its_names_out_of_the_settings(home):
    players = "Ann", "Ben Clark", "Cy", "Di"
    start_game(Store(), NewGame("duplicates", players)).close()
    form = {"names": ", ".join(players), "helped": "Ben", "child_seats": "Cy", "rounds": "4"}
    Settings(last_game=form, say_as={"Di": "Dee"}).save()
    printed("games", "--delete", 1)
    assert not re.search("Ann|Ben|Cy|Di", (home / "settings.json").read_text())
    assert load_settings().last_game["rounds"] == "4"
