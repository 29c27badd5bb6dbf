"""Routes that read the graph."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Query

from yunhan.curating import Curator
from yunhan.kb import exploring
from yunhan.kb.entries import Entry
from yunhan.service import bodies, shapes
from yunhan.service.replies import Json, blaming
from yunhan.service.state import Service

CYPHER_SECONDS = 10
CYPHER_ROWS = 1000
_DRAWN_NODES = 200


def routes(service: Service) -> APIRouter:
    router = APIRouter(tags=["graph"])
    engine, store = service.engine, service.engine.kb.store

    @router.get("/relate", response_model=shapes.WordRelation)
    def relate(first: bodies.Word, second: bodies.Word) -> Json:
        """What the second word is to the first, and the facts that say so."""
        return Json(engine.relate(first, second).to_dict())

    @router.get("/lookup", response_model=Entry)
    def lookup(word: bodies.Word) -> Json:
        """A word's senses and relations."""
        return Json(asdict(engine.lookup(word)))

    @router.get("/neighbourhood")
    def neighbourhood(
        word: bodies.Word, limit: Annotated[int, Query(ge=1, le=500)] = exploring.MAX_EDGES
    ) -> Json:
        """The `nodes` and `edges` around a word, or a synset's id."""
        with blaming("word"):
            return Json(exploring.surroundings(store, word, limit).to_dict())

    @router.post("/cypher")
    async def cypher(body: bodies.Query) -> Json:
        """Read a Neo4j store. Gives `columns`, `rows`, and the `graph` of the words in them."""
        with blaming("query"):
            return await service.jobs.run(lambda: _cypher(engine.kb, body.query))

    return router


def _cypher(kb: Curator, query: str) -> Json:
    answer = kb.guarded_cypher(query, timeout=CYPHER_SECONDS, max_rows=CYPHER_ROWS)
    graph = exploring.among(kb.store, answer.names(), _DRAWN_NODES)
    return Json({"columns": answer.columns, "rows": answer.rows, "graph": graph.to_dict()})
