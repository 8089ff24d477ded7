"""Finds what would otherwise fail minutes into a deployment, and says how to mend it."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import boto3
from botocore.exceptions import BotoCoreError, ClientError

from infra import bedrock
from infra.config import FILE, Config, Serverless
from infra.workers import ENOUGH_CONCURRENCY, WORKERS, workers_within
from mia.agent.extraction import extract, second_reading
from mia.agent.goals import approval
from mia.agent.research import consolidator
from mia.agent.verification import judge
from mia.cloud.deployment import secret_variables, settings_from
from mia.cloud.sdk import client
from mia.errors import MiaError
from mia.llm import types as llm
from mia.llm.embeddings import embedder
from mia.llm.providers import chat_model
from mia.settings import Settings
from mia.stores.aws.failures import code, translated

CDK = ("npx", "--yes", "aws-cdk@2.1149.0")
OLDEST_NODE = 20
OLDEST_BOOTSTRAP = 6

_BOOTSTRAP_VERSION = "/cdk-bootstrap/hnb659fds/version"
_DEFAULT_KEY = "alias/aws/secretsmanager"
_COLLECTION_GROUP = "AWS::OpenSearchServerless::CollectionGroup"
_COMPILE_SECONDS = 180
MODEL_OUTPUTS = (extract.output_schema, consolidator.output_schema)
JUDGE_OUTPUTS = (judge.output_schema, second_reading.output_schema, approval.output_schema)
_HELLO = llm.Request(
    system="Be brief.",
    messages=[llm.Message(role="user", parts=[llm.Text(text="Say OK.")])],
    max_tokens=64,
    seconds=60,
)


class Caution(Exception):
    """Worth the owner's knowing, but no reason not to deploy."""


