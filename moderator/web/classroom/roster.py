"""The class that a form names, with the teacher's corrections, and keeping it for next week."""

import asyncio
from collections import Counter
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from starlette.datastructures import FormData

from moderator.decks.classes.class_list import (
    CLASSES,
    ClassList,
    KeptClass,
    Pupil,
    read_class_list,
    read_players,
    told_apart,
)
from moderator.games.text import tidy
from moderator.kept import digest
from moderator.problem import Problem
from moderator.web.server.routing import Go
from moderator.web.server.visit import Submission, Visit
from moderator.web.setup.last_form import class_draft, remember_class, set_class_draft
from moderator.web.setup.new_game import Choices

# The fields that come with the names, so that a form which has just opened lacks them.
_CORRECTIONS = ("corrects", "pupil", "group", "class", "away", "removed", "added", "class_name")


@dataclass(frozen=True)
class Entry:
    # The name as it was read, by which the form knows the pupil however she retypes it.
    key: str
    pupil: Pupil
    is_away: bool
    is_removed: bool


@dataclass(frozen=True)
class Roster:
    read: ClassList
    entries: list[Entry]
    # What she calls the class, if anything, and whether it is one that she has kept.
    name: str
    is_kept: bool
    added: str

    @classmethod
    async def of(cls, visit: Visit) -> "Roster | None":
        """From a kept class or a file, or else as it was pasted. None until she names any."""
        if "corrects" not in visit.form:
            earlier = (each for each in class_draft(visit.app) if _is_correction(each[0]))
            visit.form = FormData([*earlier, *visit.form.multi_items()])
        set_class_draft(visit.app, visit.form.multi_items())
        if (read := await _read(visit)) is None:
            set_class_draft(visit.app, _without_corrections(visit))
            return None
        kept, pupils, away = visit.text("kept_class"), read.pupils, visit.texts("away")
        names, groups, removed = (
            visit.fields("pupil"),
            visit.fields("group"),
            visit.texts("removed"),
        )
        if visit.text("corrects") == digest(read.name):
            pupils = _with_added(read, visit.text("added"))
        else:
            # When she turns to another list, the form still holds her corrections to the last.
            names, groups, removed, away = {}, {}, [], []
        entries = []
        for each in pupils:
            name, group = tidy(names.get(each.name, "")), tidy(groups.get(each.name, each.group))
            pupil = replace(each, name=name or each.name, group=group)
            entries.append(Entry(each.name, pupil, each.name in away, each.name in removed))
        name = read.name if kept else tidy(visit.text("class_name"))
        return cls(read, entries, name, bool(kept), visit.text("added"))

    @property
    def id(self) -> str:
        return digest(self.read.name)

    @property
    def on_register(self) -> ClassList:
        return told_apart(self.read, (each.pupil for each in self.entries if not each.is_removed))

    @property
    def present(self) -> ClassList:
        here = (each for each in self.entries if not (each.is_removed or each.is_away))
        return told_apart(self.read, (each.pupil for each in here))

    def keep_if_named(self, visit: Submission) -> None:
        """She who names a new class means to keep it, whichever button she then presses."""
        if self.name and not self.is_kept:
            self.keep(visit)

    def keep(self, visit: Submission) -> None:
        """Those who are away today stay on the register."""
        if CLASSES.has(self.name) and not self.is_kept:
            raise Problem("classes.taken", name=self.name)
        CLASSES.keep(self.name, KeptClass(self.name, self.on_register.pupils))
        kept = {"kept_class": self.name, "corrects": digest(self.name), "pupils": ""}
        away = (("away", each.pupil.name) for each in self.entries if each.is_away)
        set_class_draft(visit.app, [*_without_corrections(visit), *kept.items(), *away])


def _is_correction(field: str) -> bool:
    return field.partition(":")[0] in _CORRECTIONS


def _without_corrections(visit: Submission) -> list[tuple[str, object]]:
    return [each for each in visit.form.multi_items() if not _is_correction(each[0])]


async def _read(visit: Visit) -> ClassList | None:
    pasted, changed = visit.text("pupils"), set(visit.fields("class").values())
    if name := visit.text("kept_class"):
        kept = CLASSES.named(name)
        return ClassList(kept.name, kept.pupils)
    if not (file := await visit.upload("class_list")) and not pasted.strip():
        return None
    name, content = file or (visit.language.say("pages.kit.pasted"), pasted)
    return await asyncio.to_thread(read_class_list, name, content, changed=changed)


def _with_added(read: ClassList, typed: str) -> tuple[Pupil, ...]:
    """Where the list has groups, a new pupil joins the smallest."""
    pupils = list(read.pupils)
    for pupil in read_players(typed).pupils:
        sizes = Counter(each.group for each in pupils)
        pupils.append(replace(pupil, group=min(sizes, key=sizes.__getitem__, default="")))
    return told_apart(read, pupils).pupils


def class_values(visit: Visit) -> dict[str, object]:
    """What a form needs to offer the kept classes. The address may name one, as `?class=NAME`."""
    kept, problems = CLASSES.everything()
    names = sorted(each.name for each in kept)
    return {"names": names, "problems": problems, "chosen": visit.query.get("class", "")}


async def keep_class(visit: Visit) -> Go:
    if (roster := await Roster.of(visit)) is None:
        raise Problem("pages.problems.no_class")
    roster.keep(visit)
    remember_class(await Choices.of(visit).with_upload_kept())
    return Go(f"{_form_page(visit)}?{urlencode({'class': roster.name})}")


def delete_class(visit: Visit) -> Go:
    CLASSES.delete(visit.text("kept_class"))
    return Go(_form_page(visit))


def _form_page(visit: Visit) -> str:
    return visit.connection.url.path.rpartition("/")[0]


ACTIONS = keep_class, delete_class
