"""`yunhan web`."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from yunhan.cli.options import Encoding, First, Json, Second, WebOptions, with_groups
from yunhan.cli.terminal import amount, counted, note, show, show_json

app = typer.Typer(
    help="Search evidence: index documents, try two words, see the cache.", no_args_is_help=True
)


@app.command()
def index(
    files: Annotated[
        list[str], Argument(help="Text files, folders, or JSON Lines with title and text.")
    ],
    out: Annotated[Path, Option(help="The index to write, for --web.")],
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Make your own documents searchable."""
    from yunhan.engine.search.index import build_index
    from yunhan.loaders.documents import Document, read_documents

    left_out = 0

    def readable() -> Iterator[Document]:
        nonlocal left_out
        for document in counted(read_documents(files, encoding), "Documents read"):
            if isinstance(document, Document):
                yield document
            else:
                left_out += 1
                note(document.message)

    count = build_index(readable(), out.expanduser())
    if as_json:
        show_json({"index": str(out), "documents": count, "left_out": left_out})
    else:
        rest = f"; left out {left_out:,}" if left_out else ""
        show(f"indexed {amount(count, 'document')} in {out}{rest}")
    if left_out:
        raise typer.Exit(2)


@app.command()
@with_groups
def probe(first: First, second: Second, *, as_json: Json = False, options: WebOptions) -> None:
    """Search for what the second word is to the first. Asks Wikipedia by default."""
    from yunhan.engine.presentation.display import table
    from yunhan.engine.search.evidence import Search

    search = Search(options.search_settings(options.web or "wikipedia"))
    found = search.probe(first, second)
    if as_json:
        show_json(found.to_dict())
        return
    rows = [(f.kinship.value, f.rule, f.citation) for f in found.findings]
    rows += [("p_web = 1", "co-occurrence", found.cooccurrence)] if found.cooccurrence else []
    if not rows:
        show(f"{search.source.name} has nothing on {found.first} and {found.second}")
        return
    cells = ((relation, rule, f"{c.snippet}\n{c.address}") for relation, rule, c in rows)
    show(table(("relation", "rule", "found"), cells))
    if found.findings:
        note("a finding enters proofs only once you accept it with `yunhan kb add`")


@app.command()
def cache(
    clear: Annotated[bool, Option("--clear", help="Forget every answer.")] = False,
    as_json: Json = False,
) -> None:
    """Show or clear the answers that searches have given."""
    from yunhan.engine.search import cache

    if clear:
        cache.clear(cache.cache_folder())
    held = cache.contents(cache.cache_folder())
    if as_json:
        show_json(asdict(held))
        return
    size = f"{held.bytes / 2**20:.1f} of {held.limit_bytes / 2**20:,.0f} MB"
    show(f"{amount(sum(held.answers.values()), 'answer')}, {size}, in {held.folder}")
    show(*(f"{count:>10,}  {source}" for source, count in held.answers.items()))
