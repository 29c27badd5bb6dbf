"""The API and the pages, as one ASGI application."""

from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from yunhan.api import Engine
from yunhan.engine.presentation.figure import stylesheet
from yunhan.kb.errors import YunhanError
from yunhan.service import editing, judging, querying, reviewing, shapes, views
from yunhan.service.access import Access, Gate
from yunhan.service.queueing import JobQueue, PairQueue
from yunhan.service.replies import Json, explain_failure
from yunhan.service.state import Service

_STATIC = Path(__file__).with_name("static")
# Not from `mimetypes`, which on Windows takes them from the registry.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
_DESCRIPTION = """Chinese textual entailment, with proofs.
If the server has a token, send `Authorization: Bearer TOKEN`."""


def create_app(engine: Engine, access: Access | None = None) -> ASGIApp:
    service = Service(engine, access or Access(), PairQueue(engine), JobQueue())
    failure = {"model": shapes.Error, "description": "The cause, and the field at fault."}
    app = FastAPI(
        title="Yunhan",
        description=_DESCRIPTION,
        version=version("yunhan"),
        responses={"4XX": failure, 503: failure},
        generate_unique_id_function=lambda route: route.name,
        docs_url=None,  # FastAPI's two viewers load their scripts from a CDN
        redoc_url=None,
    )
    for kind in (HTTPException, RequestValidationError, YunhanError, Exception):
        app.add_exception_handler(kind, explain_failure)
    for part in (judging, querying, editing, reviewing, views):
        app.include_router(part.routes(service), prefix="/api")

    @app.get("/api/health", response_model=shapes.Health, tags=["health"])
    def health() -> Json:
        """Whether the store answers. This needs no token."""
        try:
            revision = engine.kb.store.revision()
        except YunhanError:  # whose message has the store's address
            return Json({"error": "the store does not answer", "field": None}, 503)
        return Json(
            {"status": "ok", "kb_revision": revision, "waiting_pairs": service.pairs.waiting}
        )

    _add_pages(app)
    return Gate(app, service.access)


def _add_pages(app: FastAPI) -> None:
    """A request picks from the packaged files by name, and never reaches the file system."""
    files = {
        path.relative_to(_STATIC).as_posix(): path
        for path in _STATIC.rglob("*")
        if path.suffix in _MEDIA_TYPES
    }

    @app.get("/static/picture.css", include_in_schema=False)
    def picture_style() -> Response:
        return Response(stylesheet(), media_type="text/css")

    @app.get("/static/{name:path}", include_in_schema=False)
    def file(name: str) -> Response:
        if name not in files:
            raise HTTPException(404)
        return FileResponse(files[name], media_type=_MEDIA_TYPES[files[name].suffix])

    @app.get("/", include_in_schema=False)
    def workbench() -> Response:
        return file("index.html")
