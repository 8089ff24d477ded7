"""The HTTP API for tests: in this process, or on a loopback port."""

import asyncio
import threading
from contextlib import contextmanager

import uvicorn
from fastapi.testclient import TestClient

from mia.access import Keys
from mia.channels.cli.serve import listen
from mia.channels.http import create_app


def client_for(home, user="ilse", scope="write", space="team"):
    secret, _ = Keys(home.stores).create(space, user, scope)
    return TestClient(create_app(home), headers={"Authorization": f"Bearer {secret}"})


def prefix_client(home, scope="write", prefix="app-"):
    secret, _ = Keys(home.stores).create_for_prefix(prefix, "backend", scope)
    return TestClient(create_app(home), headers={"Authorization": f"Bearer {secret}"})


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def problem(response, status):
    """The detail of a well-formed problem document."""
    assert response.status_code == status, response.text
    assert response.headers["Content-Type"] == "application/problem+json"
    body = response.json()
    assert (body["type"], body["status"], bool(body["title"])) == ("about:blank", status, True)
    return body["detail"]


def pages(client, path, **query):
    found = [ok(client.get(path, params=query))]
    while found[-1]["next"]:
        found.append(ok(client.get(path, params={**query, "cursor": found[-1]["next"]})))
    return [each["items"] for each in found]


class _Server(uvicorn.Server):
    """Without the fifth of a second that uvicorn sleeps on its way out."""

    def __init__(self, config):
        super().__init__(config)
        self.stopping = threading.Event()

    async def main_loop(self):
        await self.on_tick(0)  # sets the usual headers
        await asyncio.to_thread(self.stopping.wait)
        self.should_exit = True

    async def shutdown(self, sockets=None):
        for server in self.servers:
            server.close()
        while self.server_state.connections or self.server_state.tasks:
            for connection in list(self.server_state.connections):
                connection.shutdown()
            await asyncio.sleep(0.002)
        await self.lifespan.shutdown()


@contextmanager
def serving(app, lifespan="off"):
    """The address of an ASGI app. The port listens from the start, so there is nothing to wait for."""
    with listen("127.0.0.1", 0) as listener:
        server = _Server(uvicorn.Config(app, log_config=None, access_log=False, lifespan=lifespan))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            yield url
        finally:
            server.stopping.set()
            thread.join()
