"""The paper kit, as one HTML page that needs nothing else: no script, font or picture."""

from moderator.web.kit.pages import PAPERS, KitLayout, cluesome_kit, duplicates_kit
from moderator.web.kit.style import content_security_policy, style_hash

__all__ = [
    "PAPERS",
    "KitLayout",
    "cluesome_kit",
    "content_security_policy",
    "duplicates_kit",
    "style_hash",
]
