"""`mia serve`."""

import socket
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from typing import Annotated

import typer

from mia.access.sign_in import SignIn
from mia.channels.cli.options import SpaceOption
from mia.channels.cli.output import show_notice
from mia.channels.cli.session import DEFAULT_SPACE
from mia.errors import InvalidInput
from mia.factory import Home, build_home
from mia.settings import load_settings

_HERE = {"0.0.0.0": "127.0.0.1", "::": "::1", "": "127.0.0.1"}
"""A browser can't open the address that stands for every interface."""


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="0 takes any that is free.", min=0, max=65535)] = 8000,
    space: SpaceOption = None,
) -> None:
    """Serve the HTTP API and the web app for every space, and do their background work."""
    import uvicorn

    from mia.channels.http import create_app

    home = build_home(load_settings())
    home.delivers = True
    with closing(home.stores), listen(host, port) as listener, home.worker(), _slack(home):
        # The access log would hold what people ask about.
        config = uvicorn.Config(create_app(home), access_log=False, log_level="warning", lifespan="off")
        port = listener.getsockname()[1]
        owner = (DEFAULT_SPACE if space is None else space, home.settings.user)
        link = SignIn(home.stores).link(_url(_HERE.get(host, host), port), *owner, "admin", issuer="serve")
        show_notice(f"Mia ({home.model.name}) is serving on {_url(host, port)}", "bold")
        show_notice(f"Sign in to the web app: {link}", "none")
        show_notice(
            "The link works once. `mia keys link` makes another, and `mia keys create` an API key.", "dim"
        )
        with suppress(KeyboardInterrupt):  # uvicorn raises it again once it has shut down
            uvicorn.Server(config).run([listener])


def _slack(home: Home) -> AbstractContextManager[object]:
    if not home.settings.slack_app_token:
        return nullcontext()
    from mia.channels.slack.socket_mode import connected

    return connected(home, home.settings.slack_app_token.get_secret_value(), show_notice)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise InvalidInput(
            f"Can't listen on {host}, port {port}: {error.strerror}. Try another --host or --port."
        ) from error
    # asyncio does this only for sockets of its own making. Without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
