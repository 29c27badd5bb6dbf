"""The records that an export holds."""

from collections.abc import Collection, Iterator

from yunhan.kb.errors import InputError
from yunhan.kb.records import CURATED, Layer, Record, Source, Suppression
from yunhan.kb.store import Store


def selected(store: Store, names: Collection[str], everything: bool) -> Iterator[Record]:
    """Every record, or the named sources', or else the curated ones. Suppressions are curated."""
    sources = {CURATED.name: CURATED} | {source.name: source for source in store.sources()}
    if names and everything:
        raise InputError("export either the whole graph or some sources, not both")
    if unknown := {*names} - sources.keys():
        raise InputError(f"the graph has no source {min(unknown)}; see `yunhan kb stats`")
    layers = {sources[name].layer for name in names}

    def wanted(name: str) -> bool:
        if names:
            return name in names or (name not in sources and CURATED.name in names)
        return everything or sources.get(name, CURATED).layer is Layer.CURATED

    def records() -> Iterator[Record]:
        declared = {name for name in sources if wanted(name)}
        yield from (sources[name] for name in sorted(declared))
        for record in (
            store.records() if everything or Layer.BUNDLED in layers else store.own_records()
        ):
            if isinstance(record, Suppression):
                if wanted(CURATED.name):
                    yield record
            elif not isinstance(record, Source) and wanted(record.source):
                # Cypher can name a source without making its record.
                if record.source not in declared:
                    declared.add(record.source)
                    yield Source(record.source, Layer.CURATED, CURATED.licence)
                yield record

    return records()
