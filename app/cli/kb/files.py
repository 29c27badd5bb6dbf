"""`yunhan kb import` and `export`."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from yunhan.cli.kb.options import EditOptions
from yunhan.cli.options import Encoding, Json, Sheet, Store, reading_engine, with_groups
from yunhan.cli.terminal import amount, counted, note, show, show_json

_READ = (
    "table, text, ccd, hownet, hownet-tree, hownet-triples, openhownet, cilin, antonyms, omw,"
    " wn-lmf, rdf or skos. The file tells by default."
)


@with_groups
def import_file(
    file: Annotated[str, Argument(help="A curator's table, an export, or a lexicon.")],
    format: Annotated[str | None, Option(help=_READ)] = None,
    source: Annotated[str | None, Option(help="Another name for the file's source.")] = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    proofs: Annotated[
        bool | None,
        Option(help="Whether proofs may use the source. Its format decides by default."),
    ] = None,
    *,
    how: EditOptions,
) -> None:
    """Import a file as one change, all or nothing."""
    how.run(
        lambda kb: kb.import_file(
            file,
            format=format,
            source=source,
            encoding=encoding,
            sheet=sheet,
            proofs=proofs,
            author=how.author,
            note=how.note,
            track=lambda entries: counted(entries, "Records read"),
        )
    )


def export(
    file: Annotated[
        str, Argument(help="Ending in .txt, .csv, .tsv, .xlsx, .ttl, .nt, .rdf, .jsonld or .xml.")
    ],
    format: Annotated[str | None, Option(help="text, table, rdf or wn-lmf.")] = None,
    source: Annotated[list[str] | None, Option(help="Export this source. Repeatable.")] = None,
    everything: Annotated[bool, Option("--all", help="Export the whole graph.")] = False,
    store: Store = None,
    as_json: Json = False,
) -> None:
    """Export your curated facts and removals, some sources, or the whole graph."""
    kb = reading_engine(store).kb
    written = kb.export(file, format=format, sources=source or (), everything=everything)
    if as_json:
        show_json(asdict(written))
    else:
        kept = written.records - written.left_out
        show(f"wrote {amount(kept, 'record')} to {file} ({written.format})")
    if written.left_out:
        note(f"note: this format has no place for {written.left_out:,} more; a .txt file keeps all")
    if not (written.records or source or everything):
        note("note: nothing is curated yet; --source or --all exports other sources")
