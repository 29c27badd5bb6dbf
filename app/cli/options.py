"""Options that several subcommands share."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from yunhan.api import Engine
from yunhan.cli.terminal import note
from yunhan.engine.parameters import assigned
from yunhan.engine.search.settings import Web
from yunhan.kb.address import is_url
from yunhan.kb.errors import InputError
from yunhan.loaders.pairs import PairFormat

First = Annotated[str, Argument(help="A word, such as 哈士奇.")]
Second = Annotated[str, Argument(help="Another, such as 狗.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Store = Annotated[
    str | None, Option(help="A store file, or a bolt:// or neo4j:// URL. Also YUNHAN_STORE.")
]
Language = Annotated[Literal["en", "zh"], Option(help="The language of explanations.")]
Encoding = Annotated[str | None, Option(help="The file's encoding, if it is misread.")]
Sheet = Annotated[str | None, Option(help="The worksheet of an xlsx file.")]
Out = Annotated[Path | None, Option(help="Write to a .jsonl, .csv, .tsv or .xlsx file.")]
Jobs = Annotated[
    int | None, Option(min=1, help="Worker processes. A long file uses up to 4 by default.")
]


@dataclass(frozen=True, kw_only=True)
class WebOptions:
    web: Annotated[
        str | None,
        Option(help="Send words to wikipedia, a wiki's api.php or SearXNG, or search an index."),
    ] = None
    offline: Annotated[bool, Option("--offline", help="Replay cached searches only.")] = False
    web_setting: Annotated[
        list[str] | None,
        Option(metavar="NAME=VALUE", help="Such as budget=200 or helpers=是,意味着. Repeatable."),
    ] = None

    def search_settings(self, source: str) -> Web:
        web = Web(source, offline=self.offline)
        return assigned(web, self.web_setting) if self.web_setting else web


@dataclass(frozen=True, kw_only=True)
class EngineOptions(WebOptions):
    model: Annotated[
        str | None,
        Option(help="lexical (the default), paper, paper:smoothing=off, hybrid, or a folder."),
    ] = None
    store: Store = None
    analyzer: Annotated[str, Option(help="spacy, ltp, ltp:MODEL, or a model's folder.")] = "spacy"
    strict: Annotated[bool, Option("--strict", help="Answer neutral unless proved.")] = False
    two_way: Annotated[bool, Option("--two-way", help="Only entailment or not_entailment.")] = False

    def engine(self) -> Engine:
        if self.web is None and (self.offline or self.web_setting):
            raise InputError("--offline and --web-setting need --web")
        return reading_engine(
            self.store,
            model=self.model,
            analyzer=self.analyzer,
            web=None if self.web is None else self.search_settings(self.web),
            strict=self.strict,
            two_way=self.two_way,
        )


@dataclass(frozen=True, kw_only=True)
class PairOptions:
    text_column: Annotated[str | None, Option(help="A column's name, or its number.")] = None
    hypothesis_column: Annotated[str | None, Option(help="A column's name or number.")] = None
    label_column: Annotated[str | None, Option(help="A column's name or number.")] = None
    label_order: Annotated[
        str | None, Option(help="What numeric labels mean: entailment,neutral,contradiction.")
    ] = None
    encoding: Encoding = None
    sheet: Sheet = None

    def format(self) -> PairFormat:
        return PairFormat(**vars(self))


def reading_engine(store: str | None, **settings: Any) -> Engine:
    if store and not is_url(store) and not Path(store).expanduser().exists():
        note(f"note: {store} does not exist yet, so only the bundled lexicon is used")
    return Engine(store=store, **settings)


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take groups such as `EngineOptions`, whose fields Typer shows as options."""
    own = inspect.signature(command).parameters.values()
    groups: dict[str, Any] = {p.name: p.annotation for p in own if is_dataclass(p.annotation)}
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}

    @wraps(command)
    def run(**given: object) -> None:
        for name, group in groups.items():
            given[name] = group(**{field: given.pop(field) for field in members[name]})
        command(**given)

    flat = [p for p in own if p.name not in groups]
    flat += (member for each in members.values() for member in each.values())
    # A group's inherited options, those of search, would otherwise come first in --help.
    flat.sort(key=lambda p: p.name in inspect.get_annotations(WebOptions))
    run.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    run.__annotations__ = {p.name: p.annotation for p in flat}
    return run
