"""Bytes into text, for every file that users write."""

import chardet

# What a person may choose. Python knows each by this name.
ENCODINGS = ("UTF-8", "UTF-16", "GB18030", "Big5", "Windows-1252", "Mac Roman")
_DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5", "cp1252")


def encoding_of(content: bytes) -> str:
    """The name to decode it by. It is empty, which `decode` refuses, for what is not text."""
    found = chardet.detect(content, include_encodings=_DETECTED, max_bytes=len(content) + 1)
    return found["encoding"] or ""
