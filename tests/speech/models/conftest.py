import pytest

from moderator.speech.models import download
from tests.support.model_site import ModelSite, zipped_vosk
from tests.support.models import model_path


@pytest.fixture
def server(monkeypatch):
    model_path("vosk-small-en")
    with ModelSite() as server:
        monkeypatch.setenv("HF_ENDPOINT", server.address)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(download, "PAUSES_SECONDS", (0, 0))
        yield server


@pytest.fixture(scope="session")
def vosk_zip(tmp_path_factory):
    return zipped_vosk(tmp_path_factory.mktemp("zip") / "holiday.zip")
