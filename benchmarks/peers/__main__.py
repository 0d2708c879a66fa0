"""Random Classic games on polyblok and on each peer that is installed, after a check that they agree on the moves.

Run: python benchmarks/peers [--gtp COMMAND]... [--chart FILE]
"""

from __future__ import annotations

import argparse
import functools
import random
import sys
import time
from collections.abc import Callable

from engines import BlokusRl, Engine, Gtp, Polyblok, PolyblokListed, Tilewe, first_disagreement

import polyblok


def play(engine: Engine, rng: random.Random) -> int:
    engine.reset()
    while len(moves := engine.moves()):
        engine.push(moves[rng.randrange(len(moves))])
    return 1


def rate(work: Callable[[], int], seconds: float) -> float:
    games, started = 0, time.perf_counter()
    while (took := time.perf_counter() - started) < seconds or not games:
        games += work()
    return games / took


def draw_chart(rates: dict[str, float], path: str) -> None:
    from matplotlib import pyplot

    pyplot.rcParams["svg.fonttype"] = "none"
    figure, axes = pyplot.subplots(figsize=(7.5, 0.9 + 0.38 * len(rates)), layout="constrained")
    colors = ["#2563eb" if name.startswith("polyblok") else "#9ca3af" for name in rates]
    axes.bar_label(axes.barh(list(rates), list(rates.values()), color=colors), fmt="{:,.0f}", padding=4)
    axes.set(xscale="log", xlabel="random Classic games a second, one core (log scale)")
    axes.set_xlim(min(rates.values()) / 3, max(rates.values()) * 3)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None} if path.endswith(".svg") else None)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python benchmarks/peers", description=__doc__)
    parser.add_argument("--gtp", action="append", default=[], metavar="COMMAND", help="an engine that has all_legal")
    parser.add_argument("--seconds", type=float, default=2, help="for each of three runs of an engine")
    parser.add_argument("--check", type=int, default=3, metavar="GAMES", help="games to compare the moves in")
    parser.add_argument("--chart", metavar="FILE", help="also draw a chart, with Matplotlib")
    options = parser.parse_args()

    peers: list[Engine] = [Gtp(command) for command in options.gtp]
    for kind in BlokusRl, Tilewe:
        try:
            peers.insert(0, kind())
        except ImportError:
            print(f"{kind.name} is not installed")
    for peer in peers:
        if difference := first_disagreement(peer, options.check):
            print(f"{peer.name} disagrees: {difference}", file=sys.stderr)
            return 1
        print(f"{peer.name} agrees on every move of {options.check} games")

    rng, start = random.Random(0), polyblok.Game("classic")
    work = {"polyblok, playouts": lambda: len(start.playouts(2000, rng.getrandbits(64)))}
    includes = ["whole games in the core, with no Python between the moves"]
    for engine in Polyblok(), PolyblokListed(), *peers:
        work[engine.name] = functools.partial(play, engine, rng)
        includes.append(engine.includes)
    runs = [{name: rate(each, options.seconds) for name, each in work.items()} for _ in range(3)]
    best = {name: max(run[name] for run in runs) for name in work}

    print(f"\nThe best of three interleaved runs; polyblok is on its {polyblok.backend()} backend.")
    for (name, games), included in zip(best.items(), includes, strict=True):
        print(f"{name:20}{games:9,.0f} games/s  {included}")
    if options.chart:
        draw_chart(best, options.chart)
    return 0


try:
    sys.exit(main())
except polyblok.PolyblokError as error:
    sys.exit(str(error))
