"""The HTTP API for tests: in this process, or on a loopback port."""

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


@contextmanager
def serving(app, lifespan="off"):
    """The address of an ASGI app. The port listens from the start, so there is nothing to wait for."""
    with listen("127.0.0.1", 0) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, lifespan=lifespan))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()
