"""A local server that stands in for both Vosk's site and the hub."""

import hashlib
import re
import ssl
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from moderator.speech.models.catalogue import Offer, RemoteFile
from moderator.speech.models.store import MANIFEST
from tests.support.models import model_path


class ModelSite(ThreadingHTTPServer):
    def __init__(self, certificate=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http{'s' if certificate else ''}://127.0.0.1:{self.server_port}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        # The errors with which the next requests are answered, and the wait that they ask for.
        self.errors, self.retry_after = [], "0"
        self.files, self.faults, self.requests = {}, {}, []
        # A "stalled" download waits for this at its half.
        self.goes_on = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.goes_on.set()
        self.shutdown()
        self.server_close()

    def offer(self, name, engine, files, hub=False, **fields):
        self.files |= files
        remote = tuple(
            RemoteFile(path, len(content), hashlib.sha256(content).hexdigest())
            for path, content in files.items()
        )
        source = "maker/model" if hub else f"{self.address}/"
        return Offer(name, engine, ("en",), "MIT", source, remote, "0" * 40, **fields)

    def handle_error(self, *_):
        """A download that is paused or killed just hangs up."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.rpartition("/")[2]
        self.server.requests.append((self.path, dict(self.headers)))
        content, fault = self.server.files.get(name), self.server.faults.get(name)
        if self.server.errors:
            self.send_response(self.server.errors.pop(0))
            self.send_header("Retry-After", self.server.retry_after)
            self.end_headers()
            return
        if content is None or fault == "refused":
            self.send_error(404)
            return
        start, half = int(re.search(r"\d+", self.headers["Range"])[0]), len(content) // 2
        if fault == "error_page":
            content = b"<!DOCTYPE html><title>Sign in to the school network</title>"
        elif fault == "corrupt":
            content = content[:-9] + bytes(9)
        has_ranges = fault not in ("error_page", "no_ranges")
        start *= has_ranges
        self.send_response(206 if has_ranges else 200)
        self.send_header("Content-Length", str(len(content) - start))
        self.end_headers()
        if fault == "stalled":
            self.wfile.write(content[start:half])
            self.server.goes_on.wait()
            start = max(start, half)
        end = {"cut_off": half, "flaky": start + len(content) // 5}.get(fault)
        self.wfile.write(content[start:end])

    def log_message(self, *_):
        pass


def zipped_vosk(archive):
    """The real model, a few folders down, as macOS zips it."""
    folder = model_path("vosk-small-en")
    with zipfile.ZipFile(archive, "w") as zipped:
        for file in folder.rglob("*"):
            if file.name != MANIFEST:
                zipped.write(file, f"Downloads/新建文件夹/{file.relative_to(folder)}")
        zipped.writestr("__MACOSX/Downloads/am/final.mdl", "resource fork")
    return archive
