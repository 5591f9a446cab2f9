"""The command that mends a problem. Only a terminal names it: a page has a button instead."""

from moderator.games.refusal import Refusal
from moderator.language import Language
from moderator.problem import Problem, explain


def remedy(error: Refusal | Problem, language: Language) -> str:
    if isinstance(error, Problem) and language.has(key := f"remedies.{error.key}"):
        return language.say(key, **error.values)
    return ""


def with_remedy(error: Refusal | Problem, language: Language) -> str:
    return language.paragraph(explain(error, language), remedy(error, language))
