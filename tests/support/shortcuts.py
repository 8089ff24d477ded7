"""Work that a program does once, and that would otherwise be repeated by every test."""

import gc
import os
import sqlite3
from functools import cache

import pytest

gc.disable()  # until the tests are collected: imports leave next to no garbage


def pytest_collection_finish():
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()


def pytest_sessionfinish():
    """Or pytest, and then Python, would each search all that has been loaded for garbage, several times."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def shortcuts():
    with pytest.MonkeyPatch.context() as patch:
        _skip_waiting_for_the_disk(patch)
        _share_certificates(patch)
        _share_aws_descriptions(patch)
        _share_routes(patch)
        _share_commands(patch)
        _read_shipped_prompts_once(patch)
        _inspect_settings_once(patch)
        yield


def _skip_waiting_for_the_disk(patch):
    """It matters only if the machine itself stops. Processes that a test starts still wait."""

    class Connection(sqlite3.Connection):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            super().execute("PRAGMA synchronous = OFF")
            self.set_authorizer(keep_it_off)

    def keep_it_off(action, name, *_):
        is_the_setting = (action, name) == (sqlite3.SQLITE_PRAGMA, "synchronous")
        return sqlite3.SQLITE_IGNORE if is_the_setting else sqlite3.SQLITE_OK

    patch.setattr(sqlite3, "connect", Connection)
    patch.setattr(os, "fsync", lambda file: None)


def _share_certificates(patch):
    import httpcore2

    load = httpcore2.default_ssl_context
    by_file = cache(lambda _, **options: load(**options))
    patch.setattr(
        httpcore2, "default_ssl_context", lambda **options: by_file(os.getenv("SSL_CERT_FILE"), **options)
    )


def _share_aws_descriptions(patch):
    from botocore import hooks, session

    patch.setattr(session, "create_loader", cache(session.create_loader))
    alias = hooks.EventAliaser(None)._alias_event_name  # it remembers, but each client has its own
    patch.setattr(hooks.EventAliaser, "_alias_event_name", alias)


def _share_routes(patch):
    """FastAPI builds a router's validators anew for each app. A route finds its home in the request."""
    from fastapi import FastAPI

    include, built = FastAPI.include_router, {}

    def include_router(app, router):
        include(app, router)
        app.routes[-1] = built.setdefault((type(app), id(router)), app.routes[-1])

    patch.setattr(FastAPI, "include_router", include_router)


def _share_commands(patch):
    import typer.main

    patch.setattr(typer.main, "get_command", cache(typer.main.get_command))


def _read_shipped_prompts_once(patch):
    from mia import prompts

    read, folder = prompts._read, prompts.shipped_prompts()
    shipped = read(folder)
    patch.setattr(prompts, "_read", lambda each: dict(shipped) if each == folder else read(each))


def _inspect_settings_once(patch):
    """pydantic-settings works out each field's names and kind at every load. The values are still read."""
    from pydantic_settings import EnvSettingsSource

    def once(method):
        known = {}

        def recall(source, field, *name):
            key = type(source), field, *name
            if key not in known:
                known[key] = method(source, field, *name)
            return known[key]

        return recall

    for name in ("_extract_field_info", "_field_is_complex"):
        patch.setattr(EnvSettingsSource, name, once(getattr(EnvSettingsSource, name)))
