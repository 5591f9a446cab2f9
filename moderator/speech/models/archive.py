"""Unpacks a zip that came from anywhere."""

import shutil
import zipfile
import zlib
from pathlib import Path, PureWindowsPath

from moderator.problem import Problem

LARGEST_GIGABYTES = 8
MOST_FILES = 10_000


def unpack(archive: Path, folder: Path, shown: str) -> None:
    """`shown` names the archive in messages. Raises Problem or OSError."""
    try:
        with zipfile.ZipFile(archive) as zipped:
            members = [
                each for each in zipped.infolist() if not each.filename.endswith(("/", "\\"))
            ]
            size = sum(member.file_size for member in members)
            if size > LARGEST_GIGABYTES * 10**9 or len(members) > MOST_FILES:
                raise Problem(
                    "models.too_large", file=shown, gigabytes=LARGEST_GIGABYTES, files=MOST_FILES
                )
            places = [_place(member.filename, shown) for member in members]
            for member, place in zip(members, places, strict=True):
                (folder / place).parent.mkdir(parents=True, exist_ok=True)
                # Copied, not extracted, so that nothing can become a link.
                with zipped.open(member) as packed, (folder / place).open("wb") as file:
                    shutil.copyfileobj(packed, file)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError) as error:
        with archive.open("rb") as content:
            key = "models.broken_zip" if content.read(2) == b"PK" else "models.not_zip"
        raise Problem(key, file=shown) from error


def _place(name: str, shown: str) -> Path:
    # Windows' reading of a path knows both kinds of slash, and drives.
    path = PureWindowsPath(name)
    if path.anchor or not path.parts or ".." in path.parts or ":" in name:
        raise Problem("models.escapes", file=shown, member=ascii(name))
    return Path(*path.parts)
