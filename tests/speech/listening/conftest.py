from dataclasses import replace

import pytest

from moderator.speech.recognisers.loading import Recognisers
from moderator.speech.recognisers.vosk import Vosk
from moderator.speech.recognisers.whisper.recogniser import Whisper
from tests.support.models import model_path


@pytest.fixture(scope="package")
def both():
    vosk = Vosk(model_path("vosk-small-en"), alone=False)
    return Recognisers("en", vosk, Whisper(model_path("whisper-small")))


@pytest.fixture(scope="package")
def vosk():
    return Recognisers("en", Vosk(model_path("vosk-small-en")))


@pytest.fixture(scope="package")
def whisper(both):
    return replace(both, quick=None)


# Whisper alone also has tests of its own in the quick run: in Mandarin, and a whole game.
@pytest.fixture(params=["both", "vosk", pytest.param("whisper", marks=pytest.mark.lengthy)])
def any_recognisers(request):
    return request.getfixturevalue(request.param)
