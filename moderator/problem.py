"""Something that the user can mend, told in their language."""

from moderator.language import Language, language_named


class Problem(Exception):
    """`key` is a sentence in prompts/ that names the cause. Its values are never secret."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values

    def told_in(self, language: Language) -> str:
        return language.say(self.key, **self.values)

    def __str__(self) -> str:
        return self.told_in(language_named())
