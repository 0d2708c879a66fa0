"""The bundles of examples/web. Tests that use them carry the marker `pyodide`."""

import functools
import os
import subprocess
from pathlib import Path

from tests.support.playing import ROOT


@functools.cache
def bundling_environment():
    """For a command that writes a bundle. The wheel is built once, and the bundles share their work in build/web."""
    wheel = os.environ.get("POLYBLOK_WHEEL") or subprocess.check_output(ROOT / ".ci/pyodide-wheel", text=True)
    return {**os.environ, "POLYBLOK_WHEEL": str(Path(wheel.splitlines()[-1]).resolve()), "PYTHONPATH": str(ROOT)}
