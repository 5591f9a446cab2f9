"""Bytes into text, for every file that users write."""

from charset_normalizer import from_bytes

# What a person may choose. Python knows each by this name.
ENCODINGS = ("UTF-8", "UTF-16", "GB18030", "Big5", "Windows-1252", "Mac Roman")
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be"]
_LEGACY = {"gb18030": "GB18030", "big5": "Big5", "cp1252": "Windows-1252"}


def decode(content: bytes) -> tuple[str, str]:
    """The text, and the encoding that was assumed unless it is Unicode. Raises UnicodeError."""
    # A list has more punctuation than prose, which the usual threshold takes for a misreading.
    matches = from_bytes(content, cp_isolation=[*_UNICODE, *_LEGACY], threshold=0.5)
    # By its own ranking, one € or emoji would turn an exported sheet into GB18030.
    found = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if found is None:
        raise UnicodeError
    return str(found), _LEGACY.get(found.encoding, "")
