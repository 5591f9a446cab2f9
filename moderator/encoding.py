"""Bytes into text, for every file that users write."""

from charset_normalizer import from_bytes

# cp950 is Big5 as Windows saves it.
_USUAL = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "cp950", "cp1252"]


def decode(content: bytes) -> tuple[str, str]:
    """The text, and the encoding that was assumed. Raises UnicodeError if none fits."""
    # A list has more punctuation than prose, which the usual threshold takes for a misreading.
    found = from_bytes(content, cp_isolation=_USUAL, threshold=0.5).best()
    if found is None:
        raise UnicodeError
    return str(found), found.encoding
