"""Gathers the licences of all that goes into the app, with a list of it."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from moderator.speech.models.catalogue import Offer

_LICENCE_FILE = re.compile(r"(?i)(licen[cs]e|copying|notice|thirdparty)(?!.*\.pyc?$)")
_PREFACE = """\
The moderator's own code is under the MIT licence. This app also holds the parts below, and some
are under the GPL, so pass it on under the GPL, version 3 or later, together with its source.
Each part's licence is in the folder of its name. Its source is at the address beside it.
"""


class BundledPart(NamedTuple):
    name: str
    version: str
    licence: str
    source: str
    texts: list[Path]


def write_licences(folder: Path, bundled: Iterable[str | None], models: list[Offer]) -> None:
    files = {Path(each).resolve() for each in bundled if each}
    parts = [_python(), *_packages(files), *_from_debian(files), *_from_conda(files)]
    parts += [BundledPart(m.name, m.revision, m.licence, m.source, []) for m in models]
    lines = [_PREFACE]
    for part in sorted(parts, key=lambda part: part.name.lower()):
        lines.append(f"{part.name} {part.version}\n    {part.licence}\n    {part.source}")
        (folder / part.name).mkdir(parents=True, exist_ok=True)
        for number, text in enumerate(part.texts, 1):
            shutil.copyfile(text, folder / part.name / f"{number}-{text.stem}.txt")
        if not part.texts:
            (folder / part.name / "licence.txt").write_text(_usual_text(part), encoding="utf-8")
    (folder / "README.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


def _python() -> BundledPart:
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    texts = [text for place in places for text in place.glob("LICENSE*.txt")]
    return BundledPart("Python", sys.version.split()[0], "PSF-2.0", "https://python.org", texts)


def _packages(files: set[Path]) -> Iterator[BundledPart]:
    for package in metadata.distributions():
        own = [Path(str(file.locate())).resolve() for file in package.files or ()]
        if files.isdisjoint(own):
            continue
        about = package.metadata.json
        kinds = [c.split(" :: ")[-1] for c in about.get("classifier", ()) if c.startswith("Licen")]
        declared = about.get("license_expression") or ", ".join(kinds) or about.get("license", "")
        yield BundledPart(
            package.name,
            package.version,
            str(declared).partition("\n")[0],
            f"https://pypi.org/project/{package.name}/" * (package.name != "moderator"),
            [file for file in own if _LICENCE_FILE.match(file.name)],
        )


def _from_debian(files: set[Path]) -> Iterator[BundledPart]:
    if not shutil.which("dpkg-query"):
        return
    # Debian lists some files under /lib, which is a link to /usr/lib.
    patterns = [f"*{str(file)[4:]}" for file in files if file.is_relative_to("/usr/lib")]
    found = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, check=False)
    for name in {line.partition(":")[0] for line in found.stdout.decode().splitlines()}:
        texts = list(Path("/usr/share/doc", name).glob("copyright"))
        yield BundledPart(name, "", "See its folder", f"apt-get source {name}", texts)


def _from_conda(files: set[Path]) -> Iterator[BundledPart]:
    """A Python from python.org has its libraries' licences in its own. One from conda has not."""
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        about = json.loads(record.read_bytes())
        own = (Path(sys.base_prefix, file).resolve() for file in about["files"])
        if about["name"] != "python" and not files.isdisjoint(own):
            texts = Path(sys.base_prefix, about["extracted_package_dir"], "info/licenses").rglob(
                "*"
            )
            yield BundledPart(
                about["name"],
                about["version"],
                about["license"],
                "https://conda-forge.org",
                [text for text in texts if text.is_file()],
            )


def _usual_text(part: BundledPart) -> str:
    """For a part that only names its licence: the terms, as another package has them."""
    for name, package, start in (
        ("Apache", "requests", "Apache License"),
        ("MIT", "moderator", "Permission is hereby granted"),
    ):
        if name in part.licence:
            file = next(each for each in metadata.files(package) or () if each.name == "LICENSE")
            terms = start + file.read_text("utf-8").partition(start)[2]
            return f"{part.name} is the copyright of its makers. See {part.source}\n\n{terms}"
    return f"{part.name} comes with no text. It declares: {part.licence}\n"
