"""Where a deployment's parts are. The stack gives this to its functions and shows it in its outputs."""

import json
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, Self

from botocore.exceptions import ClientError
from pydantic import BaseModel

from mia.cloud.sdk import client, share_region
from mia.errors import InvalidInput, NotFound
from mia.stores.aws import AwsStores
from mia.stores.aws.failures import code, translated

if TYPE_CHECKING:
    from mia.settings import Settings

VARIABLE = "MIA_DEPLOYMENT"


class Deployment(BaseModel):
    table: str
    bucket: str
    search_endpoint: str
    search_service: Literal["aoss", "es", "none"]
    search_index: str
    machine_prefix: str
    """Followed by a plan's name, this is the ARN of that plan's state machine."""
    secret: str | None = None

    @classmethod
    def of_function(cls, environment: Mapping[str, str]) -> Self:
        return cls.model_validate_json(environment[VARIABLE])

    def stores(self) -> AwsStores:
        service = None if self.search_service == "none" else self.search_service
        return AwsStores(self.table, self.bucket, self.search_endpoint, service, self.search_index)

    def secrets(self) -> dict[str, str]:
        """The variables that are kept in Secrets Manager."""
        if not self.secret:
            return {}
        with translated(f"the secret {self.secret}"):
            text = client("secretsmanager").get_secret_value(SecretId=self.secret).get("SecretString", "")
        return secret_variables(self.secret, text)


def secret_variables(name: str, text: str) -> dict[str, str]:
    try:
        variables = json.loads(text)
    except ValueError:
        variables = None
    if not (isinstance(variables, dict) and all(isinstance(value, str) for value in variables.values())):
        raise InvalidInput(f'The secret {name} must be a JSON object, such as {{"OPENAI_API_KEY": "..."}}.')
    return variables


def stack_name(stage: str) -> str:
    # A collection group's name, the longest made from it, has 32 characters at most.
    if not re.fullmatch(r"[a-z][a-z0-9]{0,15}", stage):
        raise InvalidInput("A stage's name is 1 to 16 of a-z and 0-9, and starts with a letter.")
    return f"mia-{stage}"


def stack_outputs(stage: str) -> dict[str, str]:
    """Each command on a deployment begins here, so this also settles the region for its later calls."""
    share_region()
    name = stack_name(stage)
    with translated(f"the stack {name}"):
        cloudformation = client("cloudformation")
        try:
            (stack,) = cloudformation.describe_stacks(StackName=name)["Stacks"]
        except ClientError as error:
            if code(error) != "ValidationError":
                raise
            raise NotFound(
                f"There is no stack {name} in {cloudformation.meta.region_name}."
                f" Check AWS_PROFILE and AWS_REGION, or run `make deploy STAGE={stage}`."
            ) from error
    if not stack.get("Outputs"):
        raise NotFound(f"The stack {name} is not ready: its status is {stack['StackStatus']}.")
    return {output["OutputKey"]: output["OutputValue"] for output in stack["Outputs"]}


def settings_from(variables: Mapping[str, str]) -> "Settings":
    """These variables and the defaults, with nothing from this machine's environment or `.env`."""
    from mia.settings import Settings, load_settings, variable_name  # `slack` starts without them

    fields: dict[str, Any] = {
        name: variables.get(variable_name(name)) or field.get_default(call_default_factory=True)
        for name, field in Settings.model_fields.items()
    }
    return load_settings(_env_file=None, **fields)
