"""Builds the layers and the functions' code, without Docker."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

from infra.config import ROOT, Config
from mia.errors import InvalidInput, MiaError

BUILD = ROOT / "build/lambda"
LAMBDA_LIMIT = 250 * 2**20

_LAPTOP_ONLY = {"fastembed", "filelock", "numpy", "prompt-toolkit", "rich", "typer", "uvicorn"}
_UNUSED = ["opensearch-protobufs"]  # the gRPC transport of opensearch-py, 40 MB with grpcio
_CLUTTER = shutil.ignore_patterns("__pycache__", ".*")

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
"""The functions run the version that builds them, since only it can compile their bytecode."""

Platform = str | None
# Lambda's Python 3.11 is on Amazon Linux 2, whose C library is older.
LAMBDA: Platform = "aarch64-manylinux_2_17" if PYTHON == "3.11" else "aarch64-manylinux_2_34"
HOST: Platform = None


@dataclass(frozen=True)
class Bundle:
    libraries: Path
    core: Path
    code: Path
    variables: dict[str, str]
    """Where the functions find the owner's prompts and tools."""


def build(config: Config, folder: Path, platform: Platform = LAMBDA) -> Bundle:
    """The libraries are a layer of their own, so that a change to Mia uploads one megabyte."""
    shutil.rmtree(folder, ignore_errors=True)
    core, code = folder / "core", folder / "code"
    _copy(ROOT / "layers/core/mia", core / "python/mia")
    _copy(ROOT / "prompts", core / "python/mia/prompts")
    _copy(ROOT / "functions", code / "functions")
    variables = {}
    for variable, source in (("MIA_PROMPTS", config.prompts), ("MIA_TOOLS", config.tools)):
        if source:
            variables[variable] = f"own/{variable[4:].lower()}/{source.name}"
            _copy(source, code / variables[variable])
    _compile(core, "/opt")
    _compile(code, "/var/task")
    bundle = Bundle(libraries(config.packages, platform), core, code, variables)
    if (total := sum(map(size, (bundle.libraries, core, code)))) > LAMBDA_LIMIT:
        raise InvalidInput(f"The code is {total >> 20} MB, and Lambda takes 250. Name fewer packages.")
    return bundle


def libraries(packages: list[str], platform: Platform) -> Path:
    """At the locked versions. Built once for each set of them, and named after it."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["aws"]]
    wanted = [each for each in wanted if re.split(r"[^\w-]", each)[0] not in _LAPTOP_ONLY] + packages
    lock = ROOT / "requirements.lock"
    recipe = repr((wanted, PYTHON, platform, lock.read_text(), Path(__file__).read_text()))
    layer = BUILD / f"libraries-{hashlib.sha256(recipe.encode()).hexdigest()[:16]}"
    if layer.exists():
        return layer
    BUILD.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BUILD) as name:  # so that an interrupted build is never used
        draft, excludes = Path(name, "layer"), Path(name, "excludes.txt")
        excludes.write_text("\n".join(_UNUSED))
        _uv(
            *("pip", "install", f"--target={draft / 'python'}", "--only-binary=:all:", "--link-mode=copy"),
            *("--python", sys.executable, *(["--python-platform", platform] if platform else [])),
            *(f"--constraint={lock}", f"--excludes={excludes}", *wanted),
        )
        shutil.rmtree(draft / "python/bin", ignore_errors=True)
        _compile(draft, "/opt")
        draft.rename(layer)
    return layer


def size(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def _copy(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, destination, ignore=_CLUTTER)
    else:
        shutil.copy(source, destination)


def _compile(folder: Path, mounted_at: str) -> None:
    """Lambda can't write bytecode, and would ignore any that goes by file times, which a zip loses."""
    options = ("-q", "-j", "0", "--invalidation-mode", "unchecked-hash", "-s", str(folder), "-p", mounted_at)
    _run(sys.executable, "-m", "compileall", *options, folder)


def _uv(*arguments: str | Path) -> None:
    uv = shutil.which("uv", path=os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()]))
    if not uv:
        raise MiaError("The functions are built with uv, which is missing: `pip install uv`.")
    _run(uv, "--quiet", *arguments)


def _run(*command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise MiaError(f"The functions could not be built:\n{(done.stdout + done.stderr)[-2000:]}")
