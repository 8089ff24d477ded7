"""Mia as its users meet it, over HTTP: deployed on ministack, or served on a laptop.

`site` runs a test in each; `aws_site` and `local_site` in one. Every test has spaces of its own.
"""

import secrets
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx2
import pytest

from infra.bundle import HOST, build
from infra.config import Config
from mia.access import Keys
from mia.agent.turn.records import TURNS
from mia.background.upkeep import Upkeep
from mia.channels.http import create_app
from mia.client.remote import Connection
from mia.cloud.deployment import Deployment, settings_from
from mia.factory import build_home, deployed_home
from mia.stores.jobs import Lane
from tests.support.aws import everything_stored, refresh
from tests.support.cloud.relay import Relay
from tests.support.cloud.stack import OWNER, SECRET, DeployedStack
from tests.support.homes import passing_judge
from tests.support.slack import Workspace
from tests.support.waiting import eventually

OWN = Path(__file__).parents[2] / "deployed/own"
STAGE = "test"


class Client:
    """One user of one space."""

    def __init__(self, site, space, user, scope):
        self.site, self.space = site, space
        self.key, _ = Keys(site.home.stores).create(space, user, scope)
        self._headers = {"Authorization": f"Bearer {self.key}"}

    def send(self, method, path, body=None, **headers):
        return self.site.http.request(method, path, json=body, headers=self._headers | headers)

    def get(self, path):
        return self._json(self.send("GET", path))

    def post(self, path, **body):
        return self._json(self.send("POST", path, body))

    def chat(self, message, conversation_id="talk", **more):
        return self.ended(self.post("/chat", message=message, conversation_id=conversation_id, **more))

    def ended(self, turn):
        """It watches the table, since a request costs the emulator ten times as much."""
        table = self.site.home.stores.table(self.space)
        eventually(lambda: TURNS.get(table, turn["id"]).record.answer)
        return self.get(f"/turns/{turn['id']}")

    def found(self, query):
        return [hit["text"] for hit in self.post("/search", query=query)["items"]]

    def backlog(self):
        return {each["lane"]: each for each in self.get("/pending")["items"]}

    def settle(self, left=(), *, unaided=False):
        """Wait until the background has done everything but the work in the lanes `left`.

        A worker lets rendering wait for seconds, and a job that an erasure held up waits for the sweeper's
        minute. So both are done from here, unless `unaided`.
        """
        done = {"unread", *left}
        if not unaided:
            eventually(lambda: self._has_only({"render", *done}, unaided))
            self.site.home.background(self.space).work(Lane.RENDER)
        eventually(lambda: self._has_only(done, unaided))
        self.site.show_index()

    def _has_only(self, lanes, unaided):
        """If other lanes have work, it waits for those alone, since /pending reads them all."""
        if busy := [Lane(each) for each in self.backlog().keys() - lanes]:
            upkeep = Upkeep(self.site.home.runtime(self.space))
            eventually(lambda: not upkeep.backlog(busy), nudge=None if unaided else self.site.sweep)
        return not busy

    def _json(self, response):
        assert response.status_code in (200, 201, 202), response.text
        return response.json()


class Site:
    def __init__(self, model, relay):
        self.model, self.relay = model, relay

    def client(self, space=None, user="ilse", scope="admin"):
        return Client(self, space or f"s{secrets.token_hex(5)}", user, scope)

    def sweep(self):
        """A laptop's worker looks for due jobs all the time."""

    def is_merging(self, space):
        """Whether recall still adds records from the table to what the index finds."""
        self.sweep()
        jobs = self.home.runtime(space).memory.jobs
        return bool(jobs.first(Lane.INDEX, 1) or jobs.first(Lane.BULK_INDEX, 1))

    @contextmanager
    def intercepting(self, interceptor):
        self.relay.interceptors.append(interceptor)
        try:
            yield
        finally:
            self.relay.interceptors.remove(interceptor)


class LocalSite(Site):
    def __init__(self, model, relay, folder):
        super().__init__(model, relay)
        self._folder, self.running = folder, ExitStack()
        self.change()

    def change(self, *, only=(), **variables):
        """Start again with these settings."""
        from fastapi.testclient import TestClient

        self.running.close()
        deployed, _ = _config(self.relay, variables).resolve([])
        own = {"MIA_HOME": self._folder, "MIA_PROMPTS": OWN / "prompts", "MIA_TOOLS": OWN / "tools.py"}
        self.home = build_home(settings_from(deployed | own | SECRET))
        self.home.delivers = True
        self.running.callback(self.home.stores.close)
        self.running.enter_context(self.home.worker())
        self.http = self.running.enter_context(TestClient(create_app(self.home)))

    def show_index(self):
        assert self.home.stores.index("any").lag == 0

    def holding(self, word):
        files = (each for each in self._folder.rglob("*") if each.is_file())
        return [each.name for each in files if word.lower().encode() in each.read_bytes().lower()]


