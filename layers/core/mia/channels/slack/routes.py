"""What Slack calls. Its signature takes the place of a key."""

from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool

router = APIRouter(tags=["slack"])


@router.post("/slack/events")
async def receive_slack_event(request: Request) -> dict[str, str]:
    """The Events API: direct messages, mentions and the URL handshake."""
    return await _receive(request)


@router.post("/slack/commands")
async def receive_slack_command(request: Request) -> dict[str, str]:
    """The slash command and pressed buttons, as forms."""
    return await _receive(request)


async def _receive(request: Request) -> dict[str, str]:
    # On AWS these routes have a function of their own.
    from mia.channels.slack.receiving import RequestRefused, receive

    home, body = request.app.state.home, await request.body()
    secret, path = home.settings.slack_signing_secret, request.scope["path"]
    try:
        return await run_in_threadpool(receive, home.stores, secret, path, request.headers, body)
    except RequestRefused as refusal:
        raise HTTPException(refusal.status, refusal.detail) from None
