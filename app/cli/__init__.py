"""The `yunhan` command. Each subcommand is one module that calls the Python API."""

import io
import os
import sys
import traceback
from typing import Annotated

import typer

from yunhan.cli import (
    check,
    cypher,
    evaluate,
    exam,
    judge,
    kb,
    lookup,
    neo4j,
    relate,
    serve,
    train,
    web,
)
from yunhan.cli.terminal import note, show
from yunhan.engine.collector import collect_rarely
from yunhan.kb.errors import YunhanError

app = typer.Typer(
    help="Decide whether a Chinese text entails or contradicts a hypothesis, and see why.",
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Exit codes: 0 for success, 1 for a finding, 2 for bad input or any other failure.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("judge")(judge.judge)
app.command("eval")(evaluate.evaluate)
app.command("check")(check.check)
app.command("exam")(exam.exam)
app.command("lookup")(lookup.lookup)
app.command("relate")(relate.relate)
app.command("cypher")(cypher.cypher)
app.command("train")(train.train)
app.command("serve")(serve.serve)
app.add_typer(kb.app, name="kb")
app.add_typer(neo4j.app, name="neo4j")
app.add_typer(web.app, name="web")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        show(f"yunhan {version('yunhan')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # The parser's matrices are too small to gain from threads, which take time to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_rarely()
    try:
        app()
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):
            sys.exit(2)  # Typer's own status for `| head` is 1
        raise
    except (YunhanError, OSError) as error:
        note(f"error: {error}")
        sys.exit(2)
    except Exception:
        traceback.print_exc()
        sys.exit(2)  # 1 means a finding
