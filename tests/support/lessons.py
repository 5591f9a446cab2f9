"""Classes that are started from their form, and played without a browser."""

import html
import re

from moderator.decks.word_lists.kept import keep_upload
from moderator.games.duplicates import moves
from moderator.games.moves import Proposal
from tests.support.forms import Forms

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu"]
WORDS = [
    "apple",
    "bread",
    "chair",
    "door",
    "egg",
    "fork",
    "goat",
    "hat",
    "igloo",
    "jam",
    "kite",
    "lamp",
    "moon",
    "nest",
    "owl",
    "pen",
    "queen",
    "rain",
    "sock",
    "tree",
    "van",
    "wolf",
    "yak",
    "zebra",
]


def register(*groups):
    """Four pupils in each group."""
    rows = (f"{NAMES[4 * at + n]},{group}" for at, group in enumerate(groups) for n in range(4))
    return "\n".join(["name,group", *rows])


def keep_list(name, words):
    """Returns the form's value for it."""
    return "kept:" + keep_upload(name, "\n".join(["target", *words]).encode()).name


def start_class(laptop, pupils, game="duplicates", **fields):
    """Returns its tables, in the list's order."""
    before = set(laptop.app.tables)
    assert (
        Forms(f"{laptop.home}/classroom").post("start", game=game, pupils=pupils, **fields) is None
    )
    return [live for number, live in laptop.app.tables.items() if number not in before]


def preview(url, **fields):
    """The text that the form would show."""
    form = Forms(url)
    form.post("preview", fresh=False, **{"game": "duplicates"} | fields)
    return text_of(" ".join(form.reply.json().values()))


def text_of(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def read(url):
    return text_of(Forms(url).see().text)


def submit(laptop, live, move):
    laptop.do(live.conversation.submit, move)


def write_clues(laptop, live, clues=("one", "two", "three")):
    """Deals the next round, and returns its target."""
    submit(laptop, live, moves.NextRound())
    target, view = laptop.target(live), live.view()
    for seat, clue in zip(view.playing.writers, clues, strict=False):
        submit(laptop, live, moves.WriteClue(view.dealt, seat, clue))
    return target


def guess(laptop, live, text):
    dealt = live.view().dealt
    while live.view().phase != "guessing":
        submit(laptop, live, moves.ShowClues(dealt))
    submit(laptop, live, moves.ProposeGuess(dealt, Proposal(text)))
    submit(laptop, live, moves.ConfirmGuess(dealt))


def finish(laptop, live):
    """Every round is won. Returns the targets."""
    targets = []
    while len(live.view().revealed) < live.view().planned_rounds:
        targets.append(write_clues(laptop, live, [f"zz{n}" for n in range(6)]))
        guess(laptop, live, targets[-1])
    submit(laptop, live, moves.NextRound())
    return targets
