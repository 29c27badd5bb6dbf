"""What the first paper's benchmarks share: analysed batches, a search, and printed tables."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from yunhan import PaperModel
from yunhan.engine.batching import batches
from yunhan.engine.evaluation import wilson
from yunhan.engine.model import Batch
from yunhan.engine.pipeline import Pipeline, Settings
from yunhan.engine.search.evidence import Search
from yunhan.engine.search.index import build_index
from yunhan.engine.search.settings import Web
from yunhan.kb.address import open_store
from yunhan.loaders.documents import Document, read_documents


def analysed(pairs: Iterable[tuple[str, str]], scratch: Path) -> Iterator[Batch]:
    """The pairs, parsed once for any number of models, with the bundled lexicon alone."""
    store = open_store(scratch / "graph.sqlite")
    return map(Pipeline(Settings(store, PaperModel(), "spacy", False)).analyse, batches(pairs))


def wiki_documents(data: Path) -> list[Document]:
    rows = read_documents([data / "wiki" / "paragraphs.jsonl"])
    return [row for row in rows if isinstance(row, Document)]


def wiki_search(data: Path, scratch: Path) -> Search:
    """A search of the Wikipedia paragraphs, with an empty cache of its own."""
    build_index(wiki_documents(data), scratch / "wiki.index")
    return Search(Web(scratch / "wiki.index"), scratch / "cache")


def share(part: int, whole: int) -> str:
    """A percentage, with its 95% Wilson interval."""
    low, high = wilson(part, whole)
    return f"{100 * part / whole:.1f} ({100 * low:.1f} to {100 * high:.1f})"


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |")
    print()
