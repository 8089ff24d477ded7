"""The deployment's secret, as a warm function keeps it."""

import logging
import os
from datetime import timedelta
from functools import cache, cached_property
from typing import Any

from mia import clock
from mia.cloud.deployment import Deployment, secret_variables
from mia.cloud.sdk import client
from mia.errors import Unavailable
from mia.stores.aws.failures import translated

_FRESH = timedelta(minutes=5)
_RETRY = timedelta(seconds=30)

log = logging.getLogger("mia.secret")


class Secret:
    def __init__(self, name: str) -> None:
        self._name = name
        self._text = ""
        self._due = clock.now()
        self._exported: dict[str, str] = {}

    def renew(self) -> str:
        """Return the secret's text, and put its entries in the environment for the owner's tools too."""
        if self._text and clock.now() < self._due:
            return self._text
        try:
            text = self._fetch()
        except Unavailable:
            if not self._text:
                raise
            log.warning("Secrets Manager is unavailable, so the keys that were read last stay in use.")
            self._due = clock.now() + _RETRY
        else:
            self._export(secret_variables(self._name, text))
            self._text, self._due = text, clock.now() + _FRESH
        return self._text

    def _fetch(self) -> str:
        with translated(f"the secret {self._name}"):
            return str(self._client.get_secret_value(SecretId=self._name).get("SecretString", ""))

    def _export(self, variables: dict[str, str]) -> None:
        for withdrawn in self._exported.keys() - variables.keys():
            os.environ.pop(withdrawn, None)
        os.environ.update(variables)
        self._exported = variables

    @cached_property
    def _client(self) -> Any:
        return client("secretsmanager")


def current_secret() -> str:
    name = Deployment.of_function(os.environ).secret
    return _secret(name).renew() if name else "{}"


@cache
def _secret(name: str) -> Secret:
    return Secret(name)
