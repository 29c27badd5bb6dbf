"""What the commands that change the graph share: a signature, a dry run, and their report."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from typer import Option

from yunhan.api import Engine
from yunhan.cli.options import Json, Store
from yunhan.cli.terminal import counted, show, show_json
from yunhan.curating import Curator
from yunhan.engine.review.dry_run import DryRun
from yunhan.kb.curation.outcome import Edit
from yunhan.kb.errors import InputError


@dataclass(frozen=True, kw_only=True)
class EditOptions:
    note: Annotated[str, Option("--note", "-m", help="Why, for the log.")] = ""
    author: Annotated[
        str | None, Option(help="Your login name by default. Also YUNHAN_AUTHOR.")
    ] = None
    dry_run: Annotated[bool, Option("--dry-run", help="Check and report, but save nothing.")] = (
        False
    )
    against: Annotated[
        str | None, Option(help="With --dry-run: a labelled pair file, to list what would flip.")
    ] = None
    model: Annotated[str | None, Option(help="With --against: the model that judges.")] = None
    analyzer: Annotated[str, Option(help="With --against: the analyser.")] = "spacy"
    strict: Annotated[bool, Option("--strict", help="With --against: only proofs count.")] = False
    store: Store = None
    as_json: Json = False

    def run(self, edit: Callable[[Curator], Edit]) -> None:
        if self.against is not None and not self.dry_run:
            raise InputError("--against is for a dry run; add --dry-run")
        kb = Engine(
            store=self.store, model=self.model, analyzer=self.analyzer, strict=self.strict
        ).kb
        result: Edit | DryRun = (
            kb.dry_run(edit, self.against or (), track=lambda rows: counted(rows, "Rows judged"))
            if self.dry_run
            else edit(kb)
        )
        if self.as_json:
            show_json(result.to_dict())
        else:
            show(str(result))
