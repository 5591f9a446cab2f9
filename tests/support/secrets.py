"""Twin games that differ only in a secret. Until its reveal, the uninformed must get the same.

    @UNSHRUNK
    @given(PLOTS, st.integers())
    def test_...(plot, seed):
        assert_kept(plot, seed, watch)

`watch(setup)` is a context manager that starts a game and gives a `Watch`: its conversation, and a
function that collects what the room and some seats have been given since it was last called.
"""

import difflib
import io
import logging
import random
from collections.abc import Callable
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from pprint import pformat

from hypothesis import Phase, settings
from hypothesis import strategies as st

from moderator.cli.terminal.screen import Screen
from moderator.decks.dealing.pictures import picture_card
from moderator.dialogue.engine.conversation import Conversation
from moderator.dialogue.private.seats import Seats
from moderator.dialogue.understanding.commands import Command
from moderator.games.cluesome import moves as c
from moderator.games.duplicates import moves as d
from moderator.games.duplicates.target import Target
from moderator.games.refusal import Refusal
from moderator.sheets.files import export
from moderator.speech.events import Addressed, Answered, Heard, Transcript
from tests.support.random_play import RUDE, random_move
from tests.support.tables import TARGETS, Party, cluesome_setup, duplicates_setup, scratch_store

# One for each twin.
SECRETS = ("flower", "piano")
COLLISIONS = ("petal", "keys")
# Said in both twins: the secrets themselves, what is close to only one of them, and what isn't.
TALK = (*SECRETS, *COLLISIONS, "flour", "flowers", "pianos", "blossom", "river", "pass")
READINGS = ("repeat", "scores", "why", "help", "highlights", "records")
SURVIVORS = ("green", "loud", "gift", "spring", "wood")


@dataclass(frozen=True)
class Watch:
    conversation: Conversation
    collect: Callable[[list[int]], object]
    # What a player does with a text before the move that hands it in: dictate it, say.
    prepare: Callable[[object], None] = lambda move: None


@dataclass(frozen=True)
class HiddenCard:
    """One typed card of Cluesome differs. It goes to the first cluer or to the second."""

    base: object
    holder: int

    def setup(self, twin):
        return self.base

    @property
    def author(self):
        return (self.holder - 1) % len(self.base.players)

    def moves(self, view, rng, twin):
        if view.phase == "cards" and self.author not in view.have_written:
            rest = ("river",) * (view.setup.hand_size - 1)
            return [c.WriteCards(self.author, (SECRETS[twin], *rest))]
        if view.phase == "choosing" and view.cluer == self.holder and rng.random() < 0.7:
            return [c.ChooseCard(self.author)]
        move = random_move(view, rng)
        if isinstance(move, c.WriteCards):
            cards = ("river",) * len(move.texts)
            return [] if move.seat == self.author else [replace(move, texts=cards)]
        return [move]

    def informed(self, state):
        hands = enumerate(state.hands)
        return {self.author, *(seat for seat, hand in hands if {h.text for h in hand} & {*SECRETS})}

    def revealed(self, before, state):
        is_out = state.phase == "checking" or (state.cards and state.card.ending == "given_up")
        return before.secret in SECRETS and is_out


@dataclass(frozen=True)
class LockedGuess:
    """What one guesser has locked in differs, until nobody can type or call one any more."""

    base: object
    seat: int
    # Whether it is locked only after pens down.
    late: bool

    def setup(self, twin):
        return self.base

    def moves(self, view, rng, twin):
        in_time = view.takes_locks and self.late == (view.phase == "calling")
        if in_time and self.seat not in view.have_locked:
            return [c.LockGuess(*view.at, self.seat, SECRETS[twin]), random_move(view, rng)]
        return [random_move(view, rng)]

    def informed(self, state):
        return {self.seat}

    def revealed(self, before, state):
        guesses = (
            [guess for clue in state.card.clues for guess in clue.guesses] if state.cards else []
        )
        is_open = any(g.locked and g.seat == self.seat and g.text in SECRETS for g in guesses)
        assert not (is_open and state.phase in ("writing", "calling") and state.clue.uncalled)
        return is_open


