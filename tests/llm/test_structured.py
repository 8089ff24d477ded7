import json
from datetime import date
from enum import StrEnum
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field

from mia.llm.providers.schemas import strict_schema
from mia.llm.types import ModelError, Schema
from tests.llm.helpers import EVERY_API, asking, connect
from tests.support.scripted_server import Fail, Say


class Certainty(StrEnum):
    SURE = "sure"
    UNSURE = "unsure"


class Place(BaseModel):
    kind: Literal["place"]
    title: str = Field(min_length=1, max_length=80)


class Event(BaseModel):
    kind: Literal["event"]
    default: date | None = None


class Findings(BaseModel):
    items: list[Annotated[Place | Event, Field(discriminator="kind")]] = Field(min_length=2, max_length=9)
    certainty: Certainty = Field(Certainty.SURE, description="How sure you are.")
    score: float = Field(0.5, ge=0, le=1)


class Tree(BaseModel):
    branches: list["Tree"]


FINDINGS = Schema("Findings", "What was found.", Findings.model_json_schema())
FOUND = {"items": [{"kind": "place", "title": "Tromsø"}, {"kind": "event", "default": None}]}


@pytest.mark.parametrize("name", [*EVERY_API, "anthropic:claude-haiku-5-5", "openai:gpt-4.1"])
def test_the_replys_text_is_the_json(server, name):
    server.structured = lambda _: FOUND
    reply = connect(server, name).complete(asking(output=FINDINGS))
    assert (json.loads(reply.message.text), reply.message.calls, reply.stop) == (FOUND, [], "done")
    assert (server.seen[0].schema, server.seen[0].tools) == ("Findings", [])


@pytest.mark.parametrize(
    ("name", "forced"),
    [
        ("anthropic:claude-haiku-4-5-20251001", True),
        ("anthropic:claude-haiku-5-5", True),
        ("anthropic:claude-opus-5", True),
        ("bedrock:eu.anthropic.claude-sonnet-5-20260630-v1:0", True),
        ("bedrock:eu.anthropic.claude-opus-5-5-v1:0", False),
        ("anthropic:claude-fable-5-1", False),
        ("anthropic:claude-sonnet-6", False),
        ("openai", True),
        ("mistral", True),
        ("compatible", False),
    ],
)
def test_a_tool_is_forced_only_where_that_is_obeyed(server, name, forced):
    server.structured = lambda _: FOUND
    connect(server, name).complete(asking(output=FINDINGS))
    assert ("tool_choice" in server.seen[0].body) == forced


@pytest.mark.parametrize("name", EVERY_API)
def test_broken_json_reaches_the_caller_as_it_came(server, name):
    server.structured = lambda _: '{"items": ['
    assert connect(server, name).complete(asking(output=FINDINGS)).message.text == '{"items": ['


def test_a_local_model_behind_anthropics_api_is_shown_the_schema(server):
    with pytest.raises(ModelError):  # the scripted server knows only Claude
        connect(server, "anthropic:smol").complete(asking(output=FINDINGS))
    assert "How sure you are." in json.loads(server.received[0].body)["system"][0]["text"]


def test_a_server_that_ignores_the_schema_is_shown_it(server):
    server.structured = lambda _: Say('{"items": []}')
    assert connect(server, "compatible").complete(asking(output=FINDINGS)).message.text == '{"items": []}'
    assert "How sure you are." in server.seen[0].system


@pytest.mark.parametrize(
    ("name", "refusal"),
    [
        ("bedrock", "output_config.format: Extra inputs are not permitted"),
        ("bedrock:eu.anthropic.claude-sonnet-5", 'tool_choice: type "tool" and "any" are not supported'),
        ("compatible", "This response_format type is unavailable now"),
    ],
)
def test_a_schema_that_is_refused_once_goes_in_the_prompt_from_then_on(server, name, refusal):
    server.structured = lambda _: Fail(400, message=refusal)
    server.responder = lambda _: Say(json.dumps(FOUND))
    model = connect(server, name)
    assert [json.loads(model.complete(asking(output=FINDINGS)).message.text) for _ in range(2)] == [FOUND] * 2
    assert [seen.schema for seen in server.seen] == ["Findings", None, None]
    assert [seen.system.count("How sure you are.") for seen in server.seen[1:]] == [1, 1]


def test_any_other_refusal_is_not_taken_for_the_schemas(server):
    server.structured = lambda _: Fail(400, message="prompt is too long")
    with pytest.raises(ModelError, match="prompt is too long"):
        connect(server, "bedrock").complete(asking(output=FINDINGS))
    assert len(server.seen) == 1


def test_constraints_become_hints_and_fields_named_like_keywords_stay():
    fields = strict_schema(FINDINGS)["properties"]
    assert fields["certainty"]["description"] == 'How sure you are. (default: "sure")'
    assert "maximum: 1" in fields["score"]["description"]
    variants = fields["items"]["items"]["anyOf"]
    assert [variant["required"] for variant in variants] == [["kind", "title"], ["kind", "default"]]
    assert FINDINGS.parameters == Findings.model_json_schema()


def test_a_recursive_schema_is_refused():
    with pytest.raises(ModelError, match="recursive"):
        strict_schema(Schema("tree", "", Tree.model_json_schema()))
