"""A user's text as text, in a terminal or a page."""

import html
import re

_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """Text without the control characters that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", text)


def escaped(text: str) -> str:
    return html.escape(printable(text))
