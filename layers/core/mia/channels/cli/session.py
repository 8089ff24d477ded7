"""Opens what a command acts on: this machine's stores, a server or a deployment."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from mia.access import Keys
from mia.agent.runtime import Event, Observer
from mia.channels.cli.output import show_notice
from mia.channels.slack.directory import Directory
from mia.client.local import LocalSession
from mia.client.session import Session
from mia.erasure.eraser import Eraser, ErasureOptions
from mia.erasure.person import PersonErasure, erase_person
from mia.erasure.waiting import wait_until_open
from mia.errors import InvalidInput
from mia.factory import Home, build_home, deployed_home
from mia.memory.spaces.space import space_names
from mia.settings import Settings, load_settings

if TYPE_CHECKING:
    from mia.channels.mcp.server import Tools
    from mia.client.remote import Connection

DEFAULT_SPACE = "default"


class Notices:
    """Shows each notice once, however many steps come upon its cause."""

    def __init__(self) -> None:
        self._shown: set[str] = set()

    def __call__(self, event: Event) -> None:
        if event.kind == "notice":
            self.show([event.text])

    def show(self, notices: list[str]) -> None:
        for notice in notices:
            if notice not in self._shown:
                self._shown.add(notice)
                show_notice(notice)


@contextmanager
def open_session(
    space: str | None, user: str | None = None, notices: Notices | None = None
) -> Iterator[Session]:
    settings = _settings(user)
    if settings.url:
        from mia.client.remote.session import RemoteSession

        with _server(settings, space, user) as server:
            yield RemoteSession(server)
    else:
        with _home(settings, notices or Notices()) as home:
            yield LocalSession(home, DEFAULT_SPACE if space is None else space)


@contextmanager
def open_mcp_tools(space: str | None, user: str | None) -> Iterator["Tools"]:
    from mia.channels.mcp.forwarding import ForwardedTools
    from mia.channels.mcp.memory import MemoryTools

    settings = _settings(user)
    if settings.url:
        with _server(settings, space, user) as server:
            yield ForwardedTools(server)
        return
    with _home(settings, Notices()) as home:
        session = LocalSession(home, DEFAULT_SPACE if space is None else space)
        with session.worker():
            yield MemoryTools(home, session.space, settings.user, may_write=True)
        session.catch_up()


@contextmanager
def open_person(
    name: str, space: str | None, stage: str | None
) -> Iterator[Callable[[ErasureOptions], PersonErasure]]:
    """A function that erases the person, from `space` or else from every space within reach."""
    settings = load_settings()
    if settings.url and not stage:
        from mia.client.remote.eraser import RemoteEraser

        with _server(settings, space) as server:
            show_notice(f"A key reaches only its own space, {server.identity.space}. --stage reaches all.")
            yield lambda how: RemoteEraser(server, how).person(name)
        return
    with owned_home(stage, "spaces") as home:
        spaces = space_names(home.stores) if space is None else [space]
        keys, slack = Keys(home.stores), Directory(home.stores)
        # A key may be for a space that no one has used yet.
        names = dict.fromkeys([*spaces, *(key.space for key in keys.list(space) if not key.prefix)])
        memories = [wait_until_open(home.runtime(each)).memory for each in names]
        yield lambda how: erase_person(name, [Eraser(each, options=how) for each in memories], keys, slack)


@contextmanager
def owned_home(stage: str | None, things: str) -> Iterator[Home]:
    """For what only the owner may do, which takes the stores themselves and not a key."""
    home = build_home(load_settings()) if stage is None else deployed_home(stage)
    if stage is None and home.settings.url:
        show_notice(f"These are this machine's {things}, whatever MIA_URL says. A deployment's take --stage.")
    with closing(home.stores):
        yield home


def connect(settings: Settings) -> "Connection":
    from mia.client.remote import Connection

    key = settings.api_key.get_secret_value().strip() if settings.api_key else ""
    if not (settings.url and key):
        raise InvalidInput("MIA_URL needs MIA_API_KEY, which the server's owner gets from `mia keys create`.")
    return Connection(settings.url, key, show_notice)


def _settings(user: str | None) -> Settings:
    return load_settings(**({} if user is None else {"user": user}))


@contextmanager
def _server(settings: Settings, space: str | None, user: str | None = None) -> Iterator["Connection"]:
    with closing(connect(settings)) as server:
        server.expect(space, user)
        yield server


@contextmanager
def _home(settings: Settings, observe: Observer) -> Iterator[Home]:
    home = build_home(settings, observe=observe)
    home.delivers = True
    with closing(home.stores):
        yield home
