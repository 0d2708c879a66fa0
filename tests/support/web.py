"""The bundles of examples/web. Tests that use them carry the marker `pyodide`."""

import contextlib
import functools
import http.server
import os
import subprocess
import sys
import threading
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


class _Files(http.server.SimpleHTTPRequestHandler):
    fault = None

    def do_GET(self):
        name = self.path.rpartition("/")[2]
        self.server.requests.append(name)
        self.fault = fault = next(
            (fault for start, fault in self.server.faults.items() if name.startswith(start)), None
        )
        if fault is None:
            return super().do_GET()
        if fault == "missing":
            return self.send_error(404)
        if fault == "silent":
            return self.rfile.read()
        data = Path(self.translate_path(self.path)).read_bytes()
        body = data[:100] + bytes(100) + data[200:] if fault == "damaged" else data[: len(data) // 2]
        self.send_response(200)
        self.send_header("Content-Length", str(len(data if fault == "cut" else body)))
        self.end_headers()
        return self.wfile.write(body)

    def end_headers(self):
        """The worst case: the browser keeps what is wrong, and nothing else."""
        self.send_header("Cache-Control", "max-age=3600" if self.fault in ("damaged", "short") else "no-store")
        super().end_headers()

    def log_message(self, *arguments):
        pass


@contextlib.contextmanager
def hosted(folder):
    """A plain file host, with an `address` and the names of its `requests`.

    Its `faults` say, by the start of a name, which files are "missing", "silent", "damaged", "short" or "cut".
    """
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(_Files, directory=folder)) as host:
        host.address, host.faults, host.requests = f"http://127.0.0.1:{host.server_port}", {}, []
        threading.Thread(target=host.serve_forever).start()
        try:
            yield host
        finally:
            host.shutdown()
