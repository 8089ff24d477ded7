"""The function's Mia, kept between invocations."""

import os
from functools import lru_cache

from functions.common.secret import current_secret
from functions.common.telemetry import count
from mia.agent.runtime import Event
from mia.cloud.deployment import Deployment
from mia.factory import Home, aws_home
from mia.settings import load_settings

_METRICS = {
    "retry": "Retries",
    "failed": "FailedToolCalls",
    "notice": "BackgroundFailures",
    "allowance": "AllowanceRefusals",
}


def home() -> Home:
    """The home is rebuilt when the secret changes, so that a rotated key needs no deployment."""
    return home_with(current_secret())


@lru_cache(maxsize=1)
def home_with(secret: str) -> Home:
    """The secret's text is the cache's key; the settings read its entries from the environment."""
    made = aws_home(Deployment.of_function(os.environ), load_settings(), _measure)
    made.delivers = True
    return made


def _measure(event: Event) -> None:
    if metric := _METRICS.get(event.kind):
        count(metric)
