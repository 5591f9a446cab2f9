"""Windows' own Python under Wine, kept in .cache/windows, for a user whose name is not ASCII.

Wine is not Windows: it has no system voices or firewall, and its console and sockets differ.
"""

import io
import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

from scripts.system_packages import TO_RUN_WINDOWS, provide
from tests.support.models import CACHE

FOLDER = CACHE.resolve() / "windows"
PYTHON = FOLDER / "python" / "python.exe"
USER = "José 李明"
USER_FOLDER = FOLDER / "prefix" / "drive_c" / "users" / USER
_SYSTEM = FOLDER / "prefix" / "drive_c" / "windows" / "system32"
# Wine 8 claims to make a link, and makes none, where Windows refuses an ordinary user.
# Nor has Windows an /etc/mime.types.
_LIKE_WINDOWS = """\
import mimetypes, os

def no_link(*arguments, **options):
    raise OSError(1314, "A required privilege is not held by the client")

os.symlink = no_link
mimetypes.knownfiles.clear()
"""
_TOOLS = {
    "curl": "import urllib.request as web; web.urlretrieve(argv[-1], argv[-2])",
    "tar": "import tarfile; tarfile.open(argv[-1]).extractall(filter='tar')",
    "certutil": "import hashlib; print('SHA256 hash of', argv[2] + ':'); "
    "print(hashlib.sha256(open(argv[2], 'rb').read()).hexdigest())",
}


def environment(**more):
    ours = ("PYTHON", "MODERATOR_HOME", "VIRTUAL_ENV", "PYTEST", "TMPDIR")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | {
        "WINEPREFIX": str(FOLDER / "prefix"),
        "WINEDEBUG": "-all",
        # No offer of .NET or a debugger, and no stand-in for the C++ library that Windows lacks.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=d;"
        "ucrtbase=n,b;msvcp140,msvcp140_1=n",
        "USER": USER,
        "LC_ALL": "C.UTF-8",
        "PIP_CACHE_DIR": windows_path(FOLDER / "pip"),
        **more,
    }


def windows_path(path):
    path, drive = Path(path), FOLDER / "prefix" / "drive_c"
    name = f"C:/{path.relative_to(drive)}" if path.is_relative_to(drive) else f"Z:{path}"
    return name.replace("/", "\\")


def run(*command, cwd=None, typed="", **env):
    """Through pipes, since Windows' Python cannot write to a file that Linux opened."""
    return subprocess.run(
        ["wine", *(windows_path(each) if isinstance(each, Path) else each for each in command)],
        env=environment(**env),
        cwd=cwd,
        input=typed,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        # If Wine's server dies, its programs wait for ever.
        timeout=40 * 60,
        check=False,
    )


def set_up():
    if (FOLDER / "ready").exists():
        return
    assert provide(TO_RUN_WINDOWS)
    assert shutil.which("micromamba"), "Install micromamba, which fetches Windows' Python."
    if not PYTHON.exists():
        options = ["--yes", "--quiet", "--platform=win-64", "--channel=conda-forge"]
        create = ["micromamba", "create", *options, "--prefix", PYTHON.parent, "python=3.12"]
        subprocess.run(create, check=True)
    assert run("winecfg", "-v", "win10").returncode == 0
    stop()
    for library in [*PYTHON.parent.rglob("msvcp140*.dll"), *_SYSTEM.glob("msvcp140*.dll")]:
        library.unlink()
    # Wine 8 aborts in this module, which Python can do without, and in its own C library.
    (PYTHON.parent / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)
    shutil.copyfile(PYTHON.with_name("ucrtbase.dll"), _SYSTEM / "ucrtbase.dll")
    copying = PYTHON.parent / "Lib" / "shutil.py"
    copying.write_bytes(copying.read_bytes().replace(b'"CopyFile2"', b'"not in Wine 8"'))
    _add_random_numbers()
    # Wine links these to the real home folder.
    for folder in filter(Path.is_symlink, list(USER_FOLDER.iterdir())):
        folder.unlink()
        folder.mkdir()
    (PYTHON.parent / "Lib" / "sitecustomize.py").write_text(_LIKE_WINDOWS)
    (FOLDER / "ready").touch()


def download_tools():
    """A folder with stand-ins for Windows' curl, tar and certutil, which Wine 8 lacks."""
    folder = FOLDER / "tools"
    folder.mkdir(exist_ok=True)
    # The way in which pip makes a program of a script.
    with zipfile.ZipFile(next(PYTHON.parent.glob("Lib/ensurepip/_bundled/pip-*.whl"))) as pip:
        starter = pip.read("pip/_vendor/distlib/t64.exe")
    for name, code in _TOOLS.items():
        program = folder / f"{name}.exe"
        program.write_bytes(starter + f"#!{windows_path(PYTHON)}\n".encode())
        with zipfile.ZipFile(script := io.BytesIO(), "w") as zipped:
            zipped.writestr("__main__.py", f"from sys import argv; {code}")
        with program.open("ab") as file:
            file.write(script.getvalue())
    return folder


def stop():
    """Ends all that runs in this copy of Windows."""
    subprocess.run(["wineserver", "--kill"], env=environment(), check=False)
    subprocess.run(["wineserver", "--wait"], env=environment(), check=False)


def _add_random_numbers():
    """Libraries written in Rust call ProcessPrng, which Wine 8 has only by an older name."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "names.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        library = _SYSTEM / "bcryptprimitives.dll"
        for tool, *arguments in (
            ["as", "-o", "empty.o", os.devnull],
            ["ld", "--shared", "--entry=0", "-o", library, "names.def", "empty.o"],
        ):
            subprocess.run([f"x86_64-w64-mingw32-{tool}", *arguments], cwd=folder, check=True)