@dataclass(frozen=True)
class HiddenTarget:
    """After `shared` targets, the next differ, and so do the removed clues: whose, what and why."""

    base: object
    shared: int

    def setup(self, twin):
        equivalents = [("blossom",), ()][twin]
        hidden = [
            Target(SECRETS[twin], equivalents, COLLISIONS[twin], each.number)
            for each in TARGETS[self.shared :]
        ]
        same = [replace(each, word=f"{each.word}s") for each in TARGETS[: self.shared]]
        return replace(self.base, targets=(*same, *hidden))

    def moves(self, view, rng, twin):
        move = random_move(view, rng)
        if view.dealt <= self.shared:
            return [move]
        if isinstance(move, d.NoteEquivalent):
            return [replace(move, text=COLLISIONS[twin])]
        if isinstance(move, d.HideClue):
            return [replace(move, text=rng.choice(TALK + SURVIVORS))]
        if not isinstance(move, d.WriteClue) or view.playing is None:
            return [move]
        stays, invalid = rng.choice(SURVIVORS), [f"{SECRETS[twin]}pot", "two words"][twin]
        choices = [[stays], [invalid], [COLLISIONS[twin]] * 2, [[COLLISIONS[0], ""][twin]] * 2]
        # A rude clue that survives is held in both twins. One that is removed must not show.
        choices += [[RUDE[0]], [[RUDE[1], COLLISIONS[1]][twin]] * 2]
        if not view.options.table_strikes:
            choices.append([[stays, invalid], [invalid, stays]][twin])
        writers = view.playing.awaited
        texts = rng.choice([each for each in choices if len(each) <= max(len(writers), 1)])
        return [d.WriteClue(view.dealt, *slip) for slip in zip(writers, texts, strict=False)]

    def informed(self, state):
        return set(state.round.writers) if state.dealt > self.shared and state.rounds else set()

    def revealed(self, before, state):
        is_out = state.phase == "review" or state.uncounted != before.uncounted
        return before.dealt > self.shared and is_out


_LANGUAGES = st.sampled_from(["en", "zh-Hans"])
_CLUESOME = st.builds(
    cluesome_setup,
    st.integers(5, 7),
    language=_LANGUAGES,
    screens=st.just(True),
    read_back=st.booleans(),
    helped=st.sampled_from([(), (1,)]),
)
_DUPLICATES = st.builds(
    duplicates_setup,
    st.integers(4, 7),
    language=_LANGUAGES,
    equivalents=st.booleans(),
    table_strikes=st.booleans(),
    host_screens=st.booleans(),
    helped=st.sampled_from([(), (0,), (1,)]),
    children=st.sampled_from([(), (0, 1)]),
    printed_set=st.sampled_from([None, "A2C3"]),
)
CARDS = st.builds(HiddenCard, _CLUESOME, st.integers(0, 1))
GUESSES = st.builds(LockedGuess, _CLUESOME, st.integers(1, 3), st.booleans())
TARGETS_AND_CLUES = st.builds(HiddenTarget, _DUPLICATES, st.integers(0, 1))
PLOTS = CARDS | GUESSES | TARGETS_AND_CLUES
# A smaller seed is no simpler a game, and looking for one takes minutes.
UNSHRUNK = settings(phases=[Phase.generate], max_examples=30)


@contextmanager
def watch_the_room(setup):
    """Speech, captions, what the recognisers are told, the helper, exports, the terminal, logs."""
    with scratch_store() as store:
        party = Party(setup, store, lively=True)
        conversation, table = party.conversation, party.table
        conversation.subscribe(lambda update: [Screen().caption(x.text) for x in update.lines])

        cues = []
        conversation.subscribe(lambda update: cues.append(update.cue))

        def collect(seats):
            step, lines = conversation.step, party.lines[:]
            party.lines.clear()
            return {
                "lines": lines,
                "cues": cues[:],
                "step": (step.key, step.values, step.recap, step.options, step.upcoming),
                "offered": conversation.offered,
                "recognisers": conversation.request,
                "views": [table.view(audience) for audience in (None, *seats)],
                "helper": [_private_side(conversation, seat) for seat in seats],
                "export": export(table),
                "printed": printed.getvalue(),
            }

        with _printed() as printed:
            yield Watch(conversation, collect)
        table.close()


