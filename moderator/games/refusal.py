"""A move that the rules do not allow."""

from moderator.problem import Problem


class Refusal(Problem):
    """`reason` names a sentence in refusals.toml. `details` hold only what the room knows."""

    def __init__(self, reason: str, /, **details: object) -> None:
        super().__init__(f"refusals.{reason}", **details)
        self.reason = reason

    def __str__(self) -> str:
        return self.reason


def require(condition: object, reason: str, /, **details: object) -> None:
    if not condition:
        raise Refusal(reason, **details)
