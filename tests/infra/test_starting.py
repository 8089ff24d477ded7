"""Each function starts from the layers alone."""

from functools import cache

import pytest

from benchmarks.cold_start import LIBRARIES, start_function

pytestmark = pytest.mark.slow


@pytest.fixture(scope="session")
def modules_of(bundle):
    return cache(lambda name: start_function(bundle, name).modules)


@pytest.mark.parametrize("name", LIBRARIES)
def test_a_function_starts_without_a_model_sdk(modules_of, name):
    loaded = {"anthropic", "openai", "mcp"}.intersection(modules_of(name))
    assert loaded == {"mcp"} & {name}


@pytest.mark.parametrize("name", LIBRARIES)
def test_a_function_starts_without_what_it_seldom_runs(modules_of, name):
    seldom = {"mia.agent.verification", "mia.transfer.archive", "mia.channels.http.routers", "yaml"}
    seldom |= {"bs4", "lxml", "mammoth", "markdownify", "openpyxl", "pypdf"}
    loaded = seldom.intersection(modules_of(name))
    assert loaded == ({"mia.agent.verification"} if name == "verify" else set())


def test_slack_is_acknowledged_without_tracing_settings_search_or_the_agent(modules_of):
    needless = {"aws_xray_sdk", "pydantic_settings", "opensearchpy", "mia.agent"}
    assert needless.isdisjoint(modules_of("slack"))


def test_numpy_is_not_in_the_layer(bundle):
    assert not list(bundle.libraries.glob("python/numpy*"))


def test_the_layer_holds_what_is_imported_later(bundle):
    readers = (f"mia.transfer.formats.{each}" for each in ("word", "excel", "powerpoint", "webpage"))
    later = ("openai", "httpx2", *readers, *(each for libraries in LIBRARIES.values() for each in libraries))
    assert set(later) <= set(start_function(bundle, "chat", later).modules)
