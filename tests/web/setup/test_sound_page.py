from playwright.sync_api import expect

from moderator.settings import load_settings
from moderator.speech.models.store import whispers
from tests.support.models import link_models
from tests.support.screens import look


def test_the_host_chooses_among_the_installed_whispers(screens, laptop, home, monkeypatch):
    reloads = []
    monkeypatch.setattr(
        laptop.app.stations, "use_new_models", lambda: reloads.append(whispers("en"))
    )
    link_models(home, "whisper-small", "whisper-tiny")
    page = screens.open(f"{laptop.home}/sound")
    choice = page.get_by_label("The model that hears guesses")
    expect(choice).to_have_value("whisper-small")
    with page.expect_response("**/sound/whisper"):
        choice.select_option("whisper-tiny")
    look(page, "sound-models")
    assert (load_settings().whisper, reloads[0][0]) == ("whisper-tiny", "whisper-tiny")
    page.reload()
    expect(choice).to_have_value("whisper-tiny")
