"""What the first paper's benchmarks share: analysed batches, and a search."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from yunhan import PaperModel
from yunhan.engine.batching import batches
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
