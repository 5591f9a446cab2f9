"""Transcripts from lists of texts, and one transcript from two takes."""

from collections.abc import Sequence
from dataclasses import replace

from moderator.speech.events import Transcript
from moderator.speech.likeness import spoken_form

_SHOWN, _OTHERS = 5, 15


def combine(first: Transcript, second: Transcript) -> Transcript:
    """One transcript from two takes of the same words. What both offer rises to the top."""
    votes: dict[str, float] = {}
    texts: dict[str, str] = {}
    for take in (second, first):
        offered = [take.text, *take.alternatives, *take.others] if take.text else []
        for place, text in enumerate(offered):
            key = spoken_form(text)
            texts.setdefault(key, text)
            votes[key] = votes.get(key, 0) + (2 if take.sure else 1) / (place + 2)
    if not votes:
        return second
    order = sorted(votes, key=lambda key: -votes[key])
    agreed = spoken_form(first.text) == spoken_form(second.text)
    sure = agreed or any(t.sure and spoken_form(t.text) == order[0] for t in (first, second))
    return replace(
        from_texts([texts[key] for key in order], sure), sound=second.sound or first.sound
    )


def from_texts(texts: Sequence[str], sure: bool) -> Transcript:
    return Transcript(texts[0], tuple(texts[1:_SHOWN]), tuple(texts[_SHOWN:][:_OTHERS]), sure)
