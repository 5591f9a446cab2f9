import importlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import wine
from tests.support.models import CACHE

ROOT = Path(__file__).parents[2]


@pytest.fixture
def source(tmp_path):
    """A copy of the scripts, with no git. Its moderator only prints its arguments."""
    folder = tmp_path / "José 李明" / "moderator main"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    (folder / "prompts").symlink_to(ROOT / "prompts")
    (folder / "pyproject.toml").touch()
    (folder / "moderator").mkdir()
    (folder / "moderator/__main__.py").write_text("import sys; print(sys.argv[1:])")
    return folder


@pytest.fixture
def script(source, monkeypatch):
    """Imports a module from that copy."""
    monkeypatch.syspath_prepend(source / "scripts")
    yield importlib.import_module
    for name in ("checkout", "launcher_messages", "suitable_python", "system_packages"):
        sys.modules.pop(name, None)


@pytest.fixture(scope="session")
def windows_source():
    """The source as its ZIP has it, in a Windows user's Downloads. What is installed is kept."""
    wine.set_up()
    folder = wine.USER_FOLDER / "Downloads" / "moderator-main"
    listed = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listed, cwd=ROOT, text=True).splitlines()
    for old in folder.glob("[!.]*/"):
        shutil.rmtree(old)
    for name in (name for name in names if (ROOT / name).is_file()):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, folder / name)
    (folder / ".cache").mkdir(exist_ok=True)
    if not (folder / ".cache/models").exists():
        (folder / ".cache/models").symlink_to(CACHE.resolve() / "models")
    yield folder
    wine.stop()
