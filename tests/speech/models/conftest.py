import hashlib
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from moderator.speech.models.catalogue import Offer, RemoteFile
from moderator.speech.models.store import MANIFEST
from tests.support.models import model_path


class Server(ThreadingHTTPServer):
    """Stands in for both Vosk's site and the hub."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.files, self.faults, self.requests = {}, {}, []

    def offer(self, name, engine, files, hub=False, **fields):
        self.files |= files
        remote = tuple(
            RemoteFile(path, len(content), hashlib.sha256(content).hexdigest())
            for path, content in files.items()
        )
        source = "maker/model" if hub else f"{self.address}/"
        return Offer(name, engine, ("en",), "MIT", source, remote, **fields)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.rpartition("/")[2]
        self.server.requests.append((self.command, name, dict(self.headers)))
        content, fault = self.server.files.get(name), self.server.faults.get(name)
        if content is None or fault == "refused":
            self.send_error(404)
            return
        if fault == "error_page":
            content = b"<!DOCTYPE html><title>Sign in to the school network</title>"
        elif fault == "corrupt":
            content = content[:-9] + bytes(9)
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("ETag", hashlib.sha256(content).hexdigest())
        self.send_header("X-Repo-Commit", "0" * 40)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content[: len(content) // 2] if fault == "cut_off" else content)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    model_path("vosk-small-en")
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", server.address)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def vosk_zip(tmp_path_factory):
    """The real model, a few folders down, as macOS zips it."""
    archive, folder = tmp_path_factory.mktemp("zip") / "holiday.zip", model_path("vosk-small-en")
    with zipfile.ZipFile(archive, "w") as zipped:
        for file in folder.rglob("*"):
            if file.name != MANIFEST:
                zipped.write(file, f"Downloads/新建文件夹/{file.relative_to(folder)}")
        zipped.writestr("__MACOSX/Downloads/am/final.mdl", "resource fork")
    return archive
