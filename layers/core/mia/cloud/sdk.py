"""Clients for the AWS services that are not stores."""

import os
from typing import Any

from mia.stores.aws.clients import new_session


def client(service: Any) -> Any:
    from botocore.config import Config

    # By default one stalled call waits 60 s, which is twice what the gateway allows.
    config = Config(connect_timeout=2, read_timeout=5, retries={"mode": "standard", "total_max_attempts": 3})
    return new_session().client(service, config=config)


def share_region() -> None:
    """The AWS CLI and the CDK go by AWS_REGION first, which boto3 doesn't read."""
    if region := os.environ.get("AWS_REGION"):
        os.environ["AWS_DEFAULT_REGION"] = region
