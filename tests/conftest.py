"""Keeps every test away from the developer's own settings, keys and data."""

import os

import pytest

from mia.background import worker
from mia.settings import Settings, variable_name

pytest_plugins = [
    "tests.support.shortcuts",
    "tests.support.services",
    "tests.support.skips",
    "tests.support.aws",
    "tests.support.homes",
    "tests.support.released",
    "tests.support.cloud.synthesis",
    "tests.support.cloud.sites",
]

os.environ.update(
    AWS_ACCESS_KEY_ID="testing",
    AWS_SECRET_ACCESS_KEY="testing",
    AWS_DEFAULT_REGION="eu-west-1",
    AWS_EC2_METADATA_DISABLED="true",
    CDK_DISABLE_CLI_TELEMETRY="true",
    JSII_SILENCE_WARNING_END_OF_LIFE_NODE_VERSION="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    ORT_DISABLE_TELEMETRY="1",
    MIA_SAVED_SETTINGS=os.devnull,
)
for name in ("AWS_PROFILE", "AWS_REGION", "AWS_SESSION_TOKEN", *map(variable_name, Settings.model_fields)):
    os.environ.pop(name, None)
for name in [name for name in os.environ if name.startswith("AWS_ENDPOINT_URL")]:
    del os.environ[name]


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # away from the checkout's .env
    monkeypatch.setenv("MIA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("MIA_EMBEDDINGS", "none")
    monkeypatch.setenv("MIA_JUDGE_MODEL", "off")
    monkeypatch.setattr(worker, "_POLL_SECONDS", 0.03)
