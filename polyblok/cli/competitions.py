"""What `match` and `tournament` share: their flags, and running the games with a display of progress."""

from __future__ import annotations

import argparse
import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from polyblok._base.errors import IS_PYODIDE
from polyblok.cli import flags, output

if TYPE_CHECKING:
    from polyblok.arena import Outcome, Report
    from polyblok.arena.competition import Competition

_LOG_SECONDS = 10  # between the lines that show a test's progress where there is no terminal


def add_arguments(parser: argparse.ArgumentParser, games: str) -> None:
    """Add the flags of both commands. `games` is the help of `--games`."""
    parser.add_argument("bots", nargs="+", metavar="BOT", help="two or more bots; NAME=BOT sets a short name")
    flags.add_rules(parser)
    parser.add_argument("--games", type=flags.whole_number(1), metavar="N", help=games)
    flags.add_seed(parser, default=0)  # not a new one each run, or the same command could not resume its file
    parser.add_argument(
        "--random-moves",
        dest="opening",
        type=flags.whole_number(0),
        default=0,
        metavar="N",
        help="start each game with N random moves, repeated with the seats rotated (default: %(default)s)",
    )
    parser.add_argument("--openings", metavar="FILE", help="start from the games or positions in this file")
    parser.add_argument("--plies", type=flags.whole_number(0), metavar="N", help="use at most N moves of each opening")
    parser.add_argument(
        "--movetime", type=float, metavar="S", help="seconds per move; a bot that takes longer forfeits"
    )
    parser.add_argument(
        "--out", metavar="FILE", help="save each result as a JSON line, and resume from the games already in the file"
    )
    parser.add_argument(
        "--records",
        metavar="FOLDER",
        help="save each game in this folder, as .blksgf if the rules allow and else as JSON",
    )
    flags.add_log(parser)
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--jobs", type=flags.whole_number(1), metavar="N", help="the number of processes (default: one per core)"
    )
    where.add_argument("--scheduler", metavar="ADDRESS", help="play on the Dask cluster at this address")
    flags.add_json(parser)


def terms(options: argparse.Namespace) -> dict[str, Any]:
    """Return the arguments of `Match` or `Tournament` that these flags give."""
    names = "bots", "rules", "games", "seed", "opening", "openings", "plies", "movetime"
    return {name: value for name in names if (value := getattr(options, name)) is not None}


def run(competition: Competition, options: argparse.Namespace) -> None:
    """Play the games and print the report, after Ctrl-C on those that have ended."""
    from polyblok import arena

    outcomes: list[Outcome] = []
    try:
        with ExitStack() as stack:
            executor = None if options.scheduler is None else stack.enter_context(arena.cluster(options.scheduler))
            jobs = None if executor else options.jobs or _default_jobs()
            advance = stack.enter_context(_progress(competition, outcomes))
            report = competition.run(
                executor, jobs=jobs, out=options.out, records=options.records, log=options.log, on_game=advance
            )
    except KeyboardInterrupt:
        if outcomes:
            _print(competition, competition.report(outcomes), options)
        raise
    _print(competition, report, options)


def _print(competition: Competition, report: Report, options: argparse.Namespace) -> None:
    if options.json:
        about = {name: getattr(competition, name) for name in ("seed", "opening", "movetime", "anchor")}
        output.print_json({"rules": str(competition.rules), **about, **report.to_data()})
    else:
        output.print_text(str(report))


def _default_jobs() -> int | None:
    if IS_PYODIDE:
        return None
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _progress(competition: Competition, outcomes: list[Outcome]) -> Iterator[Callable[[Outcome], object]]:
    """Give a function that adds a game to `outcomes`, and shows the wins or the test so far."""
    from rich import progress

    from polyblok.arena.outcome import winning_sides
    from polyblok.arena.statistics.tables import llr

    screen, test, logged = output.console(stderr=True), competition._new_test(), time.monotonic()
    wins = Counter(dict.fromkeys(competition.names, 0))
    if test is None:
        columns: list[progress.ProgressColumn] = [
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
        ]
    else:
        columns = [progress.TimeElapsedColumn()]
    bar = progress.Progress(
        *columns, "{task.description}", console=screen, transient=True, disable=not screen.is_interactive
    )
    task = bar.add_task("", total=None)

    def advance(game: Outcome) -> None:
        nonlocal logged
        outcomes.append(game)
        if len(winning_sides(competition.rules, game)) == 1:
            wins.update({game.seats[seat] for seat in game.winners})
        status = "wins " + "-".join(map(str, wins.values()))
        if test is not None:
            next(test.take([game]))
            status = f"game {len(outcomes)}, {status}, {llr(test.state)}"
            if not screen.is_interactive and time.monotonic() > logged + _LOG_SECONDS:
                print(status, file=sys.stderr)
                logged = time.monotonic()
        bar.update(task, total=competition._planned, advance=1, description=status)

    with bar:
        yield advance
