"""Until a reveal, nothing that an uninformed audience gets depends on the secret."""

import gc
import logging
import os
import re
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moderator.games.cluesome import moves as c
from moderator.games.cluesome.rules import CLUESOME
from moderator.games.duplicates import moves as d
from moderator.games.duplicates.rules import DUPLICATES
from moderator.games.refusal import require
from tests.support import secrets
from tests.support.commands import printed
from tests.support.secrets import HiddenCard, HiddenTarget, assert_kept
from tests.support.tables import GUS, Party, cluesome_setup, duplicates_setup, read_back_setup
from tests.support.terminal import NO_DEVICES

NOTICE = re.compile("sound|model|microphone|speaker|voice", re.IGNORECASE)


@secrets.UNSHRUNK
@given(secrets.CARDS, st.integers())
def test_a_typed_card_is_kept_secret(plot, seed):
    assert assert_kept(plot, seed)


@secrets.UNSHRUNK
@given(secrets.GUESSES, st.integers())
def test_a_locked_guess_is_kept_secret(plot, seed):
    assert assert_kept(plot, seed)


@secrets.UNSHRUNK
@given(secrets.TARGETS_AND_CLUES, st.integers())
def test_the_target_and_the_removed_clues_are_kept_secret(plot, seed):
    assert assert_kept(plot, seed)


def in_the_terminal(setup, moves, lines):
    """All that the real commands print, with the secret in a game that is then resumed."""
    party = Party(setup)
    for move in moves:
        party.submit(move)
    party.table.close()
    resumed = subprocess.run(
        [sys.executable, "-m", "moderator", "resume"],
        input="\n".join([*lines, "repeat", "help", "why", "scores", "undo", "undo"]),
        env=os.environ | NO_DEVICES,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    sheet = printed("export")
    party.store.close()
    # The export's own connection, too: Windows cannot delete an open file.
    gc.collect()
    party.store.file.unlink()
    # Notices about the missing sound come whenever the devices have been tried.
    said = resumed.stdout.splitlines()
    return [line for line in said if not NOTICE.search(line)], resumed.stderr, sheet


def test_the_terminal_prints_the_same_for_either_card():
    def twin(secret):
        moves = [c.WriteCards(GUS, (secret,)), c.PassCards(), c.BeginTurns(), c.ChooseCard(GUS)]
        lines = ["next", "next", "flower", "flour", "pianos", "pass", "rose", "fix Bo petal"]
        return in_the_terminal(read_back_setup(cards=1), moves, [*lines, "confirm"])

    first, second = map(twin, secrets.SECRETS)
    assert first == second and "Who got it, Ann?" in "".join(first[0])


def test_the_terminal_prints_the_same_for_either_target():
    def twin(number, *clues):
        setup = HiddenTarget(duplicates_setup(), shared=0).setup(number)
        moves = [d.NextRound(), *(d.WriteClue(1, *slip) for slip in enumerate(clues, 1))]
        return in_the_terminal(setup, moves, ["Bo", "next", "spell", "flour", "fix flower"])

    first = twin(0, "petal", "petal", "gift", "spring")
    assert first == twin(1, "spring", "gift", "", "pianos") and "gift" in "".join(first[0])


def refusing_close_guesses(state, move):
    said = getattr(getattr(move, "proposal", None), "text", None) or ""
    require(not state.secret or said[:3] != state.secret[:3] or said == state.secret, "not_now")
    return CLUESOME.apply(state, move)


def logging_the_card(state, move):
    logging.debug("The card is %s", state.secret)
    return CLUESOME.apply(state, move)


def showing_clues_in_seat_order(state, audience):
    view = DUPLICATES.view(state, audience)
    if not view.playing or not view.playing.survivors:
        return view
    slips = tuple("" if slip.removed else slip.text for slip in state.round.slips(0))
    return replace(view, playing=replace(view.playing, survivors=slips))


@pytest.mark.parametrize(
    "leaky",
    [
        replace(CLUESOME, apply=refusing_close_guesses),
        replace(CLUESOME, apply=logging_the_card),
        replace(DUPLICATES, view=showing_clues_in_seat_order),
    ],
    ids=["refusal", "log", "view"],
)
def test_a_planted_leak_is_caught(leaky, monkeypatch):
    plots = {
        "cluesome": HiddenCard(cluesome_setup(screens=True), holder=0),
        "duplicates": HiddenTarget(duplicates_setup(), shared=0),
    }
    monkeypatch.setattr("moderator.table.table.game_named", lambda _: leaky)
    with pytest.raises(AssertionError, match="the twins differ"):
        for seed in range(40):
            assert_kept(plots[leaky.name], seed)
