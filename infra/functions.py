"""The Lambda functions, each with a role of its own that starts with nothing but its logs and traces."""

from aws_cdk import AssetHashType, Duration, Size
from aws_cdk import aws_iam as iam
from aws_cdk import aws_lambda as lambda_
from constructs import Construct

from infra.bundle import PYTHON, Bundle
from infra.common import acknowledge, log_group
from infra.config import Config

NAMES = ("api", "mcp", "slack", "chat", "tools", "verify", "extract", "index", "deliver", "wake")

_MEMORY_MB = {"wake": 512, "slack": 1769}
"""Slack waits for 3 s, and 1,769 MB buys a whole CPU."""
_RUNTIME = lambda_.Runtime(f"python{PYTHON}", lambda_.RuntimeFamily.PYTHON)


def metric_namespace(config: Config) -> str:
    return f"Mia/{config.stage}"


class Functions(Construct):
    def __init__(self, scope: Construct, id: str, config: Config, bundle: Bundle, step_seconds: int) -> None:
        super().__init__(scope, id)
        self._config = config
        self._code = lambda_.Code.from_asset(str(bundle.code))
        # The folder is named after what it was built from, which spares hashing 200 MB.
        libraries = lambda_.Code.from_asset(
            str(bundle.libraries), asset_hash=bundle.libraries.name, asset_hash_type=AssetHashType.CUSTOM
        )
        self._layers = [
            self._layer("Libraries", libraries),
            self._layer("Core", lambda_.Code.from_asset(str(bundle.core))),
        ]
        # API Gateway times out after 30 s.
        seconds = {
            "api": 29,
            "mcp": 29,
            "slack": 29,
            "extract": 300,
            "index": 300,
            "deliver": 120,
            "wake": 30,
        }
        self.roles = {name: self._role(name) for name in NAMES}
        self.all = {name: self._function(name, seconds.get(name, step_seconds)) for name in NAMES}

    def __getitem__(self, name: str) -> lambda_.Function:
        return self.all[name]

    def _layer(self, id: str, code: lambda_.Code) -> lambda_.LayerVersion:
        return lambda_.LayerVersion(
            self,
            id,
            layer_version_name=f"{self._config.name}-{id.lower()}",
            code=code,
            compatible_runtimes=[_RUNTIME],
            compatible_architectures=[lambda_.Architecture.ARM_64],
        )

    def _role(self, name: str) -> iam.Role:
        return iam.Role(self, f"{name.title()}Role", assumed_by=iam.ServicePrincipal("lambda.amazonaws.com"))

    def _function(self, name: str, seconds: int) -> lambda_.Function:
        logs = log_group(self, f"{name.title()}Logs", self._config)
        logs.grant_write(self.roles[name])
        function = lambda_.Function(
            self,
            name.title(),
            function_name=f"{self._config.name}-{name}",
            runtime=_RUNTIME,
            architecture=lambda_.Architecture.ARM_64,
            code=self._code,
            handler=f"functions.{name}.handler.handler",
            layers=self._layers,
            role=self.roles[name],
            memory_size=_MEMORY_MB.get(name, self._config.memory_mb),
            ephemeral_storage_size=Size.gibibytes(6) if name == "index" else None,  # for uploads and exports
            timeout=Duration.seconds(seconds),
            tracing=lambda_.Tracing.ACTIVE,
            log_group=logs,
            environment={
                # One service for all, so that a metric is the same whichever function counts it.
                "POWERTOOLS_SERVICE_NAME": "mia",
                "POWERTOOLS_METRICS_NAMESPACE": metric_namespace(self._config),
            },
        )
        acknowledge(self.roles[name], "IAM5[Resource::*]", "X-Ray and ListStreams take no resource.")
        acknowledge(function, "L1", "The layers' wheels and bytecode are built for this version of Python.")
        return function
