"""The command that mends a problem. Only a terminal names it: a page has a button instead."""

from moderator.games.refusal import Refusal
from moderator.language import Language
from moderator.problem import Problem, explain


def remedy(error: Refusal | Problem, tongue: Language) -> str:
    if isinstance(error, Problem) and tongue.has(key := f"remedies.{error.key}"):
        return tongue.say(key, **error.values)
    return ""


def with_remedy(error: Refusal | Problem, tongue: Language) -> str:
    return tongue.paragraph(explain(error, tongue), remedy(error, tongue))