class AwsSite(Site):
    def __init__(self, model, stack):
        super().__init__(model, stack.relay)
        self.stack, self.home = stack, deployed_home(STAGE)
        host = urlsplit(self.home.url).netloc
        self.http = httpx2.Client(base_url=stack.url, headers={"Host": host}, timeout=120, trust_env=False)

    def change(self, *, only=(), **variables):
        """Deploy again with these settings. They last until the test ends.

        `only` names the functions that read them, and spares the others a cold start.
        """
        self.stack.deploy(_config(self.relay, variables), only)
        self.home.stores.close()
        self.home = deployed_home(STAGE)

    def sweep(self):
        self.stack.invoke("wake", {})  # in place of waiting for the sweeper's minute

    def show_index(self):
        refresh(self.relay.servers["search"])

    def everything_stored(self):
        deployment = Deployment.model_validate_json(self.stack.outputs["Deployment"])
        index = self.relay.servers["search"], deployment.search_index
        return everything_stored(self.stack.client, deployment.table, deployment.bucket, *index)

    def holding(self, word):
        """The places whose name or raw content has the word, in any letter case."""
        places, needle = self.everything_stored(), word.lower().encode()
        return [name for name, content in places.items() if needle in (name.encode() + content).lower()]


def _config(relay, variables):
    settings = {
        "AWS_ENDPOINT_URL_BEDROCK_RUNTIME": relay.url(OWNER, "bedrock"),
        "MIA_SLACK_API_URL": relay.url(OWNER, "slack"),
        "MIA_RATE_LIMIT": "100000",
        "MIA_MODEL_RETRIES": "0",
        "MIA_TOOL_RETRY_DELAY": "0",
        "MIA_INDEX_WAIT": "20",  # on a busy machine, importing the client takes longer than the default
    }
    return Config(
        stage=STAGE,
        secret="mia/test",
        prompts=OWN / "prompts",
        tools=OWN / "tools.py",
        settings=settings | variables,
        search={"kind": "existing", "endpoint": relay.url(OWNER, "search")},
    )


@pytest.fixture
def bedrock(model_server):
    """Its judge passes every reply, and its extraction finds nothing."""
    model_server.structured = passing_judge
    return model_server


@pytest.fixture(scope="session")
def deployed_stack(ministack_url, opensearch_url, default_stack, domain_stack, tmp_path_factory):
    with Relay(aws=ministack_url, search=opensearch_url, bedrock=None, slack=None) as relay:
        config = _config(relay, {})
        bundle = build(config, tmp_path_factory.mktemp("deployed"), HOST)
        stack = DeployedStack(ministack_url, relay, bundle, default_stack, domain_stack)
        stack.deploy(config)
        yield stack


@pytest.fixture
def aws_site(deployed_stack, bedrock, monkeypatch, request):
    """Fails the test if a function has made a call that its role does not allow."""
    monkeypatch.setenv("AWS_ENDPOINT_URL", deployed_stack.url)
    monkeypatch.setitem(deployed_stack.relay.servers, "bedrock", f"{bedrock.url}/bedrock")
    usual = _config(deployed_stack.relay, {})
    if deployed_stack.config != usual and not request.node.get_closest_marker("redeploys"):
        deployed_stack.deploy(usual)
    site = AwsSite(bedrock, deployed_stack)
    with closing(site.http):
        yield site
    site.home.stores.close()
    denied, deployed_stack.denied = deployed_stack.denied, []
    assert denied == [], "infra/access.py does not allow these calls"


@pytest.fixture
def gateway_url(aws_site, monkeypatch):
    """For MIA_URL. The emulator knows the API by a name that may not resolve, so that goes as a header."""
    url, connect = aws_site.stack.url, Connection.__init__

    def name_the_host(request):
        if request.url.port == urlsplit(url).port:
            request.headers["Host"] = aws_site.http.headers["Host"]

    def connect_to_the_emulator(self, address, *more):
        assert address == aws_site.home.url
        connect(self, url, *more)
        self._http.event_hooks = {"request": [name_the_host]}

    monkeypatch.setattr(Connection, "__init__", connect_to_the_emulator)
    return aws_site.home.url


@pytest.fixture
def local_site(bedrock, tmp_path, monkeypatch):
    for name, value in SECRET.items():
        monkeypatch.setenv(name, value)
    with Relay(bedrock=f"{bedrock.url}/bedrock", slack=None) as relay:
        monkeypatch.setenv("MIA_SLACK_API_URL", relay.url(OWNER, "slack"))  # for a command with that token
        site = LocalSite(bedrock, relay, tmp_path / "home")
        yield site
        site.running.close()


@contextmanager
def in_slack(site):
    """The workspace that the site's bot token belongs to."""
    with Workspace() as slack:
        site.relay.servers["slack"], slack.response_base = slack.url, site.relay.url(OWNER, "slack")
        try:
            yield slack
        finally:
            site.relay.servers["slack"] = None


@pytest.fixture(params=["local", pytest.param("aws", marks=pytest.mark.slow)])
def site(request):
    return request.getfixturevalue(f"{request.param}_site")
