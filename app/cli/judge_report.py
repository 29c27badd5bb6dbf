"""`yunhan judge --out FILE.html`."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from yunhan.engine.presentation.escaping import escaped
from yunhan.engine.presentation.figure import figure, page_opening, synset_names
from yunhan.engine.verdict import Verdict
from yunhan.kb.store import Reader
from yunhan.loaders.pairs import BadRow, Pair


def write_report(
    results: Iterator[tuple[Pair, Verdict] | BadRow], out: Path, language: str, graph: Reader
) -> int:
    """Gives the number of rows. An existing file stays as it is until the first of them."""
    count, first = 0, list(islice(results, 1))
    with out.open("w", encoding="utf-8") as page:
        page.write(page_opening(language))
        for result in chain(first, results):
            count += 1
            if isinstance(result, BadRow):
                page.write(f"<p>{result.line}. {escaped(result.error)}</p>\n")
                continue
            pair, verdict = result
            both = pair.text, pair.hypothesis
            names = synset_names(graph, [verdict])
            page.write(f"<p>{pair.line}. {' → '.join(map(escaped, both))}</p>")
            page.write(f"{figure(verdict, language, names)}\n")
    return count
