"""Play a match between bots, and report who is stronger and how sure that is.

A BOT is a name with any options (sage, sage:ideas=8), a class of your own (module:Class, module:Class:depth=2)
or an engine ("gtp:pentobi-gtp --nobook --level 3"). Seats rotate, and too few bots take several seats each.
"""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import TYPE_CHECKING

from polyblok._base.color import label
from polyblok._base.printable import encodable
from polyblok.cli import flags, output

if TYPE_CHECKING:
    from polyblok.arena import Match, Outcome, Report, Standing

_FORFEITS_SHOWN = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bots", nargs="+", metavar="BOT", help="two or more")
    flags.add_rules(parser)
    parser.add_argument("--games", type=flags.whole_number(1), default=100, metavar="N", help="default: %(default)s")
    flags.add_seed(parser, default=0)  # not a new one each run, or the same command could not resume its file
    parser.add_argument(
        "--opening",
        type=flags.whole_number(0),
        default=0,
        metavar="N",
        help="start with N random moves, the same for each rotation of the seats (default: %(default)s)",
    )
    parser.add_argument(
        "--out", metavar="FILE", help="add one JSON line a game, and go on from the games already there"
    )
    parser.add_argument("--records", metavar="FOLDER", help="write each game there as a .blksgf record")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", type=flags.whole_number(1), metavar="N", help="processes (default: one for each core)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="play on the Dask cluster that has this scheduler")
    flags.add_json(parser)


def run(options: argparse.Namespace) -> None:
    from polyblok import arena

    match = arena.Match(options.bots, options.rules, games=options.games, seed=options.seed, opening=options.opening)
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(sys.stderr))  # for what a bot prints when it is imported
        executor = None if options.scheduler is None else stack.enter_context(arena.cluster(options.scheduler))
        jobs = None if executor else options.jobs or _cores()
        advance = stack.enter_context(_progress(match))
        report = match.run(executor, jobs=jobs, out=options.out, records=options.records, on_game=advance)
    if options.json:
        output.print_json({"rules": match.rules.name, "seed": match.seed, "opening": match.opening, **report.to_data()})
    else:
        text = "\n\n".join([_heading(match), _table(report), "\n".join(_notes(match, report))])
        print(encodable(text, "backslashreplace"))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _progress(match: Match) -> Iterator[Callable[[Outcome], object]]:
    from rich import progress

    screen, wins = output.console(stderr=True), dict.fromkeys(match.names, 0)
    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn(), "{task.description}"
    with progress.Progress(*columns, console=screen, transient=True, disable=not screen.is_interactive) as bar:
        task = bar.add_task("", total=match.games)

        def advance(game: Outcome) -> None:
            if len({match.rules.sides[seat] for seat in game.winners}) == 1:
                for name in {game.seats[seat] for seat in game.winners}:
                    wins[name] += 1
            bar.update(task, advance=1, description="wins " + "-".join(map(str, wins.values())))

        yield advance


def _heading(match: Match) -> str:
    opening = f", opened by {_counted(match.opening, 'random move')}" if match.opening else ""
    return f"{match.rules.name}, seed {match.seed}: {_counted(match.games, 'game')}{opening}"


def _table(report: Report) -> str:
    titles = ["Bot", "Wins", "Ties", "Losses", "Won (95% interval)", "Ties split (95%)", "Mean score", "Time a move"]
    rows = [titles, *map(_row, report.standings)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]) for name, *cells in rows)


def _row(standing: Standing) -> list[str]:
    def rate(value: float, interval: tuple[float, float]) -> str:
        return f"{value:.1%} ({100 * interval[0]:.1f}-{100 * interval[1]:.1f})"

    seconds = standing.seconds_per_move
    return [
        *map(str, [standing.bot, standing.wins, standing.ties, standing.losses]),
        rate(standing.win_rate, standing.win_interval),
        rate(standing.share, standing.share_interval),
        "-" if standing.mean_score is None else f"{standing.mean_score:.1f}",
        "-" if seconds is None else f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms",
    ]


def _notes(match: Match, report: Report) -> Iterator[str]:
    seats = map(label, match.rules.seats)
    yield "Wins by seat: " + ", ".join(f"{seat} {wins}" for seat, wins in zip(seats, report.seat_wins, strict=True))
    if match.games % match.round_length:
        yield f"The seats came out uneven: play a multiple of {match.round_length} games."
    if report.distinct_games < match.games:
        repeats = _counted(match.games - report.distinct_games, "game")
        yield f"{repeats} repeated another, which widens the intervals. --opening varies the games."
    for standing in report.standings:
        lost = [(game.number, one) for game in report.outcomes for one in game.forfeits if one.bot == standing.bot]
        if lost:
            yield f"{standing.bot} forfeited {_counted(len(lost), 'game')}:"
        for number, forfeit in lost[:_FORFEITS_SHOWN]:
            yield f"  game {number}, move {forfeit.ply + 1}: {forfeit.cause}"
        if len(lost) > _FORFEITS_SHOWN:
            yield f"  and {len(lost) - _FORFEITS_SHOWN} more, which --json lists"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
