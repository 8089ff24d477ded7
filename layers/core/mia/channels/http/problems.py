"""Every failure as an RFC 9457 problem document."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.routing import Match

from mia.access import TooManyRequests, UnknownKey
from mia.channels.openai.errors import for_openai
from mia.client.shapes import FieldProblem, Problem
from mia.errors import Changed, Forbidden, InvalidInput, MiaError, NotFound, Unavailable
from mia.incidents import apology, log_incident

MEDIA_TYPE = "application/problem+json"
EXPECTED = (MiaError, HTTPException, RequestValidationError)
_MOST_FIELDS = 10


async def answer(request: Request, error: Exception) -> Response:
    response = _answer(request, error)
    return for_openai(response) if request.scope["path"].startswith("/v1/") else response


def _answer(request: Request, error: Exception) -> Response:
    match error:
        case RequestValidationError():
            return _invalid(error)
        case HTTPException(status_code=404, detail="Not Found"):
            return _problem(404, "There is no such route. /openapi.json lists them.")
        case HTTPException(status_code=405):
            return _problem(405, f"This route does not take {request.method}.", _allowed(request))
        case HTTPException():
            return _problem(error.status_code, error.detail, error.headers)
        case UnknownKey():
            return _problem(401, str(error), {"WWW-Authenticate": 'Bearer error="invalid_token"'})
        case TooManyRequests():
            return _problem(429, str(error), {"Retry-After": str(error.seconds)})
        case Changed():
            return _problem(409, str(error))
        case InvalidInput():
            return _problem(422, str(error))
        case Forbidden():
            return _problem(403, str(error))
        case NotFound():
            return _problem(404, str(error))
    return _fault(request, error)


def documented(document: dict[str, Any]) -> dict[str, Any]:
    """The OpenAPI document, with problems in place of FastAPI's own errors."""
    schemas = document["components"]["schemas"]
    problem = Problem.model_json_schema(ref_template="#/components/schemas/{model}")
    schemas |= problem.pop("$defs") | {"Problem": problem}
    for name in ("HTTPValidationError", "ValidationError"):
        schemas.pop(name, None)
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    for operations in document["paths"].values():
        for operation in operations.values():
            operation["responses"].pop("422", None)
            operation["responses"]["default"] = {"description": "What went wrong.", "content": content}
    return document


def _problem(status: int, detail: str, headers: Mapping[str, str] | None = None, **more: Any) -> Response:
    problem = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail, **more)
    return Response(problem.model_dump_json(exclude_none=True), status, headers, MEDIA_TYPE)


def _invalid(error: RequestValidationError) -> Response:
    if isinstance(error.body, bytes):
        return _problem(415, "Send the body as JSON, with the header Content-Type: application/json.")
    fields = [
        FieldProblem(
            field=".".join(map(str, each["loc"][1:] or each["loc"]))[:100],
            detail=each["msg"].removeprefix("Value error, "),
        )
        for each in error.errors()[:_MOST_FIELDS]
    ]
    return _problem(422, "; ".join(f"{each.field}: {each.detail}" for each in fields), errors=fields)


def _allowed(request: Request) -> dict[str, str]:
    """The router names only the methods of the first route that has the path."""

    def takes(method: str) -> bool:
        scope = {"type": "http", "path": request.scope["path"], "method": method, "headers": []}
        return any(route.matches(scope)[0] is Match.FULL for route in request.app.routes)

    return {"Allow": ", ".join(filter(takes, ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")))}


def _fault(request: Request, error: Exception) -> Response:
    known, has_key = isinstance(error, MiaError), hasattr(request.state, "key")
    # Before a key is accepted, no one's text has been touched, and a stranger is told nothing.
    incident = log_incident(error, with_message=known and not has_key)
    detail = str(error) if known and has_key else apology(incident)
    if isinstance(error, Unavailable):
        return _problem(503, detail, {"Retry-After": "2"}, incident=incident)
    return _problem(500, detail, incident=incident)
