"""Real servers for the slow tests, each started once a run, on loopback only."""

import contextlib
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
import urllib.request
from collections import Counter
from pathlib import Path

import pytest

SERVICES = Path(__file__).parents[2] / ".services"
START_SECONDS = 300
STOP_SECONDS = 20
_NICE = 5
_A_SERVICE = re.compile(r"\[.*(?:aws|ministack|opensearch|_stack)")

# Ignores the proxy settings, which would send a loopback request elsewhere.
open_url = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


def pytest_configure(config):
    config.addinivalue_line("markers", "sampled: `make quick` runs every fourth of its cases")
    config.addinivalue_line("markers", "soak: a long run on the emulated stack, left to `make soak`")
    config.addinivalue_line("markers", "soak_on_aws: its case on the emulator is left to `make soak`")
    config.addinivalue_line("markers", "redeploys: it begins by changing the emulated stack's settings")


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    cases = Counter()
    for item in items:
        if item.get_closest_marker("sampled"):
            if cases[item.function] % 4:
                item.add_marker(pytest.mark.slow)
            cases[item.function] += 1
        if {"opensearch_url", "ministack_url", "browser", "released"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)
        # One worker takes all that need the servers or the layers, so that those are made once.
        asks_as_it_runs = item.get_closest_marker("slow") and _A_SERVICE.search(item.name)
        if asks_as_it_runs or {"opensearch_url", "ministack_url", "bundle"} & set(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group("services"))
            if item.get_closest_marker("soak_on_aws"):
                item.add_marker(pytest.mark.soak)
    # Last, so that the usual settings need not be deployed again, which restarts every function.
    items.sort(key=lambda item: bool(item.get_closest_marker("redeploys")))


def pytest_runtest_setup(item):
    """The tests that share the servers run in turn and take longest, so the other workers give way."""
    is_worker = hasattr(item.config, "workerinput")
    if is_worker and hasattr(os, "nice") and not item.get_closest_marker("xdist_group"):
        os.nice(max(0, _NICE - os.nice(0)))


@pytest.fixture(scope="session")
def opensearch_url():
    prefix = _installed("opensearch", "OpenSearch")
    home = prefix / "libexec/opensearch"
    port, transport_port = free_ports(2)
    # Not under pytest's own folder, which only its owner may enter.
    with tempfile.TemporaryDirectory(prefix="mia-opensearch-") as name:
        folder = Path(name)
        _configure_opensearch(home, folder, port, transport_port)
        environment = {
            "PATH": os.environ["PATH"],
            "OPENSEARCH_JAVA_HOME": str(prefix / "lib/jvm"),
            "OPENSEARCH_PATH_CONF": str(folder / "config"),
            "OPENSEARCH_TMPDIR": name,
        }
        url = f"http://127.0.0.1:{port}"
        ready = f"{url}/_cluster/health?wait_for_status=yellow&timeout=1s"
        with _running([home / "bin/opensearch"], environment, folder, ready, **_unprivileged(folder)):
            yield url


@pytest.fixture(scope="session")
def ministack_url(tmp_path_factory):
    prefix = _installed("ministack", "ministack")
    folder = tmp_path_factory.mktemp("ministack")
    (port,) = free_ports(1)
    environment = {
        "PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "HOME": str(folder),
        "TMPDIR": str(folder),
        "AWS_EC2_METADATA_DISABLED": "true",
        "MINISTACK_REGION": os.environ["AWS_DEFAULT_REGION"],
        "GATEWAY_PORT": str(port),
        "LAMBDA_WARM_TTL_SECONDS": "3600",
        # By default it listens on every interface, opens two more ports, and removes its Docker containers.
        "BIND_HOST": "127.0.0.1",
        "IOT_MTLS_ENABLED": "0",
        "SFTP_ENABLED": "0",
        "DOCKER_HOST": f"unix://{folder}/no-docker.sock",
    }
    url = f"http://127.0.0.1:{port}"
    command = [prefix / "bin/python", "-P", Path(__file__).parent / "cloud/emulator.py"]
    with _running(command, environment, folder, f"{url}/_ministack/health"):
        yield url


def free_ports(count):
    with contextlib.ExitStack() as stack:
        listeners = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [listener.getsockname()[1] for listener in listeners]


def _installed(folder, name):
    prefix = (SERVICES / folder).resolve()
    if not (prefix / ".complete").exists():
        pytest.skip(f"{name} is not installed: run `make services`")
    return prefix


def _configure_opensearch(home, folder, port, transport_port):
    config = shutil.copytree(home / "config", folder / "config")
    # The JVM's own logs would go to the installation, which is read-only.
    options = (config / "jvm.options").read_text().splitlines()
    options = [option for option in options if not re.search("logs/|HeapDump|G1", option)]
    options += ["-Xms512m", "-Xmx512m"]
    # A short life repays neither the optimizing compiler nor the concurrent collector.
    options += ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
    (config / "jvm.options").write_text("\n".join(options))
    settings = {
        "discovery.type": "single-node",
        "network.host": "127.0.0.1",
        "http.port": port,
        "transport.port": transport_port,
        "path.data": folder / "data",
        "path.logs": folder / "logs",
        "cluster.routing.allocation.disk.threshold_enabled": "false",
    }
    (config / "opensearch.yml").write_text("".join(f"{key}: {value}\n" for key, value in settings.items()))


def _unprivileged(folder):
    """OpenSearch refuses to run as root: hand the folder to nobody, and say how to start as that user."""
    if os.geteuid() != 0:
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    for path in (folder, *folder.rglob("*")):
        os.chown(path, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


@contextlib.contextmanager
def _running(command, environment, folder, ready_url, **identity):
    log = folder / "server.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            command,
            env=environment,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            **identity,
        )
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _answers(ready_url):
            if process.poll() is not None or time.monotonic() > deadline:
                pytest.fail(f"{command[0]} did not start:\n{log.read_text()[-4000:]}", pytrace=False)
            time.sleep(0.2)
        yield
    finally:
        process.terminate()
        try:
            process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _answers(url):
    try:
        with open_url(url, timeout=5):
            return True
    except OSError:
        return False
