"""The sound check: devices, the level meter, the voice's speed, and the speech models."""

from moderator.settings import FASTEST, SLOWEST
from moderator.speech.audio import devices
from moderator.speech.models import catalogue, store
from moderator.web.live.live_table import LiveTable
from moderator.web.server.page import Page
from moderator.web.server.routing import HOST, page
from moderator.web.server.state import AppState
from moderator.web.server.visit import Visit

LONGEST_DEVICE_NAME = 300


def sound_pulse(app: AppState, live: LiveTable | None = None) -> dict[str, object]:
    """What the moderator's ears and voice are doing, for one table or for the sound check."""
    ours = app.stations.serving(live) if live else app.stations.laptop
    station = ours or app.stations.laptop
    sound, table = station.sound, live.sound if live else None
    device = table.device if table else None
    states = {
        "paused": live is not None and live.conversation.paused,
        "elsewhere": not ours,
        "speaking": sound.speaking and sound.can_speak,
        "loading": sound.loading,
        "deaf": not sound.can_hear,
        "muted": station.muted,
        "listening": True,
    }
    state = next(name for name, holds in states.items() if holds)
    language = live.language if live else app.language
    key = f"pages.sound.states.{state}"
    if state == "listening" and table and table.is_private:
        state, key = "muted", "microphone.states.private"
    elif state == "listening" and device:
        key = f"microphone.states.{'tablet' if device.speaker else 'phone'}"
    return {
        "sound": [state, language.say(key)],
        "level": round((device.source if device else sound).level * 25) / 25 if ours else 0,
        "partial": live.conversation.captions.mask(live.conversation.listening.partial)
        if live
        else "",
    }


def download_news(app: AppState) -> str:
    return app.downloads.outcome.told_in(app.language) if app.downloads.outcome else ""


def sound_page(visit: Visit) -> Page:
    app, code, installed = visit.app, visit.language.code, store.installed()
    offers = (each for each in catalogue.offers() if each.engine == "whisper")
    shown = visit.host_page(
        "setup/sound",
        visit.language.say("pages.sound.title"),
        devices={"microphone": devices.microphones(), "speaker": devices.speakers()},
        speeds=(SLOWEST, FASTEST),
        installed=installed,
        damaged=store.damaged(),
        lacking=app.downloads.missing(code),
        others=[each for each in offers if all(each.name != model.name for model in installed)],
        whispers=store.whispers(code),
        recommended=store.RECOMMENDED_WHISPER,
        folder=store.models_folder(),
    )
    shown.pulse, shown.news = lambda: sound_pulse(app), download_news(app)
    return shown


def choose(visit: Visit) -> None:
    app = visit.app
    settings = app.settings
    settings.microphone = visit.text("microphone")[:LONGEST_DEVICE_NAME]
    settings.speaker = visit.text("speaker")[:LONGEST_DEVICE_NAME]
    if speed := visit.number("speed"):
        settings.speed = min(FASTEST, max(SLOWEST, speed / 100))
    for tick in ("family", "lively", "push_to_talk", "captions_only"):
        setattr(settings, tick, bool(visit.text(tick)))
    app.stations.talk(False)
    app.stations.laptop.sound.reload()
    app.save_settings()


def try_voice(visit: Visit) -> None:
    sound = visit.app.stations.laptop.sound
    sound.hush()
    sound.say(visit.language.say("pages.sound.sample"), visit.language.code)


def talk(visit: Visit) -> None:
    """Push-to-talk: the button is down, or up again."""
    visit.app.stations.talk(bool(visit.text("down")))


def switch(visit: Visit) -> None:
    app = visit.app
    if visit.text("switch") == "voice":
        app.settings.captions_only = not app.settings.captions_only
        app.stations.laptop.sound.hush()
    else:
        app.settings.push_to_talk = not app.settings.push_to_talk
        app.stations.talk(False)
    app.save_settings()


ROUTES = page(HOST + "/sound", sound_page, choose, try_voice, talk, switch)
