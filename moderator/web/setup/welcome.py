"""The start page's welcome, its practice turn, and quitting."""

from moderator.demo.plot import demo_plot
from moderator.games.refusal import require
from moderator.language import language_codes
from moderator.web.microphones.table_microphone import microphone
from moderator.web.server.page import Page
from moderator.web.server.routing import HOST, Go, action, actions, page
from moderator.web.server.state import AppState
from moderator.web.server.visit import Gone, Visit
from moderator.web.setup.sound import sound_pulse


def welcome_pulse(app: AppState) -> dict[str, object]:
    sound = app.stations.laptop.sound
    if not sound.speaking:
        app.greeting.levels.append(sound.level)
    return sound_pulse(app)


def skip(visit: Visit) -> Go:
    app = visit.app
    app.settings.welcomed, app.is_welcoming = True, False
    app.save_settings()
    return Go(visit.home)


def choose_language(visit: Visit) -> Go:
    app, code = visit.app, visit.text("language")
    require(code in language_codes(), "not_now")
    app.settings.language = code
    app.save_settings()
    app.downloads.change_language(code)
    return Go(f"{visit.home}?welcome")


def practise(visit: Visit) -> Go:
    visit.app.practice.begin()
    if visit.text("device"):
        microphone(visit)
    return Go(f"{visit.home}/practice")


def practice_page(visit: Visit) -> Page:
    visit.follow_voice()
    app, practice, live = visit.app, visit.app.practice, visit.table()
    if not (practice.is_on or practice.result):
        raise Gone(instead=visit.home)
    language, cues = live.language, practice.cues
    plot, view = demo_plot(language), live.view()
    shown = visit.host_page(
        "setup/practice",
        language.say("welcome.practice.title"),
        table=live,
        plot=plot,
        cues=cues,
        view=view,
        guesses=view.clue if view.cards and view.card.clues else None,
    )
    shown.pulse = lambda: sound_pulse(app, live if practice.is_on else None)
    said = [practice.result] if practice.result else [line.text for line in live.latest]
    lines = (
        language.say("welcome.practice.cue", name=plot.players[cue.seat], text=cue.text)
        for cue in cues
    )
    shown.news = language.paragraph(*([] if app.is_voiced else said), *lines)
    return shown


def type_cue(visit: Visit) -> None:
    if cues := visit.app.practice.cues:
        visit.table_at_this_question().conversation.type(cues[-1].text)


ROUTES = [
    *actions(HOST, skip, practise),
    action(HOST + "/language", choose_language),
    action(HOST + "/quit", lambda visit: visit.app.quit()),
    *page(HOST + "/practice", practice_page, type_cue),
]
