"""`mia setup`: choose a model, try it, and save the choice."""

import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import typer
from dotenv import dotenv_values, set_key

from mia.channels.cli.output import show_error, show_notice
from mia.errors import InvalidInput, MiaError
from mia.llm import offline
from mia.llm import types as llm
from mia.settings import DEFAULT_MODELS, load_settings, saved_settings_path, variable_name

_CHOICES = {
    "anthropic": "Anthropic",
    "openai": "OpenAI",
    "mistral": "Mistral",
    "compatible": "A local server, such as Ollama, or another that speaks OpenAI's protocol",
}
_OLLAMA = "http://localhost:11434/v1"
_SECONDS = 90  # a local server may first have to load the model
_HEADING = "# Written by `mia setup`. The environment and .env go before these.\n"


def setup() -> None:
    """Connect a model: choose one, try it, and save the choice for every folder."""
    if not _has_terminal():
        raise InvalidInput("`mia setup` needs a terminal. Without one, set the variables in .env.example.")
    if not _connect():
        raise typer.Exit(1)


def offer_setup() -> None:
    """Before an interactive chat with no model. The saved file, even an empty one, marks it as offered."""
    if not _has_terminal() or saved_settings_path().exists() or "MIA_MODEL" in _set_elsewhere():
        return
    settings = load_settings()
    if settings.url or settings.model != offline.NAME:
        return
    try:
        _save({})
    except MiaError:
        return  # nor could a choice be saved
    show_notice("Mia has no language model yet. Without one it knows only plain English sentences.", "bold")
    with suppress(typer.Abort):
        if typer.confirm("Connect one now? It takes a key, or a local server.", err=True) and _connect():
            return
    show_notice("`mia setup` connects one at any time.", "dim")


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _connect() -> bool:
    while not _works(chosen := _choose()):
        if not typer.confirm("Nothing is saved. Try again?", default=True, err=True):
            return False
    variables = {variable_name(field): value for field, value in chosen.items()}
    saved = dotenv_values(path := saved_settings_path(), encoding="utf-8-sig")
    if changes := [name for name, value in variables.items() if saved.get(name) and saved[name] != value]:
        show_notice(f"This replaces, in {path}:")
        for name in changes:
            show_notice(f"  {name}={_shown(name, saved[name] or '')}")
        if not typer.confirm("Replace?", err=True):
            show_notice("Nothing is saved.")
            return False
    _save(variables)
    show_notice(f"Saved in {path}, which only you may read.", "green")
    for name, (value, place) in _set_elsewhere().items():
        if variables.get(name, value) != value:
            show_notice(f"{name} is also set in {place}, which goes first. Remove it there to use this one.")
    if "MIA_URL" in _set_elsewhere():
        show_notice("While MIA_URL is set, commands use that server's model.")
    return True


def _choose() -> dict[str, str]:
    """The settings by field. The model comes last, so that it is never saved without its key."""
    providers = {str(number): provider for number, provider in enumerate(_CHOICES, 1)}
    for number, provider in providers.items():
        show_notice(f"  {number}. {_CHOICES[provider]}", "")
    while not (provider := providers.get(_ask("Which"), "")):
        show_notice(f"Give a number from 1 to {len(providers)}.")
    if provider == "compatible":
        chosen = {"base_url": _ask("Its address", default=_OLLAMA)}
        name = _ask("The model's name on that server, such as llama3.3")
        key = _ask("Its key, if it has one (not shown)", default="", show_default=False, hide_input=True)
    else:
        chosen, name = {}, _ask("Model", default=DEFAULT_MODELS[provider])
        key = _ask(f"Paste your {_CHOICES[provider]} API key (not shown)", hide_input=True)
    return chosen | {f"{provider}_api_key": key, "model": f"{provider}:{name.removeprefix(f'{provider}:')}"}


def _ask(question: str, **options: Any) -> str:
    return str(typer.prompt(question, err=True, **options)).strip()


def _works(chosen: dict[str, str]) -> bool:
    from mia.llm.providers import chat_model

    request = llm.Request(
        "Reply with one word.",
        [llm.Message(role="user", parts=[llm.Text(text="Hello", spoken=True)])],
        # Mia needs tools, which some models refuse.
        tools=[llm.Schema("get_time", "The time of day.", {"type": "object", "properties": {}})],
        seconds=_SECONDS,
    )
    show_notice(f"Trying {chosen['model']}…", "dim")
    try:
        settings = load_settings(**{field: value or None for field, value in chosen.items()}, model_retries=1)
        if not chat_model(settings, settings.model).complete(request).message.parts:
            raise MiaError(f"{settings.model} gave an empty reply.")
    except MiaError as error:
        show_error(error)
        return False
    show_notice("It replied.", "green")
    return True


def _save(variables: dict[str, str]) -> None:
    """The file's other lines stay."""
    path = saved_settings_path()
    if path.exists() and not path.is_file():
        raise InvalidInput(f"{path} is not a file. MIA_SAVED_SETTINGS names another.")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(0o600)
        path.chmod(0o600)
        if not path.stat().st_size:
            path.write_text(_HEADING)
        for name, value in variables.items():
            set_key(path.resolve(), name, value)
    except OSError as error:
        raise MiaError(
            f"Can't save {path}: {error.strerror}. MIA_SAVED_SETTINGS names another file."
        ) from error


def _set_elsewhere() -> dict[str, tuple[str, str]]:
    places: dict[str, Mapping[str, str | None]] = {
        "this folder's .env": dotenv_values(".env", encoding="utf-8-sig"),
        "the environment": os.environ,
    }
    return {
        name: (value, place) for place, values in places.items() for name, value in values.items() if value
    }


def _shown(name: str, value: str) -> str:
    return f"…{value[-4:] * (len(value) > 12)}" if name.endswith("_KEY") else value
