"""Random Classic games and perft on polyblok and on other generators, after a check that they agree."""

from __future__ import annotations

import contextlib
import json
import random
import shlex
import subprocess
from functools import partial
from pathlib import Path

from engines import BlokusRl, Engine, Polyblok, PolyblokListed, Tilewe, first_disagreement
from generator import checked_perft
from timing import Table, best, figure, timed

import polyblok

POSITION = "pb1.classic.red.3qk6Ka6U97D47tF-1vc3oN4Sc5G46ol-0yK41N5f16k6-0f21eU6Se6ZM.feSW"
PERFT = 96_564_378  # at depth 3


def play(engine: Engine, rng: random.Random) -> None:
    engine.reset()
    while len(moves := engine.moves()):
        engine.push(moves[rng.randrange(len(moves))])


def report_of(command: str) -> dict:
    report = json.loads(subprocess.check_output(shlex.split(command)))
    if report["perft_count"] != PERFT:
        raise SystemExit(f"{report['name']} counts {report['perft_count']:,} and not {PERFT:,}")
    return report


def draw_chart(rates: dict[str, float], path: Path) -> None:
    from matplotlib import pyplot

    pyplot.rcParams["svg.fonttype"] = "none"
    chart, axes = pyplot.subplots(figsize=(7.5, 0.9 + 0.38 * len(rates)), layout="constrained")
    colors = ["#2563eb" if name.startswith("polyblok") else "#9ca3af" for name in rates]
    axes.bar_label(axes.barh(list(rates), list(rates.values()), color=colors), fmt=figure, padding=4)
    axes.set(xscale="log", xlabel="random Classic games per second, one core (log scale)")
    axes.set_xlim(min(rates.values()) / 3, max(rates.values()) * 3)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    chart.savefig(path, metadata={"Date": None})


def random_games(generator: str | None, chart: Path | None) -> Table:
    rng, start, engines = random.Random(0), polyblok.Game("classic"), [Polyblok(), PolyblokListed()]
    for kind in Tilewe, BlokusRl:
        with contextlib.suppress(ImportError):
            engines.append(kind())
    trials = {"polyblok, `playouts`": timed(partial(start.playouts, 1000), 1000)}
    includes = ["Counts the moves and plays one, all in C"]
    if generator:
        trials[report_of(generator)["name"]] = lambda: report_of(generator)["games_per_s"]
        includes.append("Lists the moves and plays one, without Python")
    for engine in engines:
        if difference := first_disagreement(engine, 3):
            raise SystemExit(f"{engine.name} disagrees: {difference}")
        trials[engine.name] = timed(partial(play, engine, rng))
        includes.append(engine.includes)
    rows = sorted(zip(best(trials).items(), includes, strict=True), key=lambda row: -row[0][1])
    if chart:
        draw_chart({name.replace("`", ""): rate for (name, rate), _ in rows}, chart)
    return [["Engine", "Games per second", "Work per move"], *([n, figure(rate), i] for (n, rate), i in rows)]


def perft(generator: str | None) -> Table:
    trials = {"polyblok, plain": timed(partial(checked_perft, polyblok.from_text(POSITION), 3, PERFT, False))}
    if generator:
        trials[report_of(generator)["name"]] = lambda: 1 / report_of(generator)["perft_s"]
    rates = best(trials)
    return [["Depth 3", *rates], [f"{PERFT:,} sequences", *(f"{figure(1000 / rate)} ms" for rate in rates.values())]]
