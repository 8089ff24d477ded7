"""One stage of Mia."""

import json
import math
from collections.abc import Sequence

from aws_cdk import CfnOutput, Stack
from constructs import Construct

from infra.access import ACCESS, grant_models, grant_secret, holders
from infra.api import Api
from infra.background import Background
from infra.bundle import Bundle
from infra.config import Config
from infra.functions import Functions
from infra.machines import Machines
from infra.monitoring import Monitoring
from infra.search import Search
from infra.storage import Storage
from infra.workers import ENOUGH_CONCURRENCY
from mia.cloud import deployment, waking

_STEP_MARGIN = 30
"""Seconds for a step to store its result, after it has used up the turn's time."""


class MiaStack(Stack):
    def __init__(
        self,
        scope: Construct,
        config: Config,
        bundle: Bundle,
        *,
        secret_names: Sequence[str] = (),
        concurrency: int = ENOUGH_CONCURRENCY,
    ) -> None:
        """`secret_names` are the variables in the secret, and `concurrency` is the account's Lambda quota."""
        super().__init__(
            scope, config.name, description="Mia, an assistant with a memory that can be trusted"
        )
        variables, settings = config.resolve(list(secret_names))
        step_seconds = math.ceil(settings.turn_seconds) + _STEP_MARGIN

        storage = Storage(self, "Storage", config.data)
        search = Search(self, "Search", config)
        functions = Functions(self, "Functions", config, bundle, step_seconds)
        machines = Machines(self, "Machines", config, functions, step_seconds)
        background = Background(self, "Background", storage, functions, concurrency)
        api = Api(self, "Api", config, functions["api"])
        api.route("/mcp", functions["mcp"])
        api.route("/slack/events", functions["slack"])
        api.route("/slack/commands", functions["slack"])
        Monitoring(self, "Monitoring", config, api, functions, machines, background)

        roles = functions.roles
        for access, grant in {
            "table": storage.grant_table,
            "read files": storage.grant_read_files,
            "write files": storage.grant_write_files,
            "delete files": storage.grant_delete_files,
            "start turns": machines.grant_start,
        }.items():
            for role in holders(roles, access):
                grant(role)
        search.grant(holders(roles, "search"), holders(roles, "index"))
        grant_models(self, roles, settings)
        if config.secret:
            grant_secret(self, roles, config.secret)

        parts = deployment.Deployment(
            table=storage.table.table_name,
            bucket=storage.bucket.bucket_name,
            search_endpoint=search.endpoint,
            search_service=search.service,
            search_index=search.index,
            machine_prefix=machines.prefix,
            secret=config.secret,
        ).model_dump_json()
        queues = json.dumps({name: queue.queue_url for name, queue in background.queues.items()})
        for name in ACCESS["table"]:
            for variable, value in (variables | bundle.variables | {deployment.VARIABLE: parts}).items():
                functions[name].add_environment(variable, value)
        functions["wake"].add_environment("MIA_TABLE", storage.table.table_name)
        functions["wake"].add_environment(waking.VARIABLE, queues)

        # INJECT_FAILURE may name one of the owner's tools, which only the functions have.
        portable = {name: value for name, value in variables.items() if name != "INJECT_FAILURE"}
        for name, value in {
            "Url": api.http.api_endpoint,
            "Deployment": parts,
            "Settings": json.dumps(portable),
            "Queues": queues,
            "DeadLetters": json.dumps([queue.queue_url for queue in background.dead_letters]),
        }.items():
            CfnOutput(self, name, value=value)
