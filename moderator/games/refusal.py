"""A move that the rules do not allow."""


class Refusal(Exception):
    """`reason` names a sentence in refusals.toml. `details` hold only what the room knows."""

    def __init__(self, reason: str, /, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details


def require(condition: object, reason: str, /, **details: object) -> None:
    if not condition:
        raise Refusal(reason, **details)
