"""Whole transcripts, kept as files. UPDATE_GOLDEN=1 rewrites them: then read the diff."""

import os
from pathlib import Path

FIXTURES = Path(__file__).parent.parent / "fixtures"


def assert_golden(name, lines):
    file, text = FIXTURES / f"{name}.txt", "\n".join(lines) + "\n"
    if os.environ.get("UPDATE_GOLDEN"):
        file.write_text(text, encoding="utf-8")
    assert text == file.read_text(encoding="utf-8")
