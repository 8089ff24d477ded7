"""What the CDK command line runs. `make deploy` gives it its context."""

import sys

from aws_cdk import App

from infra.bundle import BUILD, build
from infra.config import load_config
from infra.stack import MiaStack
from infra.workers import ENOUGH_CONCURRENCY
from mia.errors import MiaError


def main() -> None:
    app = App()
    context = app.node.try_get_context
    config = load_config(context("stage") or "prod")
    secret_names = [name for name in (context("secret-names") or "").split(",") if name]
    concurrency = int(context("concurrency") or ENOUGH_CONCURRENCY)
    bundle = build(config, BUILD / config.name)
    MiaStack(app, config, bundle, secret_names=secret_names, concurrency=concurrency)
    app.synth()


if __name__ == "__main__":
    try:
        main()
    except MiaError as error:
        sys.exit(str(error))
