"""The one style sheet that every kit carries, and the policy that allows only that."""

import base64
import hashlib
from functools import cache
from pathlib import Path


@cache
def style_sheet() -> str:
    folder = Path(__file__).parent
    return "".join((folder / name).read_text("utf-8") for name in ("paper.css", "screen.css"))


def style_hash() -> str:
    """`sha256-...`, for a policy's style-src."""
    return "sha256-" + base64.b64encode(hashlib.sha256(style_sheet().encode()).digest()).decode()


def content_security_policy(served: bool = False) -> str:
    policy = f"default-src 'none'; style-src '{style_hash()}'; base-uri 'none'; form-action 'none'"
    return f"{policy}; script-src 'self'" if served else policy
