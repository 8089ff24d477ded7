"""The tools that a Mia offers: the built-in ones and its owner's."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from mia.errors import InvalidInput, MiaError
from mia.llm import offline
from mia.settings import Settings
from mia.tools.forget import forget
from mia.tools.graph import GRAPH_TOOLS
from mia.tools.knowledge import answer_from_knowledge, store_knowledge
from mia.tools.lists import list_facts, pin
from mia.tools.notes import edit_note, read_notes, write_note
from mia.tools.own_words import answer_in_order
from mia.tools.pages import PageReader, read_page_tool
from mia.tools.permissions import Permissions
from mia.tools.reminders import REMINDER_TOOLS
from mia.tools.research import research
from mia.tools.tool import Outcome, Tool, TurnContext
from mia.tools.web import web_search_tool


def build_registry(settings: Settings, page_text: PageReader, extra: Iterable[Tool] = ()) -> dict[str, Tool]:
    built_in = [
        store_knowledge,
        answer_in_order if settings.model == offline.NAME else answer_from_knowledge,
        forget,
        write_note,
        read_notes,
        research,
        *GRAPH_TOOLS,
        web_search_tool(settings),
    ]
    tools: dict[str, Tool] = {}
    for each in (*filter(None, built_in), *extra, *(_load(settings.tools) if settings.tools else ())):
        if not isinstance(each, Tool):
            raise InvalidInput(f"{each!r} is not a tool. Put @mia.tool above the function.")
        if tools.setdefault(each.name, each) is not each:
            raise InvalidInput(f"Two tools are named {each.name}.")
    # The first release had none of these, so an owner's tool may have such a name, and takes their place.
    for group in ([list_facts], [pin], [edit_note], [read_page_tool(settings, page_text)], REMINDER_TOOLS):
        named = {each.name: each for each in group if each}
        if tools.keys().isdisjoint(named):
            tools |= named
    permissions = Permissions(settings.tool_permissions)
    permissions.check_names(tools, bool(settings.mcp_servers))
    return permissions.applied(with_injected_failures(tools, settings))


def with_injected_failures(tools: dict[str, Tool], settings: Settings) -> dict[str, Tool]:
    for name in filter(None, map(str.strip, settings.inject_failure.split(","))):
        if name in tools:
            tools[name] = replace(tools[name], run=_fail)
        elif not (settings.mcp_servers and "__" in name):  # a server's tools are known only in a turn
            raise InvalidInput(f"INJECT_FAILURE: {name} is not one of the tools, {', '.join(tools)}.")
    return tools


def _fail(arguments: dict[str, Any], context: TurnContext) -> Outcome:
    raise MiaError("INJECT_FAILURE makes this tool fail.")


def _load(path: Path) -> list[Tool]:
    """Every tool in a Python file, or in the Python files of a folder."""
    tools = []
    for file in sorted(path.glob("[!_]*.py")) if path.is_dir() else [path]:
        spec = spec_from_file_location(f"mia_tools_{file.stem}", file)
        if not (spec and spec.loader):
            raise InvalidInput(f"MIA_TOOLS: {file} is not a Python file.")
        module = sys.modules[spec.name] = module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except Exception as error:
            raise InvalidInput(
                f"MIA_TOOLS: {file} failed to load. {type(error).__name__}: {error}"
            ) from error
        tools += [value for value in vars(module).values() if isinstance(value, Tool)]
    if not tools:
        raise InvalidInput(f"MIA_TOOLS: {path} holds no tool. Put @mia.tool above each function.")
    return tools
