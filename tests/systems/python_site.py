"""A local server that stands in for the sites from which the launchers download Python."""

import hashlib
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class PythonSite(ThreadingHTTPServer):
    """Points a copy of the source at itself, as two sites, and pins `archive` there."""

    def __init__(self, source, archive):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies, self.requests = {"first": archive, "second": archive}, []
        self.address = f"http://127.0.0.1:{self.server_port}"
        pins, sites = source / "scripts/python-downloads.txt", iter(self.replies)
        text = re.sub(r"\b[0-9a-f]{64}\b", hashlib.sha256(archive).hexdigest(), pins.read_text())
        pins.write_text(re.sub(r"https?://\S+", lambda _: f"{self.address}/{next(sites)}", text))
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        reply = self.server.replies.get(self.path.split("/")[1])
        self.send_response(200 if reply else 404)
        self.send_header("Content-Length", str(len(reply or b"")))
        self.end_headers()
        self.wfile.write(reply or b"")

    def log_message(self, *_):
        pass
