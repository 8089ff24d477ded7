"""Finds in seconds what would otherwise fail minutes into a deployment, and says how to mend it."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import boto3
from botocore.exceptions import BotoCoreError, ClientError

from infra.config import FILE, Config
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
_BEDROCK_REMEDY = (
    " An account's first use of Claude needs Anthropic's use-case form, in the Bedrock console's model"
    " catalog, and a caller who may aws-marketplace:Subscribe."
)
_VERDICT = llm.Schema(
    "Verdict", "Says OK.", {"type": "object", "properties": {"ok": {"type": "boolean"}}, "required": ["ok"]}
)


@dataclass
class Preflight:
    config: Config
    report: Callable[[str], None]
    region: str = ""
    account: str = ""
    secrets: dict[str, str] = field(default_factory=dict, repr=False)

    def run(self) -> bool:
        """Runs each check that can be run, so that one attempt names every remedy."""
        passed = [self._check("Node", self._node)]
        if not self.identify():
            return False
        passed += [self._check("Bootstrap", self._bootstrap), self._check("Settings", self._secret)]
        if passed[-1]:
            passed += [self._check("Model", self._models), self._check("Embeddings", self._embeddings)]
        return all(passed)

    def identify(self) -> bool:
        return self._check("Region", self._region) and self._check("Credentials", self._credentials)

    def _check(self, name: str, check: Callable[[], str]) -> bool:
        try:
            self.report(f"ok      {name}: {check()}")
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
        return settings_from(variables | self.secrets | {"MIA_MODEL_RETRIES": "1"})

    def _models(self) -> str:
        settings = self._settings()
        names = list(dict.fromkeys(filter(None, (settings.model, settings.judge))))
        hello = llm.Message(role="user", parts=[llm.Text(text="Say OK.")])
        request = llm.Request(system="Be brief.", messages=[hello], max_tokens=64, seconds=60)
        for name in (each for each in names if ":" in each):
            try:
                model = chat_model(settings, name)
                model.complete(request)
            except MiaError as error:
                remedy = _BEDROCK_REMEDY if name.startswith("bedrock:") else ""
                raise MiaError(f"{error} Settings are in {FILE.name}.{remedy}") from error
            try:
                model.complete(replace(request, output=_VERDICT))
            except MiaError as error:
                raise MiaError(
                    f"{error} Extraction, research and the judge need structured answers."
                ) from error
        return ", judge ".join(names)

    def _embeddings(self) -> str:
        settings = self._settings()
        if model := embedder(settings):
            model.embed(["OK"], query=True)
        return settings.embeddings
