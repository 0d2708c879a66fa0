import os
import subprocess
import sys

import pytest

from tests.support.playing import ROOT


@pytest.fixture(scope="session")
def address():
    """The game, started by its own command on a free port."""
    pytest.importorskip("starlette")
    command = [sys.executable, ROOT / "examples" / "cover", "--port", "0"]
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, text=True) as server:
        try:
            yield next(word for word in server.stdout.readline().split() if word.startswith("http://127.0.0.1:"))
        finally:
            server.terminate()
