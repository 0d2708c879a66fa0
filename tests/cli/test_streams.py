import os
import subprocess
import sys

import pytest

from tests.support.playing import ROOT, after

COMMANDS = {
    "help": "--help",
    "gtp": "gtp --bot random",
    "match": "match random random --rules duo --games 1 --jobs 1",
    "perft": "perft --depth 1",
    "play": "play --rules duo --bots random",
    "selfplay": "selfplay --rules duo --bot random",
    "show": "show game.json",
}
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


@pytest.fixture
def run(tmp_path):
    (tmp_path / "game.json").write_text(after("duo", "e10").to_json())

    def run(arguments, redirection="", unbuffered="", **streams):
        command = [sys.executable, "-m", "polyblok", *arguments.split()]
        if redirection:
            command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *command]
        environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": unbuffered}
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        return subprocess.run(command, input=b"name\n", cwd=tmp_path, env=environment, timeout=300, **streams)

    return run


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize(("name", "unbuffered"), [*((name, "") for name in COMMANDS), ("help", "1"), ("show", "1")])
def test_a_closed_pipe_gives_141_in_silence(run, closed_pipe, name, unbuffered):
    outcome = run(COMMANDS[name], unbuffered=unbuffered, stdout=closed_pipe)
    assert (outcome.returncode, outcome.stderr) == (141, b"")


@pytest.mark.parametrize("mistake", ["show absent.json", "--absent"])
def test_a_closed_pipe_for_errors_gives_141(run, closed_pipe, mistake):
    assert run(mistake, stderr=closed_pipe).returncode == 141


def test_a_name_that_windows_refuses_is_no_closed_pipe(run):
    outcome = run("show what?.json")
    assert (outcome.returncode, b"what?.json" in outcome.stderr) == (2, True)


@posix
@pytest.mark.parametrize("name", ["gtp", "match", "play", "show"])
def test_closed_streams_count_as_the_null_device(run, name):
    assert run(COMMANDS[name], "<&- >&- 2>&-").returncode == 0


@posix
def test_an_error_does_not_go_to_standard_output_instead(run):
    outcome = run("show absent.json", "2>&-")
    assert (outcome.returncode, outcome.stdout) == (2, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_gets_one_line(run):
    outcome = run(COMMANDS["perft"], ">/dev/full")
    assert (outcome.returncode, outcome.stderr) == (2, b"polyblok perft: [Errno 28] No space left on device\n")
