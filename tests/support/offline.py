"""Linux namespaces of a test's own: a network with only loopback, and a small disk.

with Offline() as offline:
    subprocess.run(offline.watched(sys.executable, "-m", "moderator", ...))
    subprocess.run(offline.inside(sys.executable, "a_client.py"))
    assert offline.attempts() == []
"""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

_ADDRESS = re.compile(r'_port=htons\((\d+)\)[^}]*?(?:inet_addr\(|AF_INET6, )"([^"]+)"')
_THIS_MACHINE = {"127.0.0.1", "::1", "::ffff:127.0.0.1", "0.0.0.0", "::"}
# A user has nothing that says to stay offline, and a proxy would hide an address.
_UNUSUAL = re.compile(r"_OFFLINE$|_PROXY$|^HF_|TELEMETRY|DO_NOT_TRACK|^CI$", re.IGNORECASE)
_NAME_SERVICE_PORTS = {"53", "5353", "5355"}


class _Namespace:
    """It lasts as long as its first process, which waits for its input to close."""

    def __init__(self, kind, *first_command):
        if missing := [x for x in ("unshare", "nsenter", first_command[0]) if not shutil.which(x)]:
            pytest.skip(f"namespaces need Linux and {', '.join(missing)}")
        self._kind = kind
        script = ["sh", "-c", '"$@" && echo ready && exec cat', "sh", *first_command]
        self._holder = subprocess.Popen(
            ["unshare", "--map-root-user", kind, *script],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        if (said := self._holder.stdout.readline().strip()) != "ready":
            self._holder.communicate()
            pytest.skip(f"namespaces are not allowed here: {said}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._holder.communicate()

    def inside(self, *command):
        """The command line that runs this one in the namespace."""
        enter = ["nsenter", f"--target={self._holder.pid}", "--user", "--preserve-credentials"]
        return [*enter, self._kind, "--", *map(str, command)]


class Offline(_Namespace):
    def __init__(self):
        if not shutil.which("strace"):
            pytest.skip("watching connections needs strace")
        super().__init__("--net", "ip", "link", "set", "lo", "up")
        self._traces = Path(tempfile.mkdtemp(prefix="traces-"))
        if subprocess.run(self.watched("true"), capture_output=True, check=False).returncode:
            self.__exit__()
            pytest.skip("strace is not allowed here")

    def __exit__(self, *_):
        super().__exit__()
        shutil.rmtree(self._traces)

    def watched(self, *command):
        """As `inside`, noting each address that it, its libraries or its children turn to."""
        trace = self._traces / str(len(list(self._traces.iterdir())))
        trace.touch()
        calls = "trace=connect,sendto,sendmsg,sendmmsg"
        # With -D the command keeps the caller's process number, and so gets its signals.
        options = ["-D", "-f", "--seccomp-bpf", "-qq", "-s", "0", "-e", calls, "-o", trace]
        unset = [f"--unset={name}" for name in os.environ if _UNUSUAL.search(name)]
        return self.inside("env", *unset, "strace", *options, *command)

    def attempts(self):
        """Every address that was tried, other than this machine's, and every name look-up."""
        traced = "".join(trace.read_text() for trace in self._traces.iterdir())
        return [
            f"{host}:{port}"
            for port, host in _ADDRESS.findall(traced)
            if host not in _THIS_MACHINE or port in _NAME_SERVICE_PORTS
        ]


class SmallDisk(_Namespace):
    """A megabyte at `folder`, for the commands that are run `inside`."""

    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        super().__init__("--mount", "mount", "-t", "tmpfs", "-o", "size=1m", "small", str(folder))
        self._folder = folder

    def fill(self):
        self._run("cp", "/dev/zero", self._folder / "filler", check=False)

    def free(self):
        self._run("rm", self._folder / "filler")

    def lock(self):
        self._run("mount", "-o", "remount,ro,bind", self._folder)

    def _run(self, *command, check=True):
        subprocess.run(self.inside(*command), capture_output=True, check=check)
