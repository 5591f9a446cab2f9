"""The launchers' sentences. They come in every language, since none has been chosen yet.

Each has a file of its own, since a Windows batch file can garble Chinese that it parses.
"""

from pathlib import Path


def message(*keys: str, **values: str) -> str:
    folders = sorted(Path(__file__).resolve().parents[1].glob("prompts/*/launcher"))
    texts = [(folder / f"{key}.txt").read_text("utf-8") for folder in folders for key in keys]
    return "".join(texts).format(**values).strip()
