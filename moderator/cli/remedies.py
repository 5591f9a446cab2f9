"""The command that mends a problem. Only a terminal names it: a page has a button instead."""

from moderator.language import Language
from moderator.problem import Problem


def remedy(error: Problem, language: Language) -> str:
    key = f"remedies.{error.key}"
    return language.say(key, **error.values) if language.has(key) else ""


def with_remedy(error: Problem, language: Language) -> str:
    return language.paragraph(error.told_in(language), remedy(error, language))
