"""A moving window on a text stream, for formats whose records ignore line ends."""

import re
from typing import IO

from yunhan.loaders.text import MAX_RECORD

# Most records are short, and a failed parse costs as much as the text that it was given.
WINDOWS = (1 << 11, 1 << 16, 1 << 20, MAX_RECORD)
_BLOCK = 1 << 16


class Cursor:
    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream
        self._text = ""
        self._at = 0
        self.line = 1

    def peek(self, size: int) -> str:
        """The next characters, fewer only where the stream ends."""
        if len(self._text) - self._at < size and (more := self._stream.read(size + _BLOCK)):
            self._text, self._at = self._text[self._at :] + more, 0
        return self._text[self._at : self._at + size]

    def skip(self, size: int) -> None:
        """Pass over characters that have been peeked at."""
        self.line += self._text.count("\n", self._at, self._at + size)
        self._at += size

    def find(self, pattern: re.Pattern[str]) -> str | None:
        """Go to the start of the next short match and return it, or to the end if there is none."""
        size = WINDOWS[0]
        while not (match := pattern.search(window := self.peek(size))):
            if len(window) < size:
                self.skip(len(window))
                return None
            self.skip(size // 2)  # a match may have begun in the other half
        self.skip(match.start())
        return match[0]
