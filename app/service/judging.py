"""Routes that judge."""

import asyncio

from fastapi import APIRouter

from yunhan.service import bodies, shapes
from yunhan.service.replies import Json, blaming
from yunhan.service.state import Service


def routes(service: Service) -> APIRouter:
    router = APIRouter(tags=["judging"])

    @router.post("/judge", response_model=shapes.Verdict)
    async def judge(pair: bodies.Pair) -> Json:
        """Judge one pair."""
        [verdict] = await service.pairs.judge([(pair.text, pair.hypothesis)])
        return Json(verdict.to_dict())

    @router.post("/judge-many", response_model=shapes.Verdicts)
    async def judge_many(body: bodies.Pairs) -> Json:
        """Judge up to 10,000 pairs. The verdicts come in order."""
        verdicts = await service.pairs.judge([(p.text, p.hypothesis) for p in body.pairs])
        return await asyncio.to_thread(lambda: Json({"verdicts": [v.to_dict() for v in verdicts]}))

    @router.post("/check", response_model=shapes.Report)
    async def check(body: bodies.Answer) -> Json:
        """Check each claim of an answer against a source."""
        with blaming("answer"):
            report = await service.jobs.run(lambda: service.engine.check(body.source, body.answer))
        return Json(report.to_dict(accept_estimates=body.accept_estimates))

    return router
