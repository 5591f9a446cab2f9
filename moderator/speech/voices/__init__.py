"""Text to sound: Piper where a voice is installed, and otherwise the system's voices."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from moderator.speech.voices.clip import Clip

# It imports late: the worker processes share this package, and must start without NumPy.


def render(text: str, language: str, speed: float = 1.0, private: bool = False) -> "Clip":
    """Blocks; any thread. A private line is not kept. Raises Problem when there is no voice."""
    from moderator.speech.voices.synthesiser import synthesiser

    return synthesiser.render(text, language, speed, private)
