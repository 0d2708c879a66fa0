"""The machine, and what it takes to build, start, hold and read things. It needs Linux."""

import datetime
import platform
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from polyominoes import all_polyominoes
from searches import python_game
from timing import Table, best, figure, timed

import polyblok
from polyblok import Board, Rules, sgf

ROOT = Path(__file__).parents[2]
PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def machine() -> Table:
    about = Path("/proc/cpuinfo").read_text("utf-8")
    name, family, model = (
        re.findall(rf"^{key}\s*: (.*)", about, re.M) for key in ("model name", "cpu family", "model")
    )
    processor = f"{name[0]} (family {family[0]}, model {model[0]})"
    row = [processor, str(len(name)), f"`{polyblok.backend()}`", platform.python_version(), str(datetime.date.today())]
    return [["Processor", "Cores", "Backend", "Python", "Measured on"], row]


def python(program: str) -> str:
    """With cached bytecode, as an installed package has it."""
    return subprocess.check_output([sys.executable, "-E", "-c", program], text=True)


def peak(program: str) -> str:
    kibibytes = int(python(f"import polyblok\n{program}\n{PEAK}"))
    return f"{figure(kibibytes / 1024)} MB"


def build_seconds() -> float:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "polyblok", Path(folder, "polyblok"), ignore=shutil.ignore_patterns("*.so"))
        for name in "setup.py", "pyproject.toml", "README.md", "LICENSE":
            shutil.copy(ROOT / name, folder)
        started = time.perf_counter()
        subprocess.run([sys.executable, "setup.py", "build_ext", "-i"], cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - started


def others() -> Table:
    pieces, rng = all_polyominoes(), random.Random(0)
    record = sgf.dumps(python_game("classic", rng))

    def start_largest() -> None:
        """A new hole makes the tables new."""
        board = Board.rectangle(32, holes=[(rng.randrange(1, 31), rng.randrange(1, 31))])
        polyblok.Game(Rules(board=board, starts="a32 af32 af1 a1", pieces=pieces))

    work = {
        "Start Python": partial(python, "pass"),
        "Start Python, import polyblok and list the first moves": partial(
            python, "import polyblok; list(polyblok.Game().legal_moves())"
        ),
        "Start Python and import NumPy": partial(python, "import numpy"),
        "Build the largest tables: 32 by 32, with all 56 pieces of up to six squares": start_largest,
        "Read the record of a Classic game": partial(sgf.loads, record),
    }
    rates = best({name: timed(each) for name, each in work.items()})
    playouts = "for _ in range(1000): polyblok.Game().playouts(1000)"
    weighted = "for _ in range(1000): polyblok.bulk.playouts(polyblok.Game(), polyblok.bulk.Weights({'span': 1}), 20)"
    return [
        ["What", "Cost"],
        *([name, f"{figure(1000 / rate)} ms"] for name, rate in rates.items()),
        ["Peak memory for a million playouts", peak(playouts)],
        ["Peak memory for 1,000 calls of `bulk.playouts`", peak(weighted)],
        [
            "Peak memory for a million short-lived games",
            peak("for _ in range(10**6): polyblok.Game().legal_moves()[0]"),
        ],
        ["Compile a fresh clone on all cores (one run)", f"{figure(build_seconds())} s"],
    ]
