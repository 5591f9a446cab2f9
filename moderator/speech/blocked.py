"""Tells a library that the system has blocked from a model that is damaged."""

from traceback import extract_tb

from moderator.problem import Problem


def blocked_library(error: Exception) -> Problem | None:
    """Whatever fails during an import is not the model's fault, and holds no secret."""
    # The first frame is the one that caught it.
    frames = extract_tb(error.__traceback__)[1:]
    if isinstance(error, ImportError) or any(frame.name == "<module>" for frame in frames):
        return Problem("models.library_blocked", cause=str(error))
    return None
