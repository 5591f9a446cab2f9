"""What every stored JSON file begins with."""

import msgspec


class Versioned(msgspec.Struct):
    """Read first, so that a newer file is not taken for a damaged one."""

    format: int
