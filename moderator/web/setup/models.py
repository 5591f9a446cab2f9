"""What the pages can do with speech models: download, pause, add, choose and remove."""

import os
import re
from pathlib import Path

import platformdirs
import psutil

from moderator.problem import Problem
from moderator.speech.models import catalogue, install
from moderator.speech.models.store import whispers
from moderator.web.server.page import Page
from moderator.web.server.routing import HOST, Go, action, actions, page
from moderator.web.server.visit import Visit

MOST_ENTRIES = 300
# A mirror's, or nothing for the usual source.
_ADDRESS = re.compile(r"(https?://\w[\w.:@-]{0,99}(/\S{0,199})?)?", re.IGNORECASE)
# Where Linux and macOS put memory sticks. Windows' drives have letters.
_STICKS = ("/media/", "/run/media/", "/mnt/", "/Volumes/")


def download(visit: Visit) -> None:
    app = visit.app
    if "mirror" in visit.form:
        if not _ADDRESS.fullmatch(mirror := visit.text("mirror").strip()):
            raise Problem("models.page.not_an_address")
        app.settings.mirror = mirror
        app.save_settings()
    if name := visit.text("name"):
        app.downloads.get(catalogue.offer(name))
    else:
        code = visit.text("language") or app.settings.language
        app.downloads.fetch(code, retry=True)


def pause(visit: Visit) -> None:
    visit.app.downloads.pause()


def whisper(visit: Visit) -> None:
    app, name = visit.app, visit.text("whisper")
    if name in whispers(app.settings.language):
        app.settings.whisper = name
        app.save_settings()
        app.stations.use_new_models()


def remove(visit: Visit) -> None:
    app, name = visit.app, visit.text("name")
    install.remove(name)
    app.downloads.outcome = Problem("models.removed", name=name)
    app.stations.notices.pop("hearing.does_not_load", None)
    app.stations.use_new_models()


def folder_page(visit: Visit) -> Page:
    """A browser's own file chooser would upload a gigabyte to the computer that it is on."""
    drives = (each.mountpoint for each in psutil.disk_partitions())
    usual = (platformdirs.user_downloads_path(), platformdirs.user_desktop_path(), Path.home())
    places = [each for each in usual if each.is_dir()]
    places += [Path(each) for each in drives if each.startswith(_STICKS) or each[1:2] == ":"]
    folder = Path(visit.query.get("in") or next(iter(places), "/"))
    try:
        entries, problem = _entries(folder), ""
    except (OSError, ValueError):
        entries, problem = [], visit.language.say("models.page.unreadable", file=folder)
    return visit.host_page(
        "setup/model_folder",
        visit.language.say("models.page.add"),
        places=places,
        folder=folder,
        entries=entries[:MOST_ENTRIES],
        more=len(entries[MOST_ENTRIES:]),
        problem=problem,
    )


def _entries(folder: Path) -> list[tuple[Path, bool]]:
    """What might be a model, by name, and whether each is a folder."""
    # Unlike Path.is_dir, this is not stopped by an entry that belongs to another user.
    with os.scandir(folder) as entries:
        found = [(Path(each), each.is_dir()) for each in entries if each.name.isprintable()]
    return [
        (path, is_folder)
        for path, is_folder in sorted(found, key=lambda entry: entry[0].name.lower())
        if path.name[0] != "." and (is_folder or path.suffix.lower() in (".zip", ".onnx"))
    ]


def add(visit: Visit) -> Go:
    # Windows' "Copy as path" puts quotation marks round it.
    app, source = visit.app, Path(visit.text("source").strip().strip('"'))
    if not (source.is_absolute() and os.path.lexists(source)):
        raise Problem("models.not_found", file=visit.text("source"))
    app.downloads.add(source)
    return Go(f"{visit.home}/sound#models")


ROUTES = [
    *page(HOST + "/sound/folder", folder_page),
    action(HOST + "/sound/models", download),
    *actions(HOST + "/sound", whisper, pause, remove, add),
]
