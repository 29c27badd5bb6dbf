"""`yunhan cypher`."""

import codecs
import json
import sys
from contextlib import closing, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Option

from yunhan.cli.options import Json, Out, Store
from yunhan.cli.terminal import amount, note, show
from yunhan.kb.address import open_server, server_address
from yunhan.kb.curation.knowledge_base import CYPHER_ROWS, CYPHER_SECONDS, KnowledgeBase
from yunhan.kb.errors import InputError
from yunhan.kb.neo4j.answer import CypherAnswer
from yunhan.loaders.output import json_line, open_output

_TABLE_ROWS = 1000


def cypher(
    query: Annotated[str, Argument(help="One Cypher statement, or - for standard input.")],
    param: Annotated[
        list[str] | None, Option("--param", "-p", help="NAME=TEXT, or NAME:=JSON for other types.")
    ] = None,
    write: Annotated[bool, Option("--write", help="Let the query change the database.")] = False,
    timeout: Annotated[float, Option(help="The time limit, in seconds.")] = CYPHER_SECONDS,
    max_rows: Annotated[int, Option(min=1, help="Refuse a longer answer.")] = CYPHER_ROWS,
    store: Store = None,
    as_json: Json = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    out: Out = None,
) -> None:
    """Query the graph on a Neo4j server."""
    if as_json + as_csv + bool(out) > 1:
        raise InputError("choose one of --json, --csv and --out")
    parameters = dict(map(_parameter, param or ()))
    query = sys.stdin.read().removeprefix("\ufeff") if query == "-" else query
    with (
        open_output(out, source=None) if out else nullcontext() as save,
        closing(open_server(server_address(store))) as server,
    ):
        if not server.loaded():
            note(f"note: {server.name} is not loaded; run `{server.connection.load_command}`")
        answer = KnowledgeBase(server).cypher(
            query, parameters, write=write, timeout=timeout, max_rows=max_rows
        )
        if write:
            changes = ", ".join(f"{n:,} {name.replace('_', ' ')}" for name, n in answer.changes)
            note(f"{changes or 'no changes'} in {answer.store}")
        if save:
            for row in answer:
                save(row)
        elif as_json:
            sys.stdout.writelines(f"{json_line(row)}\n" for row in answer)
        elif as_csv:
            _show_csv(answer)
        elif answer.columns:
            _show_table(answer)
    if out:
        note(f"wrote {amount(len(answer.rows), 'row')} to {out}")


def _parameter(given: str) -> tuple[str, object]:
    name, equals, value = given.partition("=")
    if not equals or not name.removesuffix(":"):
        raise InputError(f"{given!r} is not NAME=TEXT or NAME:=JSON")
    try:
        return (name[:-1], json.loads(value)) if name.endswith(":") else (name, value)
    except ValueError:
        raise InputError(f"{value!r} is not JSON; for text write {name[:-1]}={value}") from None


def _show_csv(answer: CypherAnswer) -> None:
    """By way of a file, whose writer keeps a spreadsheet from reading a cell as a formula."""
    with TemporaryDirectory() as folder:
        with open_output(path := Path(folder, "answer.csv"), source=None) as save:
            for row in answer:
                save(row)
        sys.stdout.buffer.write(path.read_bytes().removeprefix(codecs.BOM_UTF8))


def _show_table(answer: CypherAnswer) -> None:
    from yunhan.engine.presentation.display import table

    rows = answer.rows[:_TABLE_ROWS]
    cells = ([cell if isinstance(cell, str) else json_line(cell) for cell in row] for row in rows)
    show(table(answer.columns, cells))
    if len(rows) < len(answer.rows):
        note(f"{len(rows):,} of {len(answer.rows):,} rows are shown; --csv and --json print all")
