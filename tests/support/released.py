"""The first release's own code, run in another process on the test's data folder."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

_COMMIT = "e9af29a"
_OPENING = """
import gc, json
gc.disable()  # it would scan the imports again and again
from datetime import *
from mia import clock
from mia.factory import build_home
from mia.settings import load_settings

home = build_home(load_settings())
mia, memory = home.mia("default", "ilse"), home.runtime("default").memory
answer = None
"""


@pytest.fixture(scope="session")
def released_source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    command = ["git", "archive", "--output", folder / "source.zip", _COMMIT, "layers/core", "prompts"]
    if subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=False).returncode:
        pytest.skip(f"This clone lacks the commit {_COMMIT}: git fetch --unshallow")
    shutil.unpack_archive(folder / "source.zip", folder)
    return folder / "layers/core"


@pytest.fixture
def released(released_source):
    """Runs code that has `home`, `mia` and `memory`, and returns what it leaves in `answer`."""

    def run(code):
        script = f"{_OPENING}{dedent(code)}\nprint(json.dumps([answer, clock.__file__]))"
        env = os.environ | {"PYTHONPATH": str(released_source)}
        done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr.decode()
        answer, module = json.loads(done.stdout)
        assert Path(module).is_relative_to(released_source)
        return answer

    return run
