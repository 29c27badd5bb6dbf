"""A moving window on a text stream, for formats whose records ignore line ends."""

import re
from typing import IO

MAX_RECORD = 1_000_000


class Cursor:
    """`text[at:]` holds the next `MAX_RECORD` characters or more, unless the stream ends first."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream
        self._ended = False
        self.text = ""
        self.at = 0
        self.line = 1
        self.move(0)

    def move(self, position: int) -> None:
        """Go forward to a position in `text`. Positions taken earlier no longer hold."""
        self.line += self.text.count("\n", self.at, position)
        self.at = position
        if not self._ended and len(self.text) - position < MAX_RECORD:
            more = self._stream.read(2 * MAX_RECORD)
            self.text, self.at = self.text[position:] + more, 0
            self._ended = len(more) < 2 * MAX_RECORD

    def find(self, pattern: re.Pattern[str]) -> str | None:
        """Go to the start of the next match and return it, or to the end if there is none."""
        while not (match := pattern.search(self.text, self.at)):
            if self._ended:
                self.move(len(self.text))
                return None
            # Keep a tail, in which a match may have begun.
            self.move(len(self.text) - MAX_RECORD // 2)
        self.move(match.start())
        return match[0]
