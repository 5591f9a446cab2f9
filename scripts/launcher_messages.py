"""The launchers' sentences. They come in every language, since none has been chosen yet."""

from pathlib import Path


def message(*keys: str, **values: str) -> str:
    lines = []
    for file in sorted(Path(__file__).resolve().parents[1].glob("prompts/*/launcher.txt")):
        entries = [line.partition(" ") for line in file.read_text(encoding="utf-8").splitlines()]
        lines += [text for wanted in keys for key, _, text in entries if key == wanted]
    return "\n".join(lines).format(**values)
