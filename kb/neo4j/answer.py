"""What a Cypher query gives. Apart from the driver, which is slow to import."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class CypherAnswer:
    """Iterating gives each row as a dictionary, so `pandas.DataFrame(answer)` works."""

    columns: tuple[str, ...]
    rows: tuple[tuple[object, ...], ...]
    changes: tuple[tuple[str, int], ...]  # such as ("nodes_created", 2)
    store: str

    def __iter__(self) -> Iterator[dict[str, object]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)

    def names(self) -> Iterator[str]:
        """Each string in the rows, and the key of each word or synset."""
        return _names(self.rows)


def _names(value: object) -> Iterator[str]:
    match value:
        case str(name) | {"text": str(name)} | {"id": str(name)}:
            yield name
        case list() | tuple():
            for part in value:
                yield from _names(part)
