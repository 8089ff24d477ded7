"""Each function's cold import, against that of the libraries which it can't do without.

Run it with `python -m benchmarks.cold_start`. It fails if a function takes over 1.3 times as long.
"""

import json
import os
import subprocess
import sys
from typing import NamedTuple

from infra.bundle import BUILD, HOST, Bundle, build
from infra.config import Config
from mia.cloud import deployment, waking

LIMIT = 1.3
RUNS = 9

_EVERYWHERE = ("aws_lambda_powertools", "boto3", "pydantic.main")
_SETTINGS = "pydantic_settings"
_BATCHES = "aws_lambda_powertools.utilities.batch"
_TRACES = "aws_xray_sdk.core"
_SEARCH = "opensearchpy"
LIBRARIES = {
    "api": (_SETTINGS, "fastapi", "mangum"),
    "mcp": (_SETTINGS, "fastapi", "mangum", "mcp.server"),
    "slack": (),
    "chat": (_SETTINGS, _TRACES, "anthropic", _SEARCH),
    "tools": (_SETTINGS, _TRACES, _SEARCH),
    "verify": (_SETTINGS, _TRACES, "anthropic"),
    "extract": (_SETTINGS, _BATCHES, "anthropic"),
    "index": (_SETTINGS, _BATCHES, _SEARCH),
    "deliver": (_SETTINGS, _BATCHES),
    "wake": (),
}
"""What a function's usual first call loads. It counts on both sides, even where it is imported lazily."""

_FIRST_USE = {
    "boto3": "boto3.client('dynamodb')",
    "fastapi": "fastapi.APIRouter().get('/')(lambda query='': None)",
}
"""Much of these loads only with the first client or route, whoever makes it."""

_WIRING = {
    "api": "handler.app_with('{}')",
    "mcp": "from functions.api.handler import app_with; app_with('{}')",
    "slack": "handler.stores()",
    "wake": "handler.waker()",
    "other": "from functions.common.home import home; home()",
}
_MARK = "import time; floor = time.process_time()"
_REPORT = "import json, sys; print(json.dumps([floor, time.process_time() - floor, list(sys.modules)]))"
_PARTS = deployment.Deployment(
    table="t", bucket="b", search_endpoint="", search_service="aoss", search_index="i", machine_prefix=""
)


class Start(NamedTuple):
    libraries: float
    """Seconds of CPU, from the start of the process."""
    own: float
    """Seconds of CPU after that."""
    modules: list[str]


def start_function(bundle: Bundle, name: str, libraries: tuple[str, ...] = ()) -> Start:
    """Load the libraries, then import the handler and wire its Mia, which connects to nothing.

    One process does both, so that a busy spell slows both.
    """
    wiring = _WIRING.get(name, _WIRING["other"])
    return _run(bundle, *_imports(libraries), _MARK, f"from functions.{name} import handler", wiring)


def _imports(libraries: tuple[str, ...]) -> list[str]:
    uses = [_FIRST_USE[name] for name in libraries if name in _FIRST_USE]
    return [*(f"import {name}" for name in libraries), *uses]


def _run(bundle: Bundle, *lines: str) -> Start:
    """With nothing on the path but what is deployed, and no writing of bytecode."""
    folders = (bundle.code, bundle.core / "python", bundle.libraries / "python")
    environment = Config(stage="prod").resolve([])[0] | {
        "PYTHONPATH": os.pathsep.join(map(str, folders)),
        "LAMBDA_TASK_ROOT": str(bundle.code),  # or Powertools would not load X-Ray
        "AWS_ACCESS_KEY_ID": "unused",
        "AWS_SECRET_ACCESS_KEY": "unused",
        "AWS_DEFAULT_REGION": "eu-west-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "MIA_TABLE": "t",
        deployment.VARIABLE: _PARTS.model_dump_json(),
        waking.VARIABLE: "{}",
    }
    command = [sys.executable, "-S", "-B", "-c", "\n".join([*lines, _REPORT])]
    return Start(*json.loads(subprocess.check_output(command, env=environment, cwd=bundle.code)))


def main() -> None:
    bundle = build(Config(stage="prod"), BUILD / "benchmark", HOST)
    print("| Function | Its libraries, s | With Mia, s | Ratio |\n|---|---|---|---|")
    ratios = []
    for name, libraries in LIBRARIES.items():
        runs = [start_function(bundle, name, (*_EVERYWHERE, *libraries)) for _ in range(RUNS)]
        floor = min(run.libraries for run in runs)
        whole = floor + min(run.own for run in runs)
        ratios.append(whole / floor)
        print(f"| {name} | {floor:.2f} | {whole:.2f} | {ratios[-1]:.2f} |", flush=True)
    if max(ratios) > LIMIT:
        sys.exit(f"A function takes more than {LIMIT} times as long as its libraries.")


if __name__ == "__main__":
    main()
