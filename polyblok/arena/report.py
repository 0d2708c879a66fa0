"""Sums up the games of a match."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import asdict, dataclass, field
from statistics import fmean
from typing import Any

from polyblok.arena import intervals
from polyblok.arena.outcome import Outcome
from polyblok.rules import Rules


@dataclass(frozen=True)
class Standing:
    """How one bot did.

    Attributes:
        bot: Its name, from `Match.names`.
        wins: Games that it won alone, or with its team.
        ties: Games in which it shared the highest score with a rival.
        losses: All others, its forfeits included.
        forfeits: Games that it lost by its own fault.
        win_rate: Wins over games. Ties do not count.
        win_interval: The 95% interval of `win_rate`.
        share: The same with each tie split among its sides: a tie of two is half a win.
        share_interval: The 95% interval of `share`.
        mean_score: Over its seats in the games without a forfeit. None if there are none.
        seconds_per_move: Wall-clock time. None if it never moved.
    """

    bot: str
    wins: int
    ties: int
    losses: int
    forfeits: int
    win_rate: float
    win_interval: tuple[float, float]
    share: float
    share_interval: tuple[float, float]
    mean_score: float | None
    seconds_per_move: float | None


@dataclass(frozen=True)
class Report:
    """The result of a match.

    Attributes:
        standings: One for each bot, in the order in which they were given.
        seat_wins: For each seat, the games won from it without a tie, whoever sat there.
        distinct_games: How many games differ in seats, cards or moves. Repeats do not narrow the intervals.
        outcomes: Every game, by number.
    """

    standings: tuple[Standing, ...]
    seat_wins: tuple[int, ...]
    distinct_games: int
    outcomes: tuple[Outcome, ...] = field(repr=False)

    def to_data(self) -> dict[str, Any]:
        """Return the figures and the forfeits, but no moves, as plain data that goes straight into JSON."""
        return {
            "games": len(self.outcomes),
            "distinct_games": self.distinct_games,
            "standings": list(map(asdict, self.standings)),
            "seat_wins": list(self.seat_wins),
            "forfeits": [{"game": game.number, **asdict(one)} for game in self.outcomes for one in game.forfeits],
        }


def sum_up(rules: Rules, names: Sequence[str], opening: int, outcomes: Sequence[Outcome]) -> Report:
    """Return the report on one or more games."""
    is_dealt = rules.deck is not None or (rules.obstacles is not None and rules.obstacles.layout is None)
    starts = [game.seed if is_dealt or opening else game.number for game in outcomes]
    copies = Counter((game.seats, game.moves, is_dealt and game.seed) for game in outcomes)
    # Kish's effective sample size: a hundred copies of two games tell as much as two games.
    effective_games = len(outcomes) ** 2 / sum(count**2 for count in copies.values())
    untied = [game for game in outcomes if len({rules.sides[seat] for seat in game.winners}) == 1]
    return Report(
        standings=tuple(_standing(name, rules, outcomes, starts, effective_games) for name in names),
        seat_wins=tuple(sum(seat in game.winners for game in untied) for seat in range(len(rules.seats))),
        distinct_games=len(copies),
        outcomes=tuple(outcomes),
    )


def _standing(
    name: str, rules: Rules, outcomes: Sequence[Outcome], starts: Sequence[Hashable], effective_games: float
) -> Standing:
    def interval(results: Sequence[float]) -> tuple[float, float]:
        return intervals.wilson(
            fmean(results), min(effective_games, len(results) / intervals.design_effect(results, starts))
        )

    shares = [_share(name, rules, game) for game in outcomes]
    won = [share == 1 for share in shares]
    seats = [(game, seat) for game in outcomes for seat, bot in enumerate(game.seats) if bot == name]
    scores = [game.scores[seat] for game, seat in seats if not game.forfeits]
    decisions = sum(game.decisions[seat] for game, seat in seats)
    return Standing(
        bot=name,
        wins=sum(won),
        ties=sum(0 < share < 1 for share in shares),
        losses=shares.count(0),
        forfeits=sum(forfeit.bot == name for game in outcomes for forfeit in game.forfeits),
        win_rate=fmean(won),
        win_interval=interval(won),
        share=fmean(shares),
        share_interval=interval(shares),
        mean_score=fmean(scores) if scores else None,
        seconds_per_move=sum(game.seconds[seat] for game, seat in seats) / decisions if decisions else None,
    )


def _share(name: str, rules: Rules, game: Outcome) -> float:
    """The part of the winning sides that a bot played for."""
    own = {rules.sides[seat] for seat in game.winners if game.seats[seat] == name}
    return len(own) / len({rules.sides[seat] for seat in game.winners})
