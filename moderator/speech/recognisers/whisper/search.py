"""A beam search over what Whisper hears in one sound, which can also weigh given texts.

All transcripts share one tree, so a step costs one call of the decoder however many there are.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from moderator.speech.audio.sampling import RATE
from moderator.speech.likeness import spoken_form
from moderator.speech.recognisers.interface import Hypothesis, Sound
from moderator.speech.recognisers.whisper.network import Encoded, Floats, Network
from moderator.speech.recognisers.whisper.tokens import Tokens
from moderator.speech.recognisers.whisper.writing import as_sentence, converter, trimmed

# Added to a chance, so that it has a logarithm.
TINY = 1e-30
# No speaker gets through more. It ends the loops that Whisper can fall into.
_TOKENS_A_SECOND = 9


@dataclass(eq=False)
class _Branch:
    token: int
    parent: "_Branch | None"
    # The decoder's rows from the first token of the opening to this one.
    rows: list[int] = field(default_factory=list)
    # The likeliest spelling of each token, and the logarithm of the whole branch's chance.
    spelling: list[int] = field(default_factory=list)
    score: float = 0.0
    # The same, if the transcript ends here.
    ended: float = -math.inf
    # The chance of each token that may come next.
    following: Floats = field(default_factory=lambda: np.zeros(0, np.float32))
    children: dict[int, "_Branch"] = field(default_factory=dict)


class Search:
    def __init__(
        self, network: Network, tokens: Tokens, sound: Sound, encoded: Encoded, past: list[Floats]
    ) -> None:
        self._network, self._tokens, self._encoded, self._past = network, tokens, encoded, past
        self._language = sound.language
        self._most_tokens = 3 + round(_TOKENS_A_SECOND * len(sound.samples) / RATE)
        opening = tokens.opening(sound.language.data("whisper.code"))
        prompt = _Branch(tokens.end, None, list(range(past[0].shape[1])))
        self._waiting = [_Branch(opening[0], prompt)]
        for token in opening[1:]:
            self._waiting.append(_Branch(token, self._waiting[-1]))
        self._root = self._waiting[-1]
        self._newest: list[_Branch] = []
        self._best = -math.inf
        self._ended: list[tuple[float, list[int]]] = []
        # The chance that the sound is no speech at all, or one that Whisper would put in brackets.
        self.no_speech = 0.0

    @property
    def first_chances(self) -> Floats:
        """The chance of each token to begin the transcript."""
        return self._root.following.copy()

    def weigh(self, texts: Iterable[str]) -> list[float]:
        """Add these transcripts to the results, however unlikely, and give their scores."""
        ends = []
        for text in filter(None, texts):
            branch = self._root
            for token in self._tokens.encode(as_sentence(text, self._language)):
                branch = self._child(branch, token)
            ends.append(branch)
        self._advance()
        return [each.ended for each in ends]

    def explore(self, width: int, reach: float) -> None:
        """Follow the `width` best branches while they are within `reach` of the best result."""
        self._advance()
        while self._newest:
            parents = [each for each in self._newest if len(each.spelling) < self._most_tokens]
            self._newest = []
            offers = sorted(self._offers(parents, width, reach), key=lambda offer: -offer[0])
            for score, parent, token in offers[:width]:
                if score > offers[0][0] - reach:
                    self._child(parent, token)
            self._advance()

    def hypotheses(self) -> list[Hypothesis]:
        """Best first. A text may come twice, differently punctuated."""
        script = converter(self._language.data("whisper.script"))
        ended = sorted(self._ended, reverse=True)
        found = ((trimmed(self._tokens.decode(spelling)), score) for score, spelling in ended)
        # The replacement character is what half a character decodes to.
        return [Hypothesis(script(t), score) for t, score in found if t and "\ufffd" not in t]

    def best(self, count: int) -> list[str]:
        texts: dict[str, str] = {}
        for text, _ in self.hypotheses():
            texts.setdefault(spoken_form(text), text)
        return list(texts.values())[:count]

    def best_score(self) -> float:
        return next((each.score for each in self.hypotheses()), -math.inf)

    def _offers(
        self, parents: Sequence[_Branch], width: int, reach: float
    ) -> Iterable[tuple[float, _Branch, int]]:
        for parent in parents:
            least = max(math.exp(min(0, self._best - reach - parent.score)), math.exp(-2 * reach))
            likely = np.flatnonzero(parent.following > least)
            likely = likely[np.argsort(-parent.following[likely])[: 2 * width]]
            for variants in dict.fromkeys(self._tokens.variants(int(token)) for token in likely):
                wordless = parent is self._root or parent.token in self._tokens.stops
                if variants[0] in parent.children or (wordless and variants == self._tokens.stops):
                    continue
                chance, token = _likeliest(parent, variants)
                yield parent.score + chance, parent, token

    def _child(self, parent: _Branch, token: int) -> _Branch:
        key = self._tokens.variants(token)[0]
        if key not in parent.children:
            parent.children[key] = _Branch(token, parent)
            self._waiting.append(parent.children[key])
        return parent.children[key]

    def _advance(self) -> None:
        """One call of the decoder, for all the branches that have been added."""
        branches, self._waiting = self._waiting, []
        if not branches:
            return
        before = self._past[0].shape[1]
        is_first = not self._root.rows
        visible = np.zeros((len(branches), before + len(branches)), bool)
        for index, branch in enumerate(branches):
            branch.rows = [*(branch.parent.rows if branch.parent else []), before + index]
            visible[index, branch.rows] = True
        first = branches.index(self._root) if is_first else 0
        wanted = [*range(first, len(branches)), *([0] if is_first else [])]
        tokens, places = [b.token for b in branches], [len(b.rows) - 1 for b in branches]
        chances, self._past = self._network.decode(
            self._encoded, self._past, tokens, places, visible, wanted
        )
        if is_first:
            in_brackets = chances[0, self._tokens.symbols].sum()
            self.no_speech = float(max(chances[-1, self._tokens.no_speech], in_brackets))
        chances[:, self._tokens.symbols] = 0
        for branch, following in zip(branches[first:], chances, strict=False):
            self._score(branch, following)

    def _score(self, branch: _Branch, following: Floats) -> None:
        branch.following = following[: self._tokens.end]
        self._newest.append(branch)
        if branch is self._root or branch.parent is None:
            return
        chance, token = _likeliest(branch.parent, self._tokens.variants(branch.token))
        branch.score = branch.parent.score + chance
        branch.spelling = [*branch.parent.spelling, token]
        branch.ended = branch.score + math.log(float(following[self._tokens.end]) + TINY)
        self._ended.append((branch.ended, branch.spelling))
        self._best = max(self._best, branch.ended)


def _likeliest(parent: _Branch, variants: tuple[int, ...]) -> tuple[float, int]:
    chances = parent.following[list(variants)]
    return math.log(float(chances.sum()) + TINY), variants[int(chances.argmax())]
