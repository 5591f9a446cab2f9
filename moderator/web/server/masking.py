"""The family setting on a page. What is shown is masked, and what a form sends back is not."""

import re
from collections.abc import Callable

# Players' text is escaped, so these brackets are the templates' own.
_TAG_AND_TEXT = re.compile(r"(<[^<>]*>)([^<]*)")
_LABEL = re.compile(r'(?<= aria-label=")[^"]*')
_FIELD = re.compile(r'<input [^>]*?value="([^"]*)"')


def masked_page(html: str, mask: Callable[[str], str]) -> str:
    """A player's own card is marked `data-secret`, and is left for them to read."""

    def shown(found: re.Match[str]) -> str:
        tag, text = found.groups()
        if tag.startswith("<textarea") or " data-secret" in tag:
            return found[0]
        if (field := _FIELD.match(tag)) and mask(field[1]) != field[1]:
            tag = tag.replace("<input", "<input data-obscene", 1)
        if "aria-label" in tag:
            tag = _LABEL.sub(lambda label: mask(label[0]), tag)
        return tag + (mask(text) if text.strip() else text)

    return _TAG_AND_TEXT.sub(shown, html)
