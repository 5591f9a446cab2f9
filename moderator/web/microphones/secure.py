"""The way from plain HTTP to HTTPS, for a device that wants its microphone."""

from moderator.web.server.guard import LOOPBACK
from moderator.web.server.page import Page
from moderator.web.server.visit import Visit


def needs_https(visit: Visit) -> bool:
    """The laptop's own browser has its microphone without."""
    scope = visit.connection.scope
    return scope["scheme"] in ("http", "ws") and scope["server"][0] != LOOPBACK


def secure_page(visit: Visit, path: str, back: str = "") -> Page:
    """Shows how to pass the browser's warning, and then leads to this path on HTTPS."""
    address = visit.connection.scope["server"][0]
    port = visit.app.secure_ports.get(address)
    agent = visit.connection.headers.get("user-agent", "")
    values = {
        "address": address,
        "url": f"https://{address}:{port}{path}" if port else "",
        "back": back,
        "browser": "chrome" if "Chrome/" in agent or "CriOS/" in agent else "safari",
    }
    title = visit.language.say("microphone.secure.title")
    return Page("microphones/secure", visit.language, title, values)
