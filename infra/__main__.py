"""What `make deploy`, `make synth`, `make bootstrap` and `make redrive` run."""

import argparse
import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

from infra.config import ROOT, load_config
from infra.preflight import CDK, Preflight
from mia.cloud.deployment import Deployment, stack_name, stack_outputs
from mia.cloud.waking import Waker
from mia.errors import MiaError

say = partial(print, file=sys.stderr)


def deploy(stage: str, options: list[str]) -> None:
    checks = Preflight(load_config(stage), say)
    if not checks.run():
        raise MiaError("Nothing was deployed.")
    context = {"stage": stage, "secret-names": ",".join(checks.secrets), "concurrency": checks.concurrency}
    _cdk("deploy", *(f"--context={name}={value}" for name, value in context.items()), *options)
    url = stack_outputs(stage)["Url"]
    print(f"Mia is at {url}\n\nGet the first key, and talk to it:\n")
    print(f"  export MIA_URL={url} AWS_REGION={checks.region}")
    print(f"  export MIA_API_KEY=$(.venv/bin/mia keys create --stage {stage} --scope admin)")
    print("  .venv/bin/mia chat")


def synth(stage: str, options: list[str]) -> None:
    _cdk("synth", "--quiet", f"--context=stage={stage}", *options)
    print(f"The template is cdk.out/{stack_name(stage)}.template.json")


def bootstrap(stage: str, options: list[str]) -> None:
    checks = Preflight(load_config(stage), say)
    if not checks.identify():
        raise MiaError("Nothing was changed.")
    # Away from cdk.json, or the CDK would first build the app.
    _cdk("bootstrap", f"aws://{checks.account}/{checks.region}", *options, folder=ROOT / "infra")


def redrive(stage: str) -> None:
    outputs = stack_outputs(stage)
    waker = Waker(Deployment.model_validate_json(outputs["Deployment"]).table, json.loads(outputs["Queues"]))
    print(f"Dead letters sent again: {sum(map(waker.redrive, json.loads(outputs['DeadLetters'])))}")


def _cdk(*arguments: str, folder: Path = ROOT) -> None:
    environment = os.environ | {"CDK_DISABLE_CLI_TELEMETRY": "true"}
    try:
        subprocess.run([*CDK, *arguments], cwd=folder, env=environment, check=True)
    except FileNotFoundError as error:
        raise MiaError("The CDK needs Node.js, with npx: install it from nodejs.org.") from error
    except subprocess.CalledProcessError as error:
        raise MiaError(f"`cdk {arguments[0]}` failed; its output above says why.") from error


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m infra")
    parser.add_argument("command", choices=("deploy", "synth", "bootstrap", "redrive"))
    parser.add_argument("stage")
    parser.add_argument("options", nargs=argparse.REMAINDER, help="for the CDK")
    arguments = parser.parse_args()
    try:
        if arguments.command == "redrive":
            redrive(arguments.stage)
        else:
            command = {"deploy": deploy, "synth": synth, "bootstrap": bootstrap}[arguments.command]
            command(arguments.stage, arguments.options)
    except MiaError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
