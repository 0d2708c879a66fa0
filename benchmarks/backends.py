"""Playouts on each backend, and on two threads beside two processes: the best of three interleaved runs.

Run: python benchmarks/backends.py
"""

import os
import subprocess
import sys

import polyblok

GAMES = {"classic": 150_000, "duo": 300_000, "trigon": 60_000}
PROGRAM = """
import sys, time, polyblok
game, games, threads = polyblok.Game(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
game.playouts(1000)
started = time.perf_counter()
game.playouts(games * threads, threads=threads)
print(games * threads / (time.perf_counter() - started))
"""


def rate(rules: str, backend: str, threads: int = 1, processes: int = 1) -> float:
    """Games a second, summed over the processes."""
    command = [sys.executable, "-c", PROGRAM, rules, str(GAMES[rules]), str(threads)]
    # NumPy's idle BLAS threads would otherwise spin on the second core.
    environment = {**os.environ, "POLYBLOK_BACKEND": backend, "OPENBLAS_NUM_THREADS": "1"}
    running = [subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) for _ in range(processes)]
    return sum(float(process.communicate()[0]) for process in running)


def main() -> None:
    cases = {f"{rules}, {backend}": (rules, backend, 1, 1) for rules in GAMES for backend in polyblok.backends()}
    cases["classic, two threads"] = ("classic", polyblok.backend(), 2, 1)
    cases["classic, two processes"] = ("classic", polyblok.backend(), 1, 2)
    runs = [{name: rate(*case) for name, case in cases.items()} for _ in range(3)]
    for name in cases:
        print(f"{name:24}{max(run[name] for run in runs):10,.0f} games/s")


if __name__ == "__main__":
    main()
