"""`yunhan lookup`."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated

from typer import Argument

from yunhan.cli.options import Json, Store, reading_engine
from yunhan.cli.terminal import note, show, show_json
from yunhan.kb.entries import MAX_BELOW, Neighbour


def lookup(
    word: Annotated[str, Argument(help="A word, Simplified or Traditional.")],
    store: Store = None,
    as_json: Json = False,
) -> None:
    """Show a word's senses and relations."""
    entry = reading_engine(store).lookup(word)
    if as_json:
        show_json(asdict(entry))
        return
    if not entry.senses and not entry.relations:
        show(f"{entry.word} is not in the graph; `yunhan kb add` can relate it to a word that is")
        return
    lines = [entry.word, *_lines(entry.relations, "  ")]
    for sense in entry.senses:
        synset = sense.synset
        lines.append(f"{sense.rank}. {synset.id} {' '.join(sense.words)} ({sense.source})")
        lines += (f"     {prose}" for prose in (synset.definition, synset.note) if prose)
        lines += _lines(sense.relations, "     ")
    show("\n".join(lines))
    if entry.truncated:
        note(f"only the first {MAX_BELOW} hyponyms and parts are shown")


def _lines(neighbours: tuple[Neighbour, ...], indent: str) -> Iterator[str]:
    groups: dict[tuple[str, str], list[str]] = {}
    for neighbour in neighbours:
        name = "/".join(neighbour.words) or str(neighbour.synset)
        groups.setdefault((neighbour.relation, neighbour.source), []).append(name)
    for (relation, source), names in groups.items():
        yield f"{indent}{relation}: {', '.join(names)} ({source})"
