"""A front end's own requests, such as for a chat's title. They read no memory, and nothing is stored."""

from fastapi import HTTPException

from mia.agent.runtime import Runtime
from mia.channels.openai.replies import Reply
from mia.channels.openai.requests import CompletionRequest, refuse
from mia.llm import offline
from mia.llm import types as llm
from mia.memory.conversations.messages import MAX_TEXT

_SECONDS = 20  # API Gateway allows 30


def run_task(runtime: Runtime, request: CompletionRequest) -> Reply:
    """By the judge's model if there is one, since it is the small and fast one."""
    model, prompt = runtime.judge or runtime.model, "\n\n".join(each.content for each in request.messages)
    if not prompt.strip() or len(prompt) > MAX_TEXT:
        refuse("messages", f"a task must have 1 to {MAX_TEXT:,} characters.")
    if model.name == offline.NAME:  # with these, a front end falls back on its defaults
        return Reply("{}" if "JSON" in prompt else "New chat", llm.Usage())
    asked = llm.Request(
        system=runtime.prompts.render("system/task"),
        messages=[llm.Message(role="user", parts=[llm.Text(text=prompt)])],
        max_tokens=runtime.settings.max_output_tokens,
        seconds=_SECONDS,
    )
    try:
        reply = model.complete(asked)
    except llm.ModelError as error:
        raise HTTPException(502, str(error)) from error
    return Reply(reply.message.text, reply.usage, is_cut=reply.stop == "truncated")
