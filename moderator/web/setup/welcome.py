"""The start page's welcome, its practice turn, and quitting."""

from moderator.demo.plot import demo_plot
from moderator.games.refusal import require
from moderator.language import language_codes
from moderator.web.live.links import MICROPHONE
from moderator.web.server.routing import Go, action, page
from moderator.web.server.state import AppState
from moderator.web.server.visit import Gone, Page, Visit
from moderator.web.setup.sound import sound_pulse


def welcome_pulse(app: AppState) -> dict[str, object]:
    sound = app.stations.laptop.sound
    if not sound.speaking:
        app.greeting.levels.append(sound.level)
    return sound_pulse(app)


def skip(visit: Visit) -> Go:
    app = visit.as_host()
    app.settings.welcomed, app.is_welcoming = True, False
    app.save_settings()
    app.changed()
    return Go(visit.home)


def choose_language(visit: Visit) -> Go:
    app, code = visit.as_host(), visit.text("language")
    require(code in language_codes(), "not_now")
    app.settings.language = code
    app.save_settings()
    app.downloads.change_language(code)
    app.changed()
    return Go(f"{visit.home}?welcome")


def begin_practice(visit: Visit) -> Go:
    visit.as_host().practice.begin()
    if visit.text("device") == MICROPHONE:
        choose_microphone(visit)
    return Go(f"{visit.home}/practice")


def practice_page(visit: Visit) -> Page:
    visit.follow_voice()
    app, practice = visit.app, visit.app.practice
    if (live := practice.live) is None or not (practice.is_on or practice.result):
        raise Gone(instead=visit.home)
    language, cues = visit.at(live).language, practice.cues
    plot, view = demo_plot(language), live.conversation.table.view()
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
    practice = visit.as_host().practice
    if practice.live and (cues := practice.cues):
        visit.require_question(practice.live)
        practice.live.conversation.type(cues[-1].text)


def choose_microphone(visit: Visit) -> None:
    app = visit.as_host()
    if live := app.practice.live:
        live.links.set_microphone(visit.text("device"))
        if live.links.microphone:
            app.listen_again()
    app.changed()


def quit_program(visit: Visit) -> None:
    visit.as_host().quit()


_PRACTICE = "/host/{host}/practice"
ROUTES = [
    action("/host/{host}/skip", skip),
    action("/host/{host}/language", choose_language),
    action("/host/{host}/quit", quit_program),
    *page(_PRACTICE, practice_page),
    action(f"{_PRACTICE}/begin", begin_practice),
    action(f"{_PRACTICE}/type", type_cue),
    action(f"{_PRACTICE}/microphone", choose_microphone),
]
