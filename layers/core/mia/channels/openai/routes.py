"""The routes under /v1."""

import json
import time
from collections.abc import AsyncIterator
from functools import partial
from threading import Thread
from typing import Annotated, Literal

from fastapi import Header, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from mia import turns
from mia.channels.http import problems
from mia.channels.http.bodies import json_router
from mia.channels.http.callers import AnyKey, EndUser, WritingCaller
from mia.channels.http.running import has_ended, start
from mia.channels.openai import front_ends
from mia.channels.openai.chats import read_chat
from mia.channels.openai.conversations import Asking
from mia.channels.openai.replies import KEEP_ALIVE, Completer, Completion, Reply, event, reply_of
from mia.channels.openai.requests import MODELS, CompletionRequest, check_model
from mia.channels.openai.tasks import run_task

_EVENTS = "text/event-stream"
_KEEP_ALIVE_SECONDS = 5

router = json_router("openai")


class Model(BaseModel):
    id: str
    object: Literal["model"] = "model"
    created: int = 0
    owned_by: str = "mia"


class Models(BaseModel):
    object: Literal["list"] = "list"
    data: list[Model]


@router.get("/v1/models")
def list_models(_: AnyKey) -> Models:
    return Models(data=[Model(id=name) for name in MODELS])


@router.get("/v1/models/{model}")
def read_model(_: AnyKey, model: str) -> Model:
    check_model(model)
    return Model(id=model)


@router.post("/v1/chat/completions", response_model=Completion, responses={200: {"content": {_EVENTS: {}}}})
async def complete_chat(
    caller: EndUser,
    body: CompletionRequest,
    request: Request,
    chat_id: Annotated[str, Header(alias="X-OpenWebUI-Chat-Id", max_length=200)] = "",
    task: Annotated[str, Header(alias="X-OpenWebUI-Task", description="Marks a front end's own task.")] = "",
) -> Completion | Response:
    """OpenAI's Chat Completions. A stream holds no text until the reply has been checked."""
    body.check()
    completer, settings = Completer(body), caller.home.settings
    if task or body.model == "mia-tasks" or await run_in_threadpool(front_ends.is_task, body.messages):
        return _at_once(completer, await run_in_threadpool(lambda: run_task(caller.runtime, body)))
    # API Gateway sends a response only when it is whole, and gives up at 30 s.
    is_buffered = "aws.event" in request.scope
    deadline = time.monotonic() + (settings.chat_wait if is_buffered else 2 * settings.turn_seconds)
    asking = await run_in_threadpool(_asking, caller, body, chat_id.strip())
    id = await run_in_threadpool(caller.once, lambda: asking.begin(caller.write_key))
    if body.stream and not is_buffered:
        chunks = _stream(request, caller, asking, id, completer, deadline)
        return StreamingResponse(chunks, media_type=_EVENTS, headers={"X-Accel-Buffering": "no"})
    await has_ended(caller, id, deadline)
    return _at_once(completer, await run_in_threadpool(_reply, caller, asking, id))


def _asking(caller: WritingCaller, body: CompletionRequest, chat_id: str) -> Asking:
    return Asking(
        runtime=caller.runtime,
        user=caller.key.user,
        chat=read_chat(body),
        chat_id=chat_id or None,
        mode="strict" if body.model == "mia-strict" else None,
        temporary=body.model == "mia-temporary" or chat_id.startswith(front_ends.TEMPORARY_CHATS),
        metadata=body.metadata,
        start=partial(start, caller),
    )


def _reply(caller: WritingCaller, asking: Asking, id: str) -> Reply:
    turn = caller.mia.turn(id)
    if turn.status == "running":
        # The SDKs try a 503 again by themselves, and that attempt waits for this same turn.
        detail = "Mia is still working on this. Send it again, or regenerate, to get the answer."
        raise HTTPException(503, detail, {"Retry-After": "1"})
    asking.delivered(id)
    if turn.stopped:  # its text was never checked
        raise HTTPException(409, "The reply was stopped.", {"X-Should-Retry": "false"})
    if turn.status == "failed":  # the turn has made its own retries
        raise HTTPException(502, turn.response, {"X-Should-Retry": "false"})
    return reply_of(turn, caller.key.user)


def _at_once(completer: Completer, reply: Reply) -> Completion | Response:
    if not completer.request.stream:
        return completer.whole(reply)
    return Response("".join([completer.opening(), *completer.rest(reply)]), media_type=_EVENTS)


async def _stream(
    request: Request, caller: WritingCaller, asking: Asking, id: str, completer: Completer, deadline: float
) -> AsyncIterator[str]:
    has_left = True
    try:
        yield completer.opening()
        while (now := time.monotonic()) < deadline and not await has_ended(
            caller, id, now + _KEEP_ALIVE_SECONDS
        ):
            yield KEEP_ALIVE
        has_left = False
        yield "".join(completer.rest(await run_in_threadpool(_reply, caller, asking, id)))
    except Exception as error:  # noqa: BLE001 - the status has been sent, so it goes into the stream
        has_left, problem = False, await problems.answer(request, error)
        yield event({"error": json.loads(bytes(problem.body))["error"]})
    finally:
        if has_left:  # a front end's Stop button only closes the connection
            Thread(target=turns.stop, args=(caller.runtime, caller.key.user, id), daemon=True).start()
