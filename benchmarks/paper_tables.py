"""What the benchmarks of the first paper share: analysed batches, and tables for the manual."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from yunhan import PaperModel
from yunhan.engine.batching import batches
from yunhan.engine.model import Batch
from yunhan.engine.pipeline import Pipeline, Settings
from yunhan.kb.address import open_store


def analysed(pairs: Iterable[tuple[str, str]], scratch: Path) -> Iterator[Batch]:
    """The pairs, parsed once for any number of models, with the bundled lexicon alone."""
    store = open_store(scratch / "graph.sqlite")
    return map(Pipeline(Settings(store, PaperModel(), "spacy", False)).analyse, batches(pairs))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |")
    print()
