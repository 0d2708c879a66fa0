"""Measure the speed of random games, perft and move generation on this machine."""

from __future__ import annotations

import argparse
import dataclasses

from polyblok._base.wording import counted
from polyblok._core.backend import backend
from polyblok.cli import flags, output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_rules(parser)
    flags.add_seed(parser, default=0)
    flags.add_threads(parser)
    parser.add_argument(
        "--seconds",
        type=float,
        default=1.0,
        metavar="S",
        help="the time limit for each measurement, in seconds (default: %(default)s)",
    )
    flags.add_json(parser)


def run(options: argparse.Namespace) -> None:
    from polyblok.cli.speed import measure

    rules = options.rules
    speed = measure(rules, seconds=options.seconds, seed=options.seed, threads=options.threads)
    if options.json:
        about = {"backend": backend(), "rules": str(rules), "threads": options.threads}
        output.print_json({**about, **dataclasses.asdict(speed)})
        return
    print(f"backend      {backend()}\nrules        {rules}\nthreads      {options.threads}\n")
    print(f"{'games per second':24}{'wall time':>12}{'CPU time':>12}")
    for name, wall, cpu in (
        ("random, from Python", speed.loop_games_per_s, speed.loop_games_per_cpu_s),
        ("random, compiled", speed.playouts_per_s, speed.playouts_per_cpu_s),
        ("with Builder's weights", speed.weighted_playouts_per_s, speed.weighted_playouts_per_cpu_s),
    ):
        print(f"{name:24}{wall:12,.0f}{cpu:12,.0f}")
    print("\nseconds")
    for name, depth, count, wall, cpu in (
        ("plain", speed.plain_perft_depth, speed.plain_perft_count, speed.plain_perft_s, speed.plain_perft_cpu_s),
        ("shortcut", speed.perft_depth, speed.perft_count, speed.perft_s, speed.perft_cpu_s),
    ):
        print(f"{f'perft({depth}), {name}':24}{wall:12.3f}{cpu:12.3f}  counts {count:,}")
    for each in speed.positions:
        print(f"\n{each.phase:12} {each.text}")
        moves = counted(each.moves, "move", ",")
        print(f"{'':12} {moves}, counted in {each.count_ns:,.0f} ns and listed in {each.list_ns:,.0f} ns")
        print(f"{'':12} perft({each.perft_depth}) is {each.perft_count:,}")
