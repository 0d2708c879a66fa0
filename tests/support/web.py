"""The bundles of examples/web. Tests that use them carry the marker `pyodide`."""

import functools
import os
import subprocess
import sys
from pathlib import Path

from tests.support.playing import ROOT


@functools.cache
def bundling_environment():
    """For a command that writes a bundle. The wheel is built once, and the bundles share their work in build/web."""
    wheel = os.environ.get("POLYBLOK_WHEEL") or subprocess.check_output(ROOT / ".ci/pyodide-wheel", text=True)
    return {**os.environ, "POLYBLOK_WHEEL": str(Path(wheel.splitlines()[-1]).resolve()), "PYTHONPATH": str(ROOT)}


def npm(folder, *arguments):
    """Run npm, whose scripts find this Python."""
    environment = bundling_environment()
    environment = {**environment, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"}
    command = ["npm", "--no-audit", "--prefer-offline", *arguments]
    outcome = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    assert outcome.returncode == 0, outcome.stdout + outcome.stderr
