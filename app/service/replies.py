"""Answers and errors, as JSON."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from fastapi import HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException as RoutingError

from yunhan.kb.curation.conflicts import ConflictError
from yunhan.kb.errors import InputError, YunhanError
from yunhan.loaders.output import json_line

_HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    500: {"Connection": "close"},  # uvicorn drops the connection, so no client may reuse it
    503: {"Retry-After": "1"},
}


class Json(Response):
    """Written as the command line writes it."""

    media_type = "application/json"

    def render(self, content: object) -> bytes:
        return json_line(content).encode()


class Refusal(HTTPException):
    def __init__(self, status: int, message: str, field: str | None = None) -> None:
        super().__init__(status, message, _HEADERS.get(status))
        self.field = field

    @classmethod
    def busy(cls) -> Self:
        return cls(503, "the queue is full; try again in a moment")

    def reply(self) -> Json:
        return Json({"error": self.detail, "field": self.field}, self.status_code, self.headers)


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Lay an `InputError` at this field of the request."""
    try:
        yield
    except InputError as error:
        raise Refusal(422, str(error), field) from error


async def explain_failure(request: Request, error: Exception) -> Json:
    match error:
        case Refusal():
            return error.reply()
        case RoutingError():
            return Json({"error": error.detail, "field": None}, error.status_code, error.headers)
        case RequestValidationError():
            return _invalid(request, error).reply()
        case ConflictError():
            return Refusal(409, str(error), "body").reply()
        case InputError():
            return Refusal(422, str(error), "body").reply()
        case YunhanError():
            return Refusal(503, str(error)).reply()
    return Refusal(500, "the server failed; its log has the cause").reply()


def _invalid(request: Request, error: RequestValidationError) -> Refusal:
    fault = error.errors()[0]
    if fault["type"] == "json_invalid":
        return Refusal(422, f"the body is not JSON at character {fault['loc'][-1]}", "body")
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in fault["loc"][1:])
    field = "".join(steps).removeprefix(".") or "body"
    if field == "body" and "json" not in request.headers.get("content-type", ""):
        return Refusal(415, "send JSON, with Content-Type: application/json", "Content-Type")
    message = fault["msg"].removeprefix("Value error, ")
    return Refusal(413 if fault["type"] == "too_long" else 422, f"{field}: {message}", field)
