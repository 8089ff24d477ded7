"""Has schemathesis try every route of a server of its own. Any 5xx is a fault."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import httpx2

from benchmarks.reliability.client import Client, Json, connect
from benchmarks.reliability.outcome import Outcome
from benchmarks.reliability.servers import Server, bare_environment, new_key
from mia.access import Keys
from mia.stores.local import LocalStores

# Without it, Slack's routes would only say that they are not set up.
_SETTINGS = {"MIA_SLACK_SIGNING_SECRET": "fuzz"}
_SPACE = "app-team"
_PATH_NAMES = {"spaces": "space"}


def fuzz(url: str, settings: str, folder: Path, *, examples: int, phases: str, seed: int) -> Outcome:
    events = folder / "events.ndjson"
    (folder / "schemathesis.toml").write_text(settings)
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{url}/openapi.json"),
        *("--checks", "not_a_server_error"),
        *("--phases", phases, "--max-examples", str(examples), "--seed", str(seed)),
        *("--generation-database", "none", "--suppress-health-check", "all", "--continue-on-failure"),
        *("--no-shrink", "--max-redirects", "0", "--request-timeout", "120", "--warnings", "off"),
        *("--report-ndjson-path", str(events)),
    ]
    done = subprocess.run(command, cwd=folder, env=bare_environment(), capture_output=True, text=True)
    statuses: dict[str, list[int]] = defaultdict(list)
    labels = set()  # it also tries methods that a path does not have
    for line in events.read_text().splitlines() if events.exists() else ():
        recorder = json.loads(line).get("ScenarioFinished", {}).get("recorder", {})
        labels.add(recorder.get("label"))
        for id, exchange in recorder.get("interactions", {}).items():
            case = recorder["cases"][id]["value"]
            if response := exchange.get("response"):
                statuses[f"{case['method']} {case['path']}"].append(response["status_code"] // 100)
    kinds = [kind for each in statuses.values() for kind in each]
    routes = [each for route, each in statuses.items() if route in labels]
    row: dict[str, float] = {
        "routes": len(routes),
        "of which gave a 2xx": sum(2 in each for each in routes),
        "requests": len(kinds),
    }
    row |= {f"{kind}xx": kinds.count(kind) for kind in (2, 4, 5)}
    return Outcome(
        {"schemathesis": row}, [done.stdout + done.stderr] if done.returncode or not row["2xx"] else []
    )


def _furnish(client: Client) -> dict[str, list[str]]:
    """Store a few things of each kind, and return their ids by the route that they stand under."""
    ids = defaultdict(list)
    for n in range(5):
        made: dict[str, tuple[str, str, Json | None]] = {
            "turns": ("POST", "/chat", {"message": f"Crate{n}'s owner is Tove", "conversation_id": f"c{n}"}),
            "facts": ("POST", "/facts", {"subject": "Tove", "attribute": f"door {n}", "value": "Porto"}),
            "notes": ("POST", "/notes", {"title": "Doors", "content": f"Door {n} sticks"}),
            "documents": ("PUT", "/documents", {"source": f"{n}.md", "title": "Doors", "text": "Oil them."}),
            "imports": ("POST", "/imports", {"name": f"{n}.jsonl", "size": 100}),
            "exports": ("POST", "/exports", None),
        }
        for route, request in made.items():
            ids[route].append(client.send(*request)["id"])
        ids["conversations"].append(f"c{n}")
    return ids | {"messages": ids["turns"], "spaces": [_SPACE]}


def _oauth_values(http: httpx2.Client) -> str:
    """Settings under which most of OAuth's requests come from a registered client."""
    redirect = "http://127.0.0.1/callback"
    metadata = {"redirect_uris": [redirect], "token_endpoint_auth_method": "none"}
    client = {"client_id": http.post("/oauth/register", json=metadata).json()["client_id"]}
    query = client | {"redirect_uri": redirect, "response_type": "code", "code_challenge": "c" * 43}
    query |= {"code_challenge_method": "S256", "resource": str(http.base_url)}
    request = {"request": http.get("/oauth/authorize", params=query).headers["Location"].partition("=")[2]}
    values = {
        "GET /oauth/authorize": ("query", query),
        "GET /oauth/consent": ("query", request),
        "POST /oauth/consent": ("body", request),
        "POST /oauth/token": ("body", client),
        "POST /oauth/revoke": ("body", client),
    }
    settings = [
        f"[dictionaries.{name}]\nvalues = {json.dumps([value])}" for name, value in (query | request).items()
    ]
    for route, (place, fields) in values.items():
        settings.append(f'[[operations]]\ninclude-name = "{route}"\n[operations.parameters]')
        settings += (f'"{place}.{name}" = {{ dictionary = "{name}", probability = 0.9 }}' for name in fields)
    return "\n".join(settings)


def _favouring(ids: dict[str, list[str]]) -> str:
    """Settings under which most requests name something that exists, and so get past the 404."""
    return "".join(
        f"[dictionaries.{route}]\nvalues = {json.dumps(values)}\n"
        f'[[operations]]\ninclude-path-regex = "^/{route}/"\n'
        f"[operations.parameters]\n'path.{_PATH_NAMES.get(route, 'id')}'"
        f' = {{ dictionary = "{route}", probability = 0.8 }}\n'
        for route, values in ids.items()
    )


def run(folder: Path, *, examples: int, phases: str, seed: int) -> Outcome:
    with closing(LocalStores(folder / "home")) as stores:
        key, _ = Keys(stores).create_for_prefix("app-", "ilse", "admin")
    header = (
        f'headers = {{{{ Authorization = "Bearer {key}", Mia-User = "ilse", Mia-Space = "{{}}" }}}}\n'.format
    )
    # Erasing the whole space would leave the other routes nothing to work on.
    keys = f'{header(_SPACE)}[[operations]]\ninclude-name = "DELETE /memory"\n{header("app-spare")}'
    with Server(folder / "home", **_SETTINGS) as server, connect(server.url) as http:
        ids = _furnish(Client([http], new_key(folder / "home", _SPACE)))
        settings = keys + _favouring(ids) + _oauth_values(http)
        outcome = fuzz(server.url, settings, folder, examples=examples, phases=phases, seed=seed)
        if "Traceback" in server.log or "Incident" in server.log:  # background work answers no request
            outcome.faults.append(server.log)
    return outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=int, default=20, help="for each route")
    parser.add_argument("--phases", default="coverage,fuzzing,stateful")
    parser.add_argument("--seed", type=int, default=1)
    with tempfile.TemporaryDirectory(prefix="mia-fuzz-") as folder:
        run(Path(folder), **vars(parser.parse_args())).report()


if __name__ == "__main__":
    main()
