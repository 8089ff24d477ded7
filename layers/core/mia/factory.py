"""Settings in, a wired Mia out. Only this module knows which adapters are in use.

Modules that only some Lambda functions need are imported where they are used, to keep cold starts short.
"""

import json
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock, Thread
from typing import TYPE_CHECKING, Any

from mia.agent.plan import TurnRef
from mia.agent.runtime import ChatErasure, Event, Observer, Runtime, TurnLocks
from mia.background import migrations
from mia.errors import InvalidInput
from mia.llm import offline
from mia.llm.embeddings import embedder
from mia.llm.providers import chat_model
from mia.llm.types import Embedder, Model
from mia.memory.memory import Memory
from mia.prompts import Prompts
from mia.settings import Settings, load_settings
from mia.stores.ports import Stores
from mia.tools.registry import build_registry
from mia.tools.tool import Tool
from mia.usage.meter import Meter, MeteredEmbedder, MeteredModel

if TYPE_CHECKING:
    from mia.background.runner import Background
    from mia.background.worker import Worker
    from mia.cloud.deployment import Deployment
    from mia.network.pages import Download
    from mia.service import Mia
    from mia.tools.mcp.catalog import Catalog

log = logging.getLogger("mia")


def _log_notice(event: Event) -> None:
    if event.kind == "notice":
        log.warning("%s", event.text)


@dataclass
class Home:
    """An installation: what all of its spaces share."""

    settings: Settings
    stores: Stores
    model: Model
    judge: Model | None
    embedder: Embedder | None
    tools: dict[str, Tool]
    prompts: Prompts
    observe: Observer
    start_execution: Callable[[TurnRef], None] | None = None
    """On AWS, starts a Step Functions execution for a turn. Otherwise a thread runs the turn."""
    url: str | None = None
    """A deployment's API, for a home from `deployed_home`."""
    bulk_work: Lock = field(default_factory=Lock)
    catalog: "Catalog | None" = None
    turn_locks: TurnLocks | None = None
    delivers: bool = False
    """Whether this process's background work posts to Slack and webhooks."""

    def runtime(self, space: str) -> Runtime:
        meter = Meter(space, self.stores, self.settings, lambda text: self.observe(Event("allowance", text)))
        embedder = self.embedder
        if embedder and not embedder.name.startswith("local:"):  # local embeddings are free
            embedder = MeteredEmbedder(embedder, meter)
        memory = Memory(space, self.stores, embedder, self.settings)
        migrations.schedule(memory)
        return Runtime(
            self.settings,
            memory,
            MeteredModel(self.model, meter),
            self.judge and MeteredModel(self.judge, meter),
            self.tools,
            self.prompts,
            _chat_erasure,
            self.observe,
            self.bulk_work,
            self.catalog,
            self.turn_locks,
        )

    def mia(self, space: str, user: str | None = None) -> "Mia":
        from mia.service import Mia

        return Mia(self.runtime(space), user or self.settings.user)

    def background(self, space: str) -> "Background":
        from mia.background.runner import Background

        return Background(self.runtime(space), self.start_turn, self.stores if self.delivers else None)

    def start_turn(self, ref: TurnRef) -> None:
        """Run the turn without waiting for it."""
        if self.start_execution:
            self.start_execution(ref)
        else:
            from mia.agent.loop import run_unwatched

            Thread(target=run_unwatched, args=(self.runtime(ref.space), ref), daemon=True).start()

    def worker(self, space: str | None = None) -> "Worker":
        from mia.background.worker import Worker

        return Worker(self.stores, self.background, space)


def build_home(
    settings: Settings,
    *,
    tools: Iterable[Tool] = (),
    observe: Observer = _log_notice,
    stores: Stores | None = None,
) -> Home:
    model = _model(settings, settings.model)
    stores, turn_locks = (stores, None) if stores else _local_stores(settings)
    return Home(
        settings=settings,
        stores=stores,
        model=model,
        judge=_judge(settings, model),
        embedder=embedder(settings, notify=lambda text: observe(Event("notice", text))),
        tools=build_registry(settings, _page_text, tools),
        prompts=Prompts(settings.prompts),
        observe=observe,
        catalog=_catalog(settings, stores) if settings.mcp_servers else None,
        turn_locks=turn_locks,
    )


def aws_home(deployment: "Deployment", settings: Settings, observe: Observer = _log_notice) -> Home:
    from mia.cloud.executions import Executions

    home = build_home(settings, observe=observe, stores=deployment.stores())
    home.start_execution = Executions(deployment.machine_prefix).start
    return home


def deployed_home(stage: str) -> Home:
    """A deployment's stores and settings, reached from here with its owner's AWS credentials."""
    try:
        from mia.cloud.deployment import Deployment, settings_from, stack_outputs
    except ModuleNotFoundError as error:
        raise InvalidInput('This needs the AWS libraries: in the clone, `pip install ".[aws]"`.') from error

    outputs = stack_outputs(stage)
    deployment = Deployment.model_validate_json(outputs["Deployment"])
    home = aws_home(deployment, settings_from(json.loads(outputs["Settings"]) | deployment.secrets()))
    home.url = outputs["Url"]
    return home


@contextmanager
def open_mia(
    space: str = "default",
    *,
    tools: Iterable[Tool] = (),
    embedder: Embedder | None = None,
    stores: Stores | None = None,
    **settings: Any,
) -> Iterator["Mia"]:
    """Mia on this machine's stores, with background work running until the block ends.

    Keyword arguments override settings: `user="ilse"` stands for MIA_USER.
    An `embedder` or `stores` of your own take the place of those that the settings name.
    """
    if unknown := settings.keys() - Settings.model_fields.keys():
        raise InvalidInput(f"{min(unknown)} is not a setting.")
    home = build_home(load_settings(**settings), tools=tools, stores=stores)
    home.embedder = embedder or home.embedder
    try:
        mia = home.mia(space)
        with home.worker(space):
            try:
                yield mia
            finally:
                mia._discard_temporary()
        mia.catch_up()
    finally:
        home.stores.close()


def _model(settings: Settings, name: str) -> Model:
    return offline.OfflineModel() if name == offline.NAME else chat_model(settings, name)


def _judge(settings: Settings, model: Model) -> Model | None:
    if settings.judge is None:
        return None
    return model if settings.judge == settings.model else chat_model(settings, settings.judge)


def _chat_erasure() -> ChatErasure:
    from mia.erasure import chat

    return chat


def _page_text(page: "Download") -> tuple[str, list[str]]:
    from mia.transfer.importing.pages import page_text

    return page_text(page)


def _catalog(settings: Settings, stores: Stores) -> "Catalog":
    from mia.tools.mcp.catalog import Catalog

    return Catalog(settings, stores)


def _local_stores(settings: Settings) -> tuple[Stores, TurnLocks]:
    from mia.stores.local import LocalStores
    from mia.stores.local.turn_locks import FileTurnLocks

    return LocalStores(settings.home), FileTurnLocks(settings.home / "running")
