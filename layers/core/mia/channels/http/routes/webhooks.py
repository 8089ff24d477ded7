"""Where registered sources post. A signature stands in for the key, and names the space."""

from typing import Annotated

from fastapi import Body, Depends, Header, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from mia.channels.http.bodies import json_router
from mia.channels.webhooks.inbound import Posted, take
from mia.channels.webhooks.registry import Registry, WebhookSource
from mia.channels.webhooks.signing import BadSignature, verify

router = json_router("webhooks")

Signed = Annotated[str, Header(description="As Standard Webhooks specifies.")]


class Accepted(BaseModel):
    id: str | None
    """Of the turn or the document. A source is told nothing that the space holds."""


async def _sender(
    request: Request,
    id: str,
    webhook_id: Signed = "",
    webhook_timestamp: Signed = "",
    webhook_signature: Signed = "",
) -> WebhookSource:
    source = await run_in_threadpool(Registry(request.app.state.home.stores).source, id)
    secrets = source.secrets.valid if source else []
    try:
        verify(secrets, webhook_id, webhook_timestamp, webhook_signature, await request.body())
    except BadSignature as error:
        raise HTTPException(401, str(error)) from error
    assert source, "nothing passes without a secret"
    request.state.key = source.id  # from here on a fault may quote someone, and stays out of the log
    return source


@router.post("/webhooks/{id}", status_code=202)
def receive_webhook(
    request: Request,
    source: Annotated[WebhookSource, Depends(_sender)],
    body: Annotated[Posted, Body(discriminator="type")],
) -> Accepted:
    """A message to answer or content to learn, taken once for each `webhook-id`."""
    return Accepted(id=take(request.app.state.home, source, request.headers["webhook-id"], body))
