"""The launchers of Linux and the Mac, on a computer that has no Python that will do."""

import io
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tomllib
from pathlib import Path

import pytest

from tests.systems.python_site import PythonSite

ROOT = Path(__file__).parents[2]
TOOLS = "cat dirname sed rm mkdir mv tar gzip sha256sum"
# A real Python, which claims to be newer than it is.
TOO_NEW = f"""exec "{sys.executable}" -c '
import os, platform, runpy, sys
sys.version_info, platform.python_version = (3, 15, 0), lambda: "3.15.0"
del sys.argv[0]
sys.path[0] = os.path.dirname(sys.argv[0])
runpy.run_path(sys.argv[0], run_name="__main__")' "$@"
"""


@pytest.fixture
def site(source):
    """Its Python is a script that says what it was asked to run."""
    program, archive = b'#!/bin/sh\necho "own ${1##*/} $2"\n', io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as packed:
        entry = tarfile.TarInfo("python/bin/python3")
        entry.size, entry.mode = len(program), 0o755
        packed.addfile(entry, io.BytesIO(program))
    with PythonSite(source, archive.getvalue()) as serving:
        yield serving


@pytest.fixture
def launch(source, site, tmp_path):
    def run(typed="", system="Linux x86_64", fetcher="curl", script=None, env=(), **programs):
        folder = tmp_path / "bin"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for name in (*TOOLS.split(), fetcher):
            (folder / name).symlink_to(shutil.which(name))
        name, processor, *version = system.split()
        programs["uname"] = f'[ "$1" = -s ] && echo {name} || echo {processor}'
        programs["sw_vers"] = f"echo {''.join(version)}"
        for name, text in programs.items():
            (folder / name).write_text(f"#!/bin/sh\n{text}\n")
            (folder / name).chmod(0o755)
        command = [folder / "python3", script] if script else [source / "scripts/start-mac.command"]
        env = {"PATH": str(folder), "HOME": str(source.parent), **dict(env)}
        options = {"env": env, "input": typed, "capture_output": True, "encoding": "utf-8"}
        return subprocess.run([*command, "two words"], check=False, **options)

    return run


@pytest.mark.parametrize(
    ("system", "fetcher", "build", "home"),
    [
        ("Linux x86_64", "wget", "x86_64-unknown-linux", ".local/share"),
        ("Darwin arm64 15.1", "curl", "aarch64-apple", "Library/Application Support"),
        ("Darwin x86_64 13.0", "curl", "x86_64-apple", "Library/Application Support"),
    ],
)
def test_python_is_downloaded_once_after_a_yes(launch, site, source, system, fetcher, build, home):
    for typed in ("y\n", ""):
        assert launch(typed, system, fetcher).stdout == "own start.py two words\n"
    (request,) = site.requests
    kept = source.parent / home / "moderator"
    assert build in request and [each.name for each in kept.iterdir()] == ["python"]
    assert kept.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("typed", ["", "\n", "no\n"])
def test_nothing_is_downloaded_without_a_yes(launch, site, typed):
    run = launch(typed)
    assert run.returncode == 1 and not site.requests
    assert "python.org/downloads" in run.stderr and "没有下载" in run.stderr


@pytest.mark.parametrize("reply", [None, b"<title>Sign in</title>"])
def test_only_the_pinned_file_is_used_from_whichever_site_has_it(launch, site, source, reply):
    archive, site.replies = site.replies["first"], dict.fromkeys(site.replies, reply)
    run = launch("y\n")
    assert run.returncode == 1 and "nothing was installed" in run.stderr
    assert not any((source.parent / ".local/share/moderator").iterdir())
    site.replies["second"] = archive
    assert launch("y\n").returncode == 0


def test_a_mirror_takes_the_place_of_both_sites(launch, site):
    site.replies = {"mirror": site.replies["first"]}
    assert launch("y\n", env={"MODERATOR_PYTHON_MIRROR": f"{site.address}/mirror/"}).returncode == 0
    assert len(site.requests) == 1


@pytest.mark.parametrize(
    ("system", "cause"), [("Darwin x86_64 12.7.6", "macOS 13"), ("Linux aarch64", "this kind of")]
)
def test_a_computer_that_the_libraries_lack_is_told_at_once(launch, site, system, cause):
    assert cause in launch("y\n", system).stderr and not site.requests


@pytest.mark.parametrize("script", [None, "start.py"])
def test_a_python_that_is_too_new_is_named_and_never_reaches_pip(launch, source, script):
    run = launch("y\n", script=script and source / "scripts" / script, python3=TOO_NEW)
    assert "cannot use this Python: 3.15.0" in run.stderr and "too new" in run.stderr
    assert run.stdout == "own start.py two words\n" and not (source / ".venv").exists()


def test_3_14_is_found_beside_one_that_is_too_new(launch, site):
    run = launch(python3=TOO_NEW, **{"python3.14": 'echo "3.14 ${1##*/}"'})
    assert run.stdout == "3.14 start.py\n" and not site.requests


@pytest.mark.parametrize(
    ("version", "system", "macos", "cause"),
    [
        ((3, 10), "linux-x86_64", "", "too old"),
        ((3, 14), "linux-x86_64", "", ""),
        ((3, 14), "win-amd64", "", ""),
        ((3, 13), "win-arm64", "", "64-bit"),
        ((3, 13), "win32", "", "64-bit"),
        ((3, 14), "macosx-arm64", "14.0", ""),
        ((3, 14), "macosx-arm64", "13.7", "3.11 to 3.13"),
        ((3, 14), "macosx-x86_64", "15.1", "3.11 to 3.13"),
        ((3, 13), "macosx-x86_64", "13.7", ""),
    ],
)
def test_which_pythons_will_do(script, monkeypatch, version, system, macos, cause):
    suitable = script("suitable_python")
    with monkeypatch.context() as patch:
        patch.setattr(sysconfig, "get_platform", lambda: system)
        patch.setattr(platform, "machine", lambda: system.rpartition("-")[2])
        patch.setattr(platform, "mac_ver", lambda: (macos, (), ""))
        patch.setattr(sys, "version_info", version)
        said = suitable.objection()
    assert cause in said and bool(said) == bool(cause)


def test_pip_takes_the_same_pythons_as_the_launchers(script):
    suitable = script("suitable_python")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["requires-python"] == f">=3.{suitable.OLDEST[1]},<3.{suitable.NEWEST[1] + 1}"


def test_the_launchers_have_every_sentence_in_every_language():
    folders = sorted(ROOT.glob("prompts/*/launcher"))
    english, *others = ({file.stem for file in folder.iterdir()} for folder in folders)
    assert others and all(keys == english for keys in others)
    shell = "".join(file.read_text() for file in ROOT.glob("scripts/start-*"))
    assert set(re.findall(r"(?:say|fail) (\w+)", shell)) <= english
