"""Routes for the workbench's own pages: the API's answers, with what is needed to show them."""

import asyncio
from collections.abc import Sequence
from importlib.metadata import version

from fastapi import APIRouter

from yunhan.engine.passages.views import status
from yunhan.engine.presentation.figure import figure, synset_names
from yunhan.engine.presentation.wording import wording
from yunhan.engine.verdict import Verdict
from yunhan.kb import exploring
from yunhan.kb.address import is_url
from yunhan.service import bodies
from yunhan.service.replies import Json, blaming
from yunhan.service.state import Service


def routes(service: Service) -> APIRouter:
    router = APIRouter(prefix="/view", include_in_schema=False)
    engine, store = service.engine, service.engine.kb.store

    def figures(verdicts: Sequence[Verdict], language: str) -> list[str]:
        names = synset_names(store, verdicts)
        return [figure(verdict, language, names) for verdict in verdicts]

    @router.get("/about")
    def about() -> Json:
        return Json(
            {
                "version": version("yunhan"),
                "model": engine.settings.model.name,
                "store": store.name,
                "cypher": is_url(store.name),
                "read_only": service.access.read_only,
                "wording": {language: wording(language) for language in ("en", "zh")},
            }
        )

    @router.get("/sources")
    def sources() -> Json:
        return Json({s.name: [s.credit, s.licence] for s in store.sources()})

    @router.post("/judge")
    async def judge(body: bodies.Pair, language: bodies.Language = "en") -> Json:
        verdicts = await service.pairs.judge([(body.text, body.hypothesis)])
        [shown] = await asyncio.to_thread(figures, verdicts, language)
        return Json(verdicts[0].to_dict() | {"figure": shown})

    @router.post("/check")
    async def check(body: bodies.Answer, language: bodies.Language = "en") -> Json:
        def job() -> Json:
            claims = engine.check(body.source, body.answer).claims
            shown = figures([c.verdict for c in claims], language)
            both = zip(claims, shown, strict=True)
            return Json([c.to_dict() | {"status": status(c), "figure": f} for c, f in both])

        with blaming("answer"):
            return await service.jobs.run(job)

    @router.get("/path")
    def path(first: bodies.Word, second: bodies.Word) -> Json:
        found = engine.relate(first, second)
        return Json(found.to_dict() | {"graph": exploring.along(store, found.path).to_dict()})

    return router
