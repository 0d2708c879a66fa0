"""How often the arena's 95% intervals hold the truth, and how often its SPRT errs, on games with made-up results.

python benchmarks/arena_statistics.py [--runs N]
"""

from __future__ import annotations

import argparse
import itertools
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean

from polyblok import arena


@dataclass(frozen=True)
class Model:
    """Results of pairs of games in which the first bot's expected share is exactly what its Elo lead says.

    Attributes:
        ties: The share of ties between equal bots.
        correlation: Of the luck in a pair's two games: below 0 if the opening favors a seat, above 0 if a bot.
    """

    ties: float = 0
    correlation: float = 0

    def pair(self, elo: float, rng: random.Random) -> list[float]:
        share = expected_share(elo)
        ties, shared = self.ties * 2 * min(share, 1 - share), rng.gauss()
        lucks = [
            NormalDist().cdf(
                sign * shared * abs(self.correlation) ** 0.5 + rng.gauss() * (1 - abs(self.correlation)) ** 0.5
            )
            for sign in (1, math.copysign(1, self.correlation))
        ]
        return [1 if luck < share - ties / 2 else 0.5 if luck < share + ties / 2 else 0 for luck in lucks]


MODELS = {
    "independent": Model(),
    "30% ties": Model(ties=0.3),
    "opening favors a seat": Model(ties=0.1, correlation=-0.8),
    "opening favors a bot": Model(ties=0.1, correlation=0.8),
}


def expected_share(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


def outcome(number: int, start: int, seats: Sequence[str], scores: Sequence[int]) -> arena.Outcome:
    winners, zeros = tuple(seat for seat, score in enumerate(scores) if score == max(scores)), (0,) * len(seats)
    return arena.Outcome(number, tuple(seats), start, (str(number),), tuple(scores), winners, (), zeros, zeros)


def games(
    model: Model, tables: Sequence[Sequence[str]], elos: dict[str, float], rng: random.Random
) -> Iterator[arena.Outcome]:
    """Yield a pair of games at each table of two in turn, without end."""
    for start, (bot, rival) in enumerate(itertools.cycle(tables)):
        first, second = (round(2 * result) for result in model.pair(elos[bot] - elos[rival], rng))
        yield outcome(2 * start + 1, start, (bot, rival), (first, 1))
        yield outcome(2 * start + 2, start, (rival, bot), (1, second))


def holds(interval: tuple[float, float] | None, truth: float) -> bool:
    return interval is not None and interval[0] <= truth <= interval[1]


def match_coverage(model: Model, elo: float, count: int, runs: int) -> tuple[float, float, float]:
    """Return how often the intervals of the share and of Elo hold the truth, and the mean width of the first."""
    match, rng = arena.Match({"a": "pip", "b": "pip"}, "duo", opening=2), random.Random(0)
    played = games(model, [match.names], {"a": elo, "b": 0}, rng)
    firsts = [match.report(itertools.islice(played, count)).standings[0] for _ in range(runs)]
    return (
        fmean(holds(first.share_interval, expected_share(elo)) for first in firsts),
        fmean(holds(first.elo_interval, elo / 2) for first in firsts),
        fmean(first.share_interval[1] - first.share_interval[0] for first in firsts),
    )


def tournament_coverage(
    model: Model | None, bots: int, step: float, count: int, runs: int, *, gauntlet: bool = False
) -> float:
    """Return how often an Elo interval holds the truth, for bots `step` apart with `count` games at each table.

    Without a model the tables are of four, and each game's order is drawn by Plackett and Luce's rule.
    """
    elos, rng = {f"bot{at}": step * (at - (bots - 1) / 2) for at in range(bots)}, random.Random(0)
    tournament = arena.Tournament(
        dict.fromkeys(elos, "pip"), "duo" if model else "classic", opening=2, gauntlet=gauntlet
    )
    tables = tournament.tables
    played = games(model, tables, elos, rng) if model else _games_of_four(tables, elos, rng)
    reports = (tournament.report(itertools.islice(played, count * len(tables))) for _ in range(runs))
    return fmean(holds(one.elo_interval, elos[one.bot]) for report in reports for one in report.standings)


def _games_of_four(
    tables: Sequence[Sequence[str]], elos: dict[str, float], rng: random.Random
) -> Iterator[arena.Outcome]:
    for start, table in enumerate(itertools.cycle(tables)):
        for number in range(4 * start + 1, 4 * start + 5):
            gumbels = (-400 * math.log10(rng.expovariate(1)) for _ in table)
            yield outcome(
                number, start, table, [round(elos[bot] + luck) for bot, luck in zip(table, gumbels, strict=True)]
            )


def sprt_errors(model: Model, elo0: float, elo1: float, runs: int) -> tuple[float, float, float]:
    """Return how often H1 is accepted when H0 is true, and the reverse, and the mean number of games."""
    match, rng = arena.Match({"a": "pip", "b": "pip"}, "duo", opening=2, sprt=(elo0, elo1)), random.Random(0)

    def test(elo: float) -> tuple[str, int]:
        played, so_far = games(model, [match.names], {"a": elo, "b": 0}, rng), []
        while True:
            so_far += itertools.islice(played, max(len(so_far), round(1e6 / (elo1 - elo0) ** 2)))
            report = match.report(so_far)
            if report.sprt and report.sprt.accepted:
                return report.sprt.accepted, len(report.outcomes)

    under_h0, under_h1 = ([test(elo) for _ in range(runs)] for elo in (elo0, elo1))
    return (
        fmean(accepted == "H1" for accepted, _ in under_h0),
        fmean(accepted == "H0" for accepted, _ in under_h1),
        fmean(count for _, count in under_h0 + under_h1),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=500, help="for each figure (default: %(default)s)")
    runs = parser.parse_args().runs
    for name, model in MODELS.items():
        print(name)
        for elo, count in (0, 20), (0, 100), (200, 100):
            share, rating, width = match_coverage(model, elo, count, runs)
            print(f"  match of {count}, {elo} Elo: share {share:.1%}, {100 * width:.1f} points wide; Elo {rating:.1%}")
        for title, gauntlet in ("round robin", False), ("gauntlet", True):
            held = tournament_coverage(model, 5, 100, 12, runs // 5, gauntlet=gauntlet)
            print(f"  {title} of 5, 100 Elo apart, 12 games a table: Elo {held:.1%}")
        alpha, beta, count = sprt_errors(model, 0, 50, runs)
        print(f"  SPRT 0 50: wrongly H1 {alpha:.1%}, wrongly H0 {beta:.1%}, {count:.0f} games", flush=True)
    held = tournament_coverage(MODELS["opening favors a seat"], 13, 180, 4, runs // 5)
    print(f"round robin of 13, 180 Elo apart, 4 games a table: Elo {held:.1%}")
    held = tournament_coverage(None, 5, 100, 12, runs // 5)
    print(f"tables of four, 5 bots 100 Elo apart, 12 games a table: Elo {held:.1%}")


if __name__ == "__main__":
    main()
