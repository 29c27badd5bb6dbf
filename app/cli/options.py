"""Options that several subcommands share."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from yunhan.api import Engine
from yunhan.cli.terminal import note
from yunhan.engine.models import choose_model
from yunhan.engine.paper.model import PaperModel
from yunhan.engine.search.settings import Web
from yunhan.kb.errors import InputError
from yunhan.loaders.pairs import PairFormat

Json = Annotated[bool, Option("--json", help="Print JSON.")]
Store = Annotated[
    str | None, Option(help="A store file, or a bolt:// or neo4j:// URL. Also YUNHAN_STORE.")
]
Language = Annotated[Literal["en", "zh"], Option(help="The language of explanations.")]
Encoding = Annotated[str | None, Option(help="The file's encoding, if it is misread.")]
Jobs = Annotated[
    int | None, Option(min=1, help="Worker processes. A long file uses up to 4 by default.")
]


@dataclass(frozen=True, kw_only=True)
class WebOptions:
    web: Annotated[
        str | None,
        Option(help="Send words to wikipedia, a wiki's api.php or SearXNG, or search an index."),
    ] = None
    web_helpers: Annotated[str | None, Option(help="Helper words, such as 是,意味着.")] = None
    web_contact: Annotated[
        str | None, Option(help="Your email or URL, which Wikipedia requires. Also YUNHAN_CONTACT.")
    ] = None
    web_offline: Annotated[
        bool | None, Option("--offline", help="Replay cached searches, and send nothing.")
    ] = None
    web_budget: Annotated[int | None, Option(help=f"Most requests in a run ({Web.budget:,}).")] = (
        None
    )
    web_concurrency: Annotated[
        int | None, Option(help=f"Most requests at once ({Web.concurrency}).")
    ] = None
    web_timeout: Annotated[float | None, Option(help=f"Seconds for a reply ({Web.timeout:g}).")] = (
        None
    )
    web_retries: Annotated[int | None, Option(help=f"Retries of a request ({Web.retries}).")] = None
    web_expiry_days: Annotated[
        float | None, Option(help=f"When a cached answer is asked again ({Web.expiry_days:g}).")
    ] = None
    web_cache_megabytes: Annotated[
        int | None, Option(help=f"The cache's size limit ({Web.cache_megabytes}).")
    ] = None

    def web_settings(self) -> Web | None:
        given = {
            field.name.removeprefix("web_"): value
            for field in fields(WebOptions)[1:]
            if (value := getattr(self, field.name)) is not None
        }
        if self.web is None:
            if given:
                raise InputError("--offline and the --web-... options need --web")
            return None
        if self.web_helpers is not None:
            given["helpers"] = re.findall(r"[^\s,，、]+", self.web_helpers)
        return Web(self.web, **given)


@dataclass(frozen=True, kw_only=True)
class EngineOptions(WebOptions):
    model: Annotated[
        str | None, Option(help="lexical (the default), paper, hybrid, or a trained folder.")
    ] = None
    store: Store = None
    analyzer: Annotated[str, Option(help="spacy, ltp, ltp:MODEL, or a model's folder.")] = "spacy"
    strict: Annotated[bool, Option("--strict", help="Answer neutral unless proved.")] = False
    two_way: Annotated[bool, Option("--two-way", help="Only entailment or not_entailment.")] = False
    threshold: Annotated[float | None, Option(help="paper: the threshold of formula (14).")] = None
    floor: Annotated[float | None, Option(help="paper: the score of an unmatched word.")] = None
    smoothing: Annotated[bool | None, Option(help="paper: weigh verbs by their arguments.")] = None

    def engine(self) -> Engine:
        model = choose_model(self.model, strict=self.strict)
        settings = {name: getattr(self, name) for name in ("threshold", "floor", "smoothing")}
        if settings := {name: value for name, value in settings.items() if value is not None}:
            if not isinstance(model, PaperModel):
                raise InputError(f"--{next(iter(settings))} is a setting of --model paper")
            model = replace(model, **settings)
        return reading_engine(
            self.store,
            model=model,
            analyzer=self.analyzer,
            web=self.web_settings(),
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
    sheet: Annotated[str | None, Option(help="The worksheet of an xlsx file.")] = None

    def format(self) -> PairFormat:
        return PairFormat(**vars(self))


def reading_engine(store: str | None, **settings: Any) -> Engine:
    if store and "://" not in store and not Path(store).expanduser().exists():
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
    # The many search options go last in --help.
    flat.sort(key=lambda p: p.kind is p.KEYWORD_ONLY and p.name.startswith("web"))
    run.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    run.__annotations__ = {p.name: p.annotation for p in flat}
    return run
