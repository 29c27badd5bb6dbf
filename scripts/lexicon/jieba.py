"""jieba's word list. It adds no facts: it says which words exist, and their usual tag."""

from dataclasses import dataclass
from pathlib import Path

_POS = {"n": "n", "s": "n", "t": "n", "f": "n", "v": "v", "a": "a", "b": "a", "z": "a", "d": "r"}
# jieba gives these tags to many ordinary words of any kind.
_UNRELIABLE = {"nr", "nz", "ns", "zg"}


@dataclass(frozen=True, slots=True)
class Usage:
    count: int = 0
    tag: str = ""

    @property
    def pos(self) -> str:
        """WordNet's letter for the tag, or nothing."""
        return "" if self.tag in _UNRELIABLE else _POS.get(self.tag[:1], "")


def read(pypi: Path) -> dict[str, Usage]:
    (file,) = pypi.glob("jieba-*/jieba/dict.txt")
    rows = map(str.split, file.read_text("utf-8").splitlines())
    return {word: Usage(int(count), tag) for word, count, tag in rows}
