"""Records out of Neo4j, however loosely someone has stated them in Cypher."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from yunhan.kb.history import Change
from yunhan.kb.neo4j import baseline, header
from yunhan.kb.neo4j.schema import SOURCE_OF_R, SUPPRESSION, Ask, between, grouped, types
from yunhan.kb.records import (
    CURATED,
    SYMMETRIC,
    TWO_WAY,
    Fact,
    Layer,
    Node,
    Record,
    Relation,
    Source,
    Suppression,
    Synset,
    SynsetId,
    keyed_node,
    node_key,
)
from yunhan.kb.rows import content_row
from yunhan.kb.spelling import normalise

_PAGE = 5000

# `a` is a node that was asked about, and `b` is the far end of its relationship `r`.
_ASKED = """CALL () {
    UNWIND $words AS text MATCH (a:Word {text: text}) RETURN a, 'w:' + text AS near
    UNION ALL
    UNWIND $ids AS id MATCH (a:Synset {id: id}) RETURN a, 's:' + id AS near
}"""
_FAR = """CASE WHEN b:Word AND b.text IS :: STRING THEN 'w:' + b.text
               WHEN b:Synset AND b.id IS :: STRING THEN 's:' + b.id END"""
_DETAILS = f"{SOURCE_OF_R}, coalesce(toIntegerOrNull(r.rank), 0)"
_SYNSET = "[b.id, b.pos, b.definition, b.note, b.source]"


def _edges(arriving: Iterable[Relation], synsets: str) -> str:
    return f"""{_ASKED}
    CALL (a, near) {{
        MATCH (a)-[r:{types({*Relation} - {Relation.SENSE})}]->(b) RETURN r, b, true AS leaves
        UNION ALL
        WITH 1 AS one WHERE NOT near IN $senseless
        MATCH (a)-[r:SENSE]->(b) RETURN r, b, true AS leaves
        UNION ALL
        MATCH (a)<-[r:{types(arriving)}]-(b) RETURN r, b, false AS leaves
    }}
    WITH near, r, b, leaves, {_FAR} AS far WHERE far IS NOT NULL
    RETURN [collect(CASE WHEN leaves THEN [near, type(r), far, {_DETAILS}]
                         ELSE [far, type(r), near, {_DETAILS}] END), {synsets}]"""


_AROUND = _edges(TWO_WAY, f"collect(CASE WHEN leaves AND r:SENSE AND b:Synset THEN {_SYNSET} END)")
_FROM = _edges(SYMMETRIC, "[]")
_BELOW = f"""{_ASKED}
    MATCH (a)<-[r:{types({*Relation} - TWO_WAY)}]-(b)
    WITH DISTINCT [{_FAR}, type(r), near, {_DETAILS}] AS row WHERE row[0] IS NOT NULL
    WITH row ORDER BY row LIMIT $limit RETURN collect(row)"""
_STARTING = f"""CALL () {{
        UNWIND $prefixes AS prefix MATCH (a:Word) WHERE a.text STARTS WITH prefix RETURN a
        UNION ALL
        UNWIND $words AS text MATCH (a:Word {{text: text}}) RETURN a
    }}
    WITH a WHERE EXISTS {{ (a)-[:{types({*Relation} - {Relation.BLOCKED})}]-(:Word|Synset) }}
    RETURN collect(a.text)"""
_SYNSETS = f"UNWIND $ids AS id MATCH (b:Synset {{id: id}}) RETURN collect({_SYNSET})"
# The two counts cost nothing, and differ only once someone has made a word in Cypher.
_SURVEY = (
    f"CALL () {{ {header.STATEMENT} }}"
    + """
    CALL () { MATCH (:Word) RETURN count(*) AS words }
    CALL () { MATCH (:Normalised) RETURN count(*) AS normalised }
    CALL (words, normalised) {
        WITH 1 AS one WHERE words <> normalised
        MATCH (w:Word&!Normalised) WHERE w.text IS :: STRING RETURN collect(w.text) AS unchecked
    }
    RETURN [COLLECT { MATCH (s:YunhanSource) WHERE s.name IS :: STRING NOT NULL
                      RETURN [s.name, s.layer, s.licence, s.credit, s.provable] },
            unchecked, header]"""
)
_WORD_PAGE = """MATCH (w:Word) WHERE w.text > $after
    WITH w.text AS text ORDER BY text LIMIT $limit RETURN collect(text)"""
_SYNSET_PAGE = f"""MATCH (b:Synset) WHERE b.id > $after
    WITH b ORDER BY b.id LIMIT $limit RETURN collect({_SYNSET})"""
_ID_PAGE = """MATCH (b:Synset) WHERE b.id > $after
    WITH b.id AS id ORDER BY id LIMIT $limit RETURN collect(id)"""
_HELD = "collect([s.head, s.relation, s.tail, coalesce(s.sources, []), coalesce(s.ranks, [])])"
_SUPPRESSIONS = f"MATCH (s:YunhanSuppression) RETURN {_HELD}"
_THESE_SUPPRESSIONS = f"UNWIND $rows AS row MATCH {SUPPRESSION} RETURN {_HELD}"
_CURATED_WORDS = f"""WITH COLLECT {{ MATCH (s:YunhanSource)
        WHERE s.layer IN ['{Layer.BUNDLED}', '{Layer.IMPORTED}'] RETURN s.name }} AS uncurated
    UNWIND $words AS text MATCH (a:Word {{text: text}})
    WHERE EXISTS {{ (a)-[r:{types({*Relation} - {Relation.BLOCKED})}]-(:Word|Synset)
                   WHERE NOT {SOURCE_OF_R} IN uncurated }}
    RETURN collect(text)"""
_CHANGES = """MATCH (c:YunhanChange) WHERE c.number > 0
    WITH c ORDER BY c.number DESC LIMIT $limit RETURN collect(c.entry)"""
_CHANGE_PAGE = "MATCH (p:YunhanPage {change: $key, number: $number}) RETURN p.deltas"

_RELATIONS = {relation.name: relation for relation in Relation}
_LAYERS = {layer.value: layer for layer in Layer}


class Reading:
    """The `Reader` protocol. Suppressed facts need no filter: they are not relationships."""

    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self._normal: dict[str, str] = {}  # of the words that are stored in another spelling
        self._variants: dict[str, list[str]] = {}

    def sources(self) -> list[Source]:
        """Whoever reads a revision asks for this first, so it brings that revision's spellings."""
        rows, unchecked, state = self._ask(_SURVEY)
        self._check(header.of(*state))
        normal = {text: word for text in unchecked if (word := normalise(text)) not in (text, "")}
        variants: dict[str, list[str]] = {}
        for text, word in normal.items():
            variants.setdefault(word, []).append(text)
        self._normal, self._variants = normal, variants
        return [_source(*row) for row in rows]

    def words_starting(self, prefixes: Collection[str]) -> set[str]:
        starts = tuple(prefixes)
        variants = [text for text, word in self._normal.items() if word.startswith(starts)]
        found = set(self._ask(_STARTING, prefixes=starts, words=variants))
        respelled = {self._normal[text] for text in found.intersection(variants)}
        return found.difference(self._normal) | respelled

    def around(
        self, nodes: Collection[Node], senseless: Collection[str] = ()
    ) -> tuple[list[Fact], list[Synset]]:
        keys = list(map(node_key, senseless))
        edges, synsets = self._ask(_AROUND, senseless=keys, **self._asked([*nodes, *senseless]))
        return self._facts(edges), _synsets(synsets)

    def below(self, nodes: Collection[Node], limit: int) -> list[Fact]:
        return self._facts(self._ask(_BELOW, limit=limit, **self._asked(nodes)))

    def curated(self, words: Collection[str]) -> set[str]:
        found = self._ask(_CURATED_WORDS, words=self._asked(words)["words"])
        return {self._normal.get(text, text) for text in found}

    def stated(self, contents: Collection[Suppression]) -> list[Fact | Suppression]:
        found: list[Fact | Suppression] = []
        for group in grouped(contents):
            head, _, tail = (key[:2] for key in content_row(group[0]))
            edge = f"['{head}' + row[0], type(r), '{tail}' + row[1], {_DETAILS}]"
            rows = [ends for each in group for ends in self._ends(each)]
            found += self._facts(
                self._ask(f"{between(group[0])} RETURN collect({edge})", rows=rows)
            )
        hidden = _held(self._ask(_THESE_SUPPRESSIONS, rows=list(map(content_row, contents))))
        return [*found, *(fact for facts in hidden.values() for fact in facts.values()), *hidden]

    def changes(self, limit: int | None = None) -> list[Change]:
        entries = self._ask(_CHANGES, limit=2**31 if limit is None else limit)
        return list(map(Change.unpacked, entries))

    def page(self, key: str, number: int) -> bytes:
        return bytes(self._ask(_CHANGE_PAGE, key=key, number=number))

    def synsets(self, ids: Collection[str]) -> list[Synset]:
        return _synsets(self._ask(_SYNSETS, ids=list(ids)))

    def records(self) -> Iterator[Record]:
        yield from self.sources()
        after = ""
        while rows := self._ask(_SYNSET_PAGE, after=after, limit=_PAGE):
            yield from _synsets(rows)
            after = rows[-1][0]
        for words in self._pages(_WORD_PAGE):
            yield from self._facts_from({*words} - self._normal.keys() - self._variants.keys())
        yield from self._facts_from(set(self._variants))
        for ids in self._pages(_ID_PAGE):
            yield from self._facts_from(set(map(SynsetId, ids)))
        hidden = self._hidden()
        yield from (fact for facts in hidden.values() for fact in facts.values())
        yield from hidden

    def own_records(self) -> Iterator[Record]:
        return baseline.beyond(self._ask, self.records())

    def _check(self, state: header.Header) -> None:
        """Raise if a graph in this state may not be read. A load reads a partial one."""

    def _hidden(self) -> dict[Suppression, dict[str, Fact]]:
        """Every suppression, with the facts that it holds by their sources."""
        return _held(self._ask(_SUPPRESSIONS))

    def _ends(self, fact: Fact | Suppression) -> list[tuple[str, str]]:
        return [(a, b) for a in self._spellings(fact.head) for b in self._spellings(fact.tail)]

    def _facts_from(self, heads: Collection[Node]) -> list[Fact]:
        edges, _ = self._ask(_FROM, senseless=[], **self._asked(heads))
        return [fact for fact in self._facts(edges) if fact.head in heads]

    def _pages(self, statement: str) -> Iterator[list[str]]:
        page = [""]
        while page := self._ask(statement, after=page[-1], limit=_PAGE):
            yield page

    def _spellings(self, node: Node) -> list[str]:
        return [node, *self._variants.get(node, ())] if isinstance(node, str) else [node.id]

    def _asked(self, nodes: Collection[Node]) -> dict[str, list[str]]:
        return {
            "words": [text for n in nodes if isinstance(n, str) for text in self._spellings(n)],
            "ids": [node.id for node in nodes if not isinstance(node, str)],
        }

    def _facts(self, rows: Iterable[list[Any]]) -> list[Fact]:
        """Each fact once, however often and whichever way round it is stated."""
        normal = self._normal
        facts: dict[tuple[str, str, str, str], Fact] = {}
        for head, name, tail, source, rank in rows:
            if name == "SENSE" and (head[0], tail[0]) != ("w", "s"):
                continue
            if normal:
                head, tail = (
                    f"w:{normal[key[2:]]}" if key[0] == "w" and key[2:] in normal else key
                    for key in (head, tail)
                )
            relation = _RELATIONS[name]
            if tail < head and relation in SYMMETRIC:
                head, tail = tail, head
            twin = facts.get(identity := (head, name, tail, source))
            if not twin or rank < twin.rank:
                facts[identity] = Fact(keyed_node(head), relation, keyed_node(tail), source, rank)
        return list(facts.values())


def _held(rows: Iterable[list[Any]]) -> dict[Suppression, dict[str, Fact]]:
    hidden = {}
    for head, relation, tail, sources, ranks in rows:
        content = keyed_node(head), Relation(relation), keyed_node(tail)
        hidden[Suppression(*content)] = {
            source: Fact(*content, source, rank)
            for source, rank in zip(sources, ranks, strict=True)
        }
    return hidden


def _synsets(rows: Iterable[list[Any]]) -> list[Synset]:
    """A node with nothing but an id is only the end of a fact."""
    return [
        Synset(id, _text(pos), _text(definition), _text(note), _text(source) or CURATED.name)
        for id, pos, definition, note, source in {str(row[0]): row for row in rows}.values()
        if (pos, definition, note, source) != (None, None, None, None)
    ]


def _source(name: str, layer: object, licence: object, credit: object, provable: object) -> Source:
    known = _LAYERS.get(str(layer), Layer.CURATED)
    return Source(name, known, _text(licence), _text(credit), provable is not False)


def _text(value: object) -> str:
    return "" if value is None else str(value)
