"""Random games keep the scoring rules, replay to the same state, and export to the same score."""

import json
import random
from contextlib import suppress

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from moderator.dialogue.engine.telling import undone
from moderator.dialogue.setup.starting import script_for
from moderator.games.cluesome.scoring import totals
from moderator.games.refusal import Refusal
from moderator.sheets.cluesome import sheet as cluesome
from moderator.sheets.duplicates.sheet import DuplicatesSheet
from moderator.sheets.files import export
from moderator.table.table import Table
from tests.support.random_play import random_move
from tests.support.tables import cluesome_setup, duplicates_setup, game_of, scratch_store

LANGUAGES = st.sampled_from(["en", "zh-Hans"])
CLUESOME = st.builds(
    cluesome_setup,
    st.integers(5, 10),
    read_back=st.booleans(),
    half_succeeds=st.booleans(),
    language=LANGUAGES,
)
DUPLICATES = st.builds(
    duplicates_setup,
    st.integers(4, 7),
    language=LANGUAGES,
    equivalents=st.booleans(),
    table_strikes=st.booleans(),
    host_screens=st.booleans(),
    printed_set=st.sampled_from([None, "ABCD"]),
)


def played(store, setup, seed, moves=250):
    """Yields the table after each move that was not refused.

    Every move, refusal and undo must have its words, and the saved game must replay to the same.
    """
    table, rng = Table.new(store, game_of(setup), setup), random.Random(seed)
    script = script_for(table)
    for _ in range(moves):
        before = table.view()
        try:
            if rng.random() < 0.05:
                assert undone(table.undo(), before, script).text
            else:
                table.submit(move := random_move(before, rng))
                script.news(move, before, table.view())
        except Refusal as refusal:
            assert refusal.told_in(script.language)
            assert table.view() == before
            continue
        step = script.step(table.view(), frozenset())
        assert script.language.say(f"{step.key}.title", **step.values)
        yield table
    table.close()
    replayed = Table(store, store.game())
    for audience in (None, *range(len(table.view().seating.names))):
        assert replayed.view(audience) == table.view(audience)


def counted_on_paper(view):
    points = [0] * len(view.seating.names)
    for card in view.cards:
        points[card.cluer] -= len(card.clues)
        if card.ending == "scored":
            texts = {guess.seat: guess.text or "" for guess in card.clues[-1].guesses}
            right = [seat for seat, text in texts.items() if text.lower() == card.answer.lower()]
            assert right
            assert not {card.cluer, card.author} & set(texts)
            for seat in right:
                points[seat] += 1
            points[card.cluer] += 3 * (len(right) == 1)
    return tuple(points)


@given(CLUESOME, st.integers())
def test_cluesome_scores_by_the_rules_and_so_does_its_sheet(setup, seed):
    with scratch_store() as store:
        for count, table in enumerate(played(store, setup, seed)):
            view = table.view()
            assert view.scores == counted_on_paper(view)
            if count % 7 == 0:
                sheet = msgspec.json.decode(export(table), type=cluesome.Sheet)
                assert totals(cluesome.cards_in(sheet), len(sheet.players)) == view.scores


@given(DUPLICATES, st.integers())
def test_a_duplicates_sheet_scores_and_cancels_as_its_game_did(setup, seed):
    with scratch_store() as store:
        *_, table = played(store, setup, seed)
        view, result = table.view(), DuplicatesSheet().score(json.loads(export(table)))
    assert result["score"] == view.score
    for entry, each in zip(result["rounds"], view.revealed, strict=True):
        shown = [slip for slip in each.slips(0) if not slip.removed]
        assert entry["shown"] == [view.seating.names[slip.writer] for slip in shown]
        assert len({slip.text.lower() for slip in shown}) == len(shown)


@given(CLUESOME, st.integers())
def test_undo_never_takes_back_a_revealed_answer(setup, seed):
    with scratch_store() as store:
        *_, table = played(store, setup, seed, moves=80)
        revealed = [n for n, card in enumerate(table.view().cards) if card.answer]
        with suppress(Refusal):
            while True:
                table.undo()
        view = table.view()
    assert all(view.cards[n].answer or view.proposed for n in revealed)
