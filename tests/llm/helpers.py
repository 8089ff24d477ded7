from mia.llm.providers import chat_model
from mia.llm.types import Message, Request, Schema, Text, ToolResult
from mia.settings import Settings
from tests.support.scripted_server import PROVIDERS

NOVA = "bedrock:eu.amazon.nova-pro-v1:0"
EVERY_API = [*PROVIDERS, "openai:gpt-6-astra", NOVA]
LOOKUP = Schema("lookup", "Looks a word up.", {"type": "object", "properties": {"word": {"type": "string"}}})


def connect(server, name, **overrides):
    settings = Settings(**server.settings(*name.split(":", 1)) | overrides)
    return chat_model(settings, settings.model)


def said(text, role="user"):
    return Message(role=role, parts=[Text(text=text)])


def answers(message, *extra):
    results = [ToolResult(call_id=call.id, content=f"found {call.arguments}") for call in message.calls]
    return Message(role="user", parts=[*results, *extra])


def asking(*messages, system="Be brief.", **options):
    return Request(system, messages or [said("Hello")], **options)
