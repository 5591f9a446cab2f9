"""The fast runtime beside faster-whisper's, which does the whole sum in floating point."""

import ctranslate2
import numpy as np
import pytest
from faster_whisper.feature_extractor import FeatureExtractor

from moderator.language import language_named
from moderator.speech.audio.sampling import RATE
from moderator.speech.recognisers.known_phrase import known_phrase
from moderator.speech.recognisers.whisper.network import LEAD_SAMPLES, Network
from moderator.speech.recognisers.whisper.spectrogram import spectrogram
from moderator.speech.recognisers.whisper.tokens import Tokens
from tests.support.models import model_path
from tests.support.rooms import hiss

_, SOUND = known_phrase(language_named("en"))
# Wrong in places, so that large and small chances are both compared.
TEXTS = (" The kitchen is warm today.", " The chicken was worn to death.")


@pytest.fixture(scope="module")
def tiny():
    folder = model_path("whisper-tiny")
    return Network(folder / "model.bin", threads=1, silence_stride=1), Tokens(folder)


def reference_scores(samples, tokens):
    model = ctranslate2.models.Whisper(str(model_path("whisper-tiny")), compute_type="float32")
    features = spectrogram(np.pad(samples, (LEAD_SAMPLES, 0)), 3000, 80)[None]
    sound = model.encode(ctranslate2.StorageView.from_array(features))
    aligned = (
        model.align(sound, tokens.opening("en")[:-1], [tokens.encode(t)], 3000) for t in TEXTS
    )
    return np.log(np.concatenate([each[0].text_token_probs for each in aligned]))


def our_scores(samples, network, tokens):
    """Both texts in one call, as two branches from the same opening."""
    opening, first, second = tokens.opening("en"), *map(tokens.encode, TEXTS)
    fork, turn = len(opening), len(opening) + len(first)
    rows = [*opening, *first, *second]
    visible = np.tri(len(rows), dtype=bool)
    visible[turn:, fork:turn] = False
    before = [*range(fork - 1, turn - 1), fork - 1, *range(turn, len(rows) - 1)]
    sound, places = network.encode(samples), visible.sum(axis=1) - 1
    chances, _ = network.decode(sound, network.read_prompt([]), rows, places, visible, before)
    # The reference leaves the special tokens out of its sum.
    words = chances[:, : tokens.end]
    return np.log(words[range(len(before)), rows[fork:]] / words.sum(axis=1))


@pytest.mark.parametrize("bands", [80, 128])
def test_the_spectrogram_is_the_references_but_for_its_gain(bands):
    samples = np.pad(SOUND + hiss(len(SOUND), -50), RATE // 10)
    theirs = FeatureExtractor(feature_size=bands)(samples, padding=0)
    ours = spectrogram(samples, theirs.shape[1], bands)
    assert np.abs((ours - ours.max()) - (theirs - theirs.max())).max() < 1e-3


@pytest.mark.parametrize(("seconds", "most_nats"), [(30, 0.15), (0, 0.35)], ids=["whole", "short"])
@pytest.mark.lengthy
def test_each_token_scores_as_in_the_reference(tiny, seconds, most_nats):
    """A whole window tests the layers alone, and a short sound also the silence that is kept."""
    samples = np.pad(SOUND, (0, max(0, seconds * RATE - len(SOUND))))
    theirs, ours = reference_scores(samples, tiny[1]), our_scores(samples, *tiny)
    assert theirs.min() < -5
    assert np.abs(ours - theirs).mean() < most_nats
