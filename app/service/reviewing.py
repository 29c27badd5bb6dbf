"""Routes that test the graph against labelled pairs. None of them changes it."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from yunhan.curating import Curator
from yunhan.engine.evaluation import evaluate, is_right
from yunhan.kb.curation.outcome import Edit
from yunhan.loaders.pairs import PairFormat
from yunhan.service import bodies
from yunhan.service.replies import Json, blaming
from yunhan.service.state import Service
from yunhan.service.uploads import read_upload

_FILE = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}


def routes(service: Service) -> APIRouter:
    router = APIRouter(tags=["curation"])
    kb = service.engine.kb

    @router.post("/read-pairs", openapi_extra=_FILE)
    async def read_pairs(request: Request, given: Annotated[bodies.FileOptions, Query()]) -> Json:
        """Read a labelled pair file, sent as the body, into `pairs` and `bad_rows`."""
        content, format = await request.body(), PairFormat(**given.model_dump())
        return Json(await service.jobs.run(lambda: read_upload(content, format)))

    @router.post("/eval")
    async def score(body: bodies.LabelledPairs) -> Json:
        """Score the engine. `errors` has each wrong verdict, by its pair's `index`."""
        verdicts = await service.pairs.judge([(p.text, p.hypothesis) for p in body.pairs])
        results = [(pair.label, v) for pair, v in zip(body.pairs, verdicts, strict=True)]
        errors = [
            {"index": index, "label": verdict.label.value, "proved": verdict.proved}
            for index, (gold, verdict) in enumerate(results)
            if not is_right(gold, verdict.label)
        ]
        scores = evaluate(results, two_way=service.engine.settings.two_way)
        return Json(scores.to_dict() | {"errors": errors})

    @router.post("/kb/suggest")
    async def suggest(body: bodies.Suggest) -> Json:
        """The facts to add or remove that would do the pairs most good, best first."""
        found = await service.jobs.run(lambda: kb.suggest(body.rows(), top=body.top))
        return Json({"suggestions": [each.to_dict() for each in found]})

    @router.post("/kb/dry-run")
    async def dry_run(body: bodies.DryRun) -> Json:
        """The verdicts that these edits would flip together. Nothing is saved."""

        def edit(draft: Curator) -> Edit:
            made = []
            for index, each in enumerate(body.edits):
                make = draft.add if each.action == "add" else draft.remove
                with blaming(f"edits[{index}]"):
                    made.append(make(each.head, each.relation, each.tail))
            return next((each for each in made if each.change), made[0])

        return Json((await service.jobs.run(lambda: kb.dry_run(edit, body.rows()))).to_dict())

    return router
