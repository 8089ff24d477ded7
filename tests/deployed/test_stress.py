"""The stress run on the deployed stack, whose table has faults. The benchmark runs it larger."""

import os
import re
import secrets

import httpx2
import pytest

from benchmarks.reliability.client import Client
from benchmarks.reliability.servers import PATIENCE
from benchmarks.reliability.stress import DEPLOYED_SIZE, SPACES, Stress
from benchmarks.report import show
from mia.access import Keys
from tests.support.cloud.faults import TableFaults
from tests.support.homes import fact, store
from tests.support.script import Call, Say

CONNECTIONS, TURNS = 6, 3
"""ministack starts a process for each call that finds the others busy."""
FAULT_RATE = 0.05


def store_the_label(seen):
    if seen.results or not seen.tools:  # without tools, it is asked to summarise a long conversation
        return Say("Noted.")
    *_, said = re.finditer(r"(Crate\w+)'s label is (\w+)", seen.last_user)
    return Call(store(fact("label", said[2], said[0], subject=said[1])))


@pytest.mark.soak
def test_many_clients_lose_nothing(aws_site):
    clients, writes, seed = map(int, os.environ.get(DEPLOYED_SIZE, "12 2 1").split())
    aws_site.model.responder = store_the_label
    keys = [Keys(aws_site.home.stores).create(f"s{secrets.token_hex(5)}", "ilse")[0] for _ in range(SPACES)]
    faults = TableFaults(aws_site.stack.url, FAULT_RATE, seed)
    with (
        aws_site.intercepting(faults),
        httpx2.Client(
            base_url=aws_site.http.base_url,
            headers=aws_site.http.headers,
            limits=httpx2.Limits(max_connections=CONNECTIONS),
            timeout=PATIENCE,
            trust_env=False,
        ) as http,
    ):
        stress = Stress([Client([http], key) for key in keys], clients, writes, seed)
        stress.send(TURNS)
        outcome = stress.check("Deployed", aws_site.show_index)
    outcome.rows["Deployed"] |= faults.counts
    show(outcome.rows, None)
    assert outcome.faults == []
    assert outcome.rows["Deployed"]["writes"] == clients * writes
    assert all(faults.counts.values())