def _private_side(conversation, seat):
    table = conversation.table
    own = Seats.of(table.game.name)(
        table.game.name, table.view(seat), conversation.step, conversation.language, (), ()
    )
    forms = [(form.name, form.at, form.fields, form.button) for form in own.forms(seat)]
    cards = [picture_card(word, conversation.language.code) for word in own.secret()]
    return own.role(seat), own.items(), own.secret(), cards, forms, list(own.presses(seat))


def assert_kept(plot, seed, watch=watch_the_room, turns=80):
    """Returns how many moments were compared."""
    one, other = (_evening(plot, twin, seed, watch, turns) for twin in (0, 1))
    for moment, (first, second) in enumerate(zip(one, other, strict=False)):
        if first != second:
            lines = difflib.unified_diff(*(pformat(x).splitlines() for x in (first, second)), n=1)
            raise AssertionError("\n".join([f"the twins differ at moment {moment}", *lines]))
    return min(len(one), len(other))


def _evening(plot, twin, seed, watch, turns):
    """All that the uninformed were given, moment by moment, up to the reveal."""
    rng, informed, moments = random.Random(seed), set(), []
    with watch(plot.setup(twin)) as watched:
        conversation, table = watched.conversation, watched.conversation.table
        for _ in range(turns):
            # Whatever happens next is chosen from the room's view alone.
            for action in plot.moves(table.view(), rng, twin) if rng.random() < 0.6 else [None]:
                before = table._state
                watched.prepare(action)
                refusal = _send(conversation, action) if action else _talk(conversation, rng)
                if plot.revealed(before, table._state):
                    return moments
                informed |= plot.informed(table._state)
                seats = [seat for seat in table.view().seating.present if seat not in informed]
                moments.append((refusal, watched.collect(seats)))
    return moments


def _send(conversation, move):
    try:
        conversation.submit(move)
    except Refusal as refusal:
        return refusal.told_in(conversation.language)
    return None


def _talk(conversation, rng):
    request, book = conversation.request, conversation.book
    words = Transcript(rng.choice(TALK), tuple(rng.sample(TALK, 2)))
    wanted = rng.choice([*conversation.offered, "undo", "undo", *READINGS])
    luck = rng.random()
    if luck < 0.25 and request.expects != "nothing":
        conversation.hear(Answered(request.ticket))
        conversation.hear(Heard(request.ticket, words))
    elif luck < 0.35:
        conversation.type(words.text)
    elif luck < 0.45:
        said = f"{rng.choice(request.openers)} {words.text}"
        conversation.hear(Addressed(request.ticket, Transcript(said)))
    elif luck < 0.5:
        for _ in range(5):
            conversation.tick(4, listening=True)
    else:
        seat, number = rng.choice(conversation.table.view().seating.present), rng.randrange(3)
        phrase = book.wording(Command(wanted, seat, number))
        said = phrase if luck < 0.8 else rng.choice(request.phrases)
        conversation.hear(Addressed(request.ticket, Transcript(said)))


@contextmanager
def _printed():
    """Standard output, standard error and every log, in one stream."""
    stream, root = io.StringIO(), logging.getLogger()
    handler, level = logging.StreamHandler(stream), root.level
    # It logs memory addresses whenever the collector finds an earlier test's lock.
    handler.addFilter(lambda record: record.name != "filelock")
    root.addHandler(handler)
    root.setLevel(logging.DEBUG)
    try:
        with redirect_stdout(stream), redirect_stderr(stream):
            yield stream
    finally:
        root.removeHandler(handler)
        root.setLevel(level)
