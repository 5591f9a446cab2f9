import pytest

from tests.support.sound_card import VirtualSoundCard


@pytest.fixture
def card(monkeypatch):
    with VirtualSoundCard() as card:
        card.use(monkeypatch)
        yield card