@dataclass
class Preflight:
    config: Config
    report: Callable[[str], None]
    region: str = ""
    account: str = ""
    concurrency: int = ENOUGH_CONCURRENCY
    secrets: dict[str, str] = field(default_factory=dict, repr=False)

    def run(self) -> bool:
        """Runs each check that can be run, so that one attempt names every remedy."""
        passed = [self._check("Node", self._node)]
        if not self.identify():
            return False
        passed += [
            self._check("Bootstrap", self._bootstrap),
            self._check("Lambda", self._concurrency),
            self._check("Search", self._search),
            self._check("Settings", self._secret),
        ]
        if passed[-1]:
            passed += [
                self._check("Model", self._models) and self._check("Schemas", self._schemas),
                self._check("Embeddings", self._embeddings),
                self._check("Subscriptions", self._subscriptions),
            ]
        return all(passed)

    def identify(self) -> bool:
        return self._check("Region", self._region) and self._check("Credentials", self._credentials)

    def _check(self, name: str, check: Callable[[], str]) -> bool:
        try:
            self.report(f"ok      {name}: {check()}")
        except Caution as caution:
            self.report(f"note    {name}: {caution}")
        except MiaError as error:
            self.report(f"FAILED  {name}: {error}")
            return False
        return True

    def _node(self) -> str:
        remedy = f"The CDK needs Node.js {OLDEST_NODE} or newer, with npx: install it from nodejs.org."
        if not (shutil.which("node") and shutil.which("npx")):
            raise MiaError(remedy)
        version = subprocess.run(["node", "--version"], capture_output=True, text=True, check=False).stdout
        major = re.match(r"v(\d+)", version)
        if not major or int(major[1]) < OLDEST_NODE:
            raise MiaError(f"Found {version.strip() or 'one that does not run'}. {remedy}")
        return version.strip()

    def _region(self) -> str:
        with translated("your AWS profile"):
            self.region = os.environ.get("AWS_REGION") or boto3.Session().region_name or ""
        if not self.region:
            raise MiaError("None is set. Run `aws configure`, or set AWS_REGION.")
        # The CDK reads the first and boto3 the second, and they must agree.
        os.environ["AWS_REGION"] = os.environ["AWS_DEFAULT_REGION"] = self.region
        return self.region

    def _credentials(self) -> str:
        try:
            identity = client("sts").get_caller_identity()
        except (BotoCoreError, ClientError) as error:
            raise MiaError(f"{error}. Run `aws configure` or `aws sso login`, or set AWS_PROFILE.") from error
        self.account = identity["Account"]
        return f"account {self.account}"

    def _bootstrap(self) -> str:
        with translated("the CDK's bootstrap version"):
            try:
                version = int(client("ssm").get_parameter(Name=_BOOTSTRAP_VERSION)["Parameter"]["Value"])
            except ClientError as error:
                if code(error) != "ParameterNotFound":
                    raise
                version = 0
        if version < OLDEST_BOOTSTRAP:
            raise MiaError(
                f"The CDK has {'an old' if version else 'no'} bootstrap in this region."
                f" Run `make bootstrap` once, as an administrator of account {self.account}."
            )
        return f"version {version}"

    def _secret(self) -> str:
        if name := self.config.secret:
            with translated(f"the secret {name}"):
                try:
                    text = client("secretsmanager").get_secret_value(SecretId=name).get("SecretString", "")
                except ClientError as error:
                    if code(error) != "ResourceNotFoundException":
                        raise
                    raise MiaError(
                        f"There is no secret {name}. Make it with `aws secretsmanager create-secret"
                        f" --name {name} --secret-string file://keys.json`."
                    ) from error
                key = client("secretsmanager").describe_secret(SecretId=name).get("KmsKeyId", _DEFAULT_KEY)
            if not key.endswith(_DEFAULT_KEY):
                raise MiaError(
                    f"The functions may not use the KMS key of the secret {name}. Run `aws secretsmanager"
                    f" update-secret --secret-id {name} --kms-key-id {_DEFAULT_KEY}`."
                )
            self.secrets = secret_variables(name, text)
        self.config.resolve(list(self.secrets))
        return f"{FILE.name}, and {len(self.secrets)} from the secret" if name else FILE.name

    def _settings(self) -> Settings:
        variables, _ = self.config.resolve(list(self.secrets))
        patience = {"MIA_MODEL_RETRIES": "1", "MIA_MODEL_TIMEOUT": str(_COMPILE_SECONDS)}
        return settings_from(variables | self.secrets | patience)

    def _models(self) -> str:
        settings = self._settings()
        names = [name for name in dict.fromkeys((settings.model, settings.judge)) if name and ":" in name]
        for name in names:
            try:
                chat_model(settings, name).complete(_HELLO)
            except MiaError as error:
                remedy = f" {bedrock.FIRST_USE}" if name.startswith("bedrock:") else ""
                raise MiaError(f"{error} Settings are in {FILE.name}.{remedy}") from error
        return ", judge ".join(names) or settings.model

    def _schemas(self) -> str:
        """Ask for each real schema, since a provider may take 90 s over one that it has not seen that day."""
        settings = self._settings()
        wanted = [
            (chat_model(settings, name), output())
            for name, outputs in ((settings.model, MODEL_OUTPUTS), (settings.judge, JUDGE_OUTPUTS))
            for output in outputs
            if name and ":" in name
        ]

        def ask(model: llm.Model, output: llm.Schema) -> None:
            try:
                model.complete(replace(_HELLO, output=output, seconds=_COMPILE_SECONDS))
            except MiaError as error:
                need = "Extraction, research and the judge need structured answers."
                raise MiaError(f"{error} {need}") from error

        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda each: ask(*each), wanted))
        return ", ".join(output.name for _, output in wanted) or "none needed"

    def _embeddings(self) -> str:
        settings = self._settings()
        if model := embedder(settings):
            model.embed(["OK"], query=True)
        return settings.embeddings

    def _subscriptions(self) -> str:
        """A first call starts a subscription, and calls work for a while even if that then fails."""
        settings = self._settings()
        names = (name.partition(":") for name in (settings.model, settings.judge or "", settings.embeddings))
        models = list(dict.fromkeys(model for provider, _, model in names if provider == "bedrock"))
        obstacles, unknown = [], []
        for model in models:
            try:
                if obstacle := _obstacle_to(model):
                    obstacles.append(f"{model}: {obstacle}")
            except Caution as caution:
                unknown.append(str(caution))
        if obstacles:
            raise MiaError(" ".join(obstacles))
        if unknown:
            raise Caution(" ".join(unknown))
        return "each Bedrock model is available" if models else "none needed"

    def _concurrency(self) -> str:
        with _optional("the account's Lambda quota"):
            limits = client("lambda").get_account_settings()["AccountLimit"]
        self.concurrency = limits["UnreservedConcurrentExecutions"]
        if self.concurrency < ENOUGH_CONCURRENCY:
            workers = sum(workers_within(self.concurrency).values())
            raise Caution(
                f"This account may run {self.concurrency} functions at once, so background work gets"
                f" {workers} in place of {sum(WORKERS.values())}, and a busy moment will be throttled. Run"
                " `aws service-quotas request-service-quota-increase --service-code lambda --quota-code"
                " L-B99A9384 --desired-value 1000`, and deploy again once that is granted."
            )
        return f"{self.concurrency:,} functions at once"

    def _search(self) -> str:
        if not isinstance(self.config.search, Serverless):
            return self.config.search.kind
        with _optional("the region's resource types"):
            try:
                found = client("cloudformation").describe_type(Type="RESOURCE", TypeName=_COLLECTION_GROUP)
            except ClientError as error:
                if code(error) != "TypeNotFoundException":
                    raise
                found = {"Schema": "{}"}
        if "Generation" not in json.loads(found["Schema"]).get("properties", {}):
            raise MiaError(
                f"{self.region} has no Serverless NextGen collections."
                f' Choose another region, or set kind = "domain" under [search] in {FILE.name}.'
            )
        return "the region has NextGen collections"


def _obstacle_to(model: str) -> str | None:
    if not (name := bedrock.foundation_model(model)):
        raise Caution(f"{model} names no model, so its subscription was not checked.")
    with _optional(f"the availability of {name}"):
        return bedrock.obstacle(client("bedrock").get_foundation_model_availability(modelId=name))


@contextmanager
def _optional(what: str) -> Iterator[None]:
    """For a look that deploying doesn't need, and that the caller's role may not allow."""
    try:
        with translated(what):
            yield
    except MiaError as error:
        raise Caution(f"Not checked. {error}") from error
