"""Errors as OpenAI's clients read them."""

import json
from typing import Any

from fastapi import Response

_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error"}
_CODES = {401: "invalid_api_key", 429: "rate_limit_exceeded"}


def error_of(problem: dict[str, Any]) -> dict[str, Any]:
    status, param = problem["status"], next((each["field"] for each in problem.get("errors", ())), None)
    return {
        "message": problem["detail"],
        "type": _TYPES.get(status, "server_error" if status >= 500 else "invalid_request_error"),
        "param": param,
        "code": "model_not_found"
        if problem["detail"].startswith("model: there is no")
        else _CODES.get(status),
    }


def for_openai(response: Response) -> Response:
    """Still a problem document, with `error` as an extension. OpenAI has 400 in place of 422."""
    problem = json.loads(bytes(response.body))
    if problem["status"] == 422:
        problem |= {"status": 400, "title": "Bad Request"}
    headers = {name: value for name, value in response.headers.items() if name != "content-length"}
    return Response(json.dumps(problem | {"error": error_of(problem)}), problem["status"], headers)
