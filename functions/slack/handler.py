import base64
import json
import os
from functools import cache
from http import HTTPStatus
from typing import Any

from pydantic import SecretStr

from functions.common.secret import current_secret
from functions.common.telemetry import entry_point
from mia.channels.slack.receiving import RequestRefused, receive
from mia.cloud.deployment import Deployment
from mia.stores.ports import Stores


@cache
def stores() -> Stores:
    return Deployment.of_function(os.environ).stores()


@entry_point
def handler(event: dict[str, Any], context: Any) -> dict[str, Any]:
    """Any other failure reaches Slack as the gateway's 500, and Slack sends the event again."""
    text = event.get("body") or ""
    body = base64.b64decode(text) if event.get("isBase64Encoded") else text.encode()
    current_secret()
    # Not from the settings, whose library would add a sixth to a cold start that Slack waits 3 s for.
    secret = SecretStr(os.environ.get("MIA_SLACK_SIGNING_SECRET", "").strip())
    try:
        answer = receive(stores(), secret, event["rawPath"], event["headers"], body)
    except RequestRefused as refusal:
        status, title = refusal.status, HTTPStatus(refusal.status).phrase
        problem = {"type": "about:blank", "title": title, "status": status, "detail": refusal.detail}
        return _answer(status, "application/problem+json", problem)
    return _answer(200, "application/json", answer)


def _answer(status: int, media_type: str, body: dict[str, Any]) -> dict[str, Any]:
    return {"statusCode": status, "headers": {"Content-Type": media_type}, "body": json.dumps(body)}
