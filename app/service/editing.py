"""Routes that change the graph, and its history."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from yunhan.service import bodies
from yunhan.service.replies import Json, Refusal, blaming
from yunhan.service.state import Service


def routes(service: Service) -> APIRouter:
    router = APIRouter(prefix="/kb", tags=["curation"])
    kb = service.engine.kb

    def writable() -> None:
        if service.access.read_only:
            raise Refusal(403, "this server is read-only; start it without --read-only to edit")

    @router.post("/add", dependencies=[Depends(writable)])
    def add(body: bodies.Edit) -> Json:
        """State a fact. Gives the `change`, whose `number` undoes it."""
        return Json(kb.add(**body.model_dump()).to_dict())

    @router.post("/remove", dependencies=[Depends(writable)])
    def remove(body: bodies.Edit) -> Json:
        """Suppress a stored fact, or block a relation that follows from others."""
        return Json(kb.remove(**body.model_dump()).to_dict())

    @router.post("/undo", dependencies=[Depends(writable)])
    def undo(body: bodies.Undo) -> Json:
        """Revert one change."""
        with blaming("change"):
            return Json(kb.undo(body.change, author=body.author, note=body.note).to_dict())

    @router.get("/log")
    def log(limit: Annotated[int, Query(ge=1, le=10_000)] = 100) -> Json:
        """The latest `changes`, newest first."""
        return Json({"changes": [change.to_dict() for change in kb.log(limit)]})

    return router
