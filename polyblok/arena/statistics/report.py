"""Sums up the games of a match or a tournament."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from statistics import fmean
from typing import Any

from polyblok.arena.outcome import Outcome, head_to_head, identity, rank, seats_of, share, winning_sides
from polyblok.arena.statistics import intervals, ratings, tables
from polyblok.arena.statistics.sprt import Sprt
from polyblok.game.setup import is_dealt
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
        win_rate: Its wins divided by its games. A tie is not a win.
        win_interval: The 95% interval of `win_rate`.
        share: The win rate with ties split: a two-way tie is half a win.
        share_interval: The 95% interval of `share`.
        mean_score: The mean score of its seats, in the games without a forfeit. None if there are none.
        seconds_per_move: Wall-clock time. None if it never moved.
        mean_rank: Its mean finishing place, from 1. Tied bots share their places, and a bot that forfeits is last. None
            if it has not played.
        elo: Its rating relative to the anchor, or to the mean if there is no anchor. None until games link all the bots
            that have played.
        elo_interval: The 95% interval of `elo`.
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
    mean_rank: float | None = None
    elo: float | None = None
    elo_interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Report:
    """The result of a match or a tournament. `print(report)` gives the table that the command prints.

    Attributes:
        standings: One for each bot, in the order in which they were given.
        seat_wins: For each seat, the games won from it without a tie, whoever sat there.
        distinct_games: How many games differ in seats, cards or moves. Repeats do not narrow the intervals.
        outcomes: Every game, by number.
        cross_table: Each bot's wins, ties and losses against each other bot, both in the order of `standings`.
            Finishing ahead of a rival counts as a win against it.
        sweeps: The groups of bots that finished ahead of all others in every game. The games set no upper limit on such
            a group's lead, so ignore the upper end of its Elo interval.
        sprt: The match's test, if it has one.
    """

    standings: tuple[Standing, ...]
    seat_wins: tuple[int, ...]
    distinct_games: int
    outcomes: tuple[Outcome, ...] = field(repr=False)
    cross_table: tuple[tuple[tuple[int, int, int], ...], ...] = ()
    sweeps: tuple[tuple[str, ...], ...] = ()
    sprt: Sprt | None = None
    _setting: tables.Setting = field(default=tables.NO_SETTING, repr=False, compare=False, kw_only=True)

    def __str__(self) -> str:
        return tables.write(self, self._setting)

    def to_data(self) -> dict[str, Any]:
        """Return the figures and the forfeits, but no moves, as JSON-compatible data."""
        return {
            "games": len(self.outcomes),
            "distinct_games": self.distinct_games,
            "standings": list(map(asdict, self.standings)),
            "seat_wins": list(self.seat_wins),
            "forfeits": [{"game": game.number, **asdict(one)} for game in self.outcomes for one in game.forfeits],
            "cross_table": self.cross_table,
            "sweeps": self.sweeps,
            "sprt": self.sprt and asdict(self.sprt),
        }


@dataclass(frozen=True)
class _Game:
    """An outcome, with what the figures need to know of it.

    Attributes:
        results: Its `head_to_head`.
        group: The same for games that share their start, and so are not independent.
        worth: Below 1 if games at its table repeat.
    """

    outcome: Outcome
    results: dict[tuple[str, str], float]
    group: Hashable
    worth: float


def sum_up(
    rules: Rules,
    names: Sequence[str],
    has_openings: bool,
    outcomes: Sequence[Outcome],
    sprt: Sprt | None = None,
    anchor: str | None = None,
) -> Report:
    """Return the report on any number of games."""
    is_paired, worths = has_openings or is_dealt(rules), _table_worths(rules, outcomes)
    games = [
        _Game(one, head_to_head(rules, one), (table, one.seed if is_paired else one.number), worths[table])
        for one in outcomes
        for table in [frozenset(one.seats)]
    ]
    comparisons = [each for game in games for each in _comparisons(game)]
    rated = ratings.rate(comparisons, anchor)
    met = Counter(item for game in games for item in game.results.items())
    untied = [game for game in outcomes if len(winning_sides(rules, game)) == 1]
    sweeps = (tuple(name for name in names if name in group) for group in ratings.sweeps(comparisons))
    return Report(
        standings=tuple(
            _standing(name, rules, [game for game in games if name in game.outcome.seats], rated.get(name))
            for name in names
        ),
        seat_wins=tuple(sum(seat in game.winners for game in untied) for seat in range(len(rules.seats))),
        distinct_games=len({identity(rules, game) for game in outcomes}),
        outcomes=tuple(outcomes),
        cross_table=tuple(
            tuple((met[(bot, rival), 1], met[(bot, rival), 0.5], met[(bot, rival), 0]) for rival in names)
            for bot in names
        ),
        sweeps=tuple(sorted(sweeps, key=lambda group: (len(group), group))),
        sprt=sprt,
    )


def _table_worths(rules: Rules, outcomes: Sequence[Outcome]) -> dict[frozenset[str], float]:
    """Kish's effective sample size over the games: a hundred copies of two games tell as much as two games."""
    copies: defaultdict[frozenset[str], Counter[Hashable]] = defaultdict(Counter)
    for game in outcomes:
        copies[frozenset(game.seats)][identity(rules, game)] += 1
    return {table: each.total() / sum(count**2 for count in each.values()) for table, each in copies.items()}


def _comparisons(game: _Game) -> Iterator[ratings.Comparison]:
    """Among n bots, a game tells about as much as 2 / n of a game between each two of them."""
    weight = 2 / len(set(game.outcome.seats))
    for (bot, rival), result in game.results.items():
        if bot < rival:
            yield ratings.Comparison(bot, rival, result, weight, game.worth, game.group)


def _standing(name: str, rules: Rules, games: Sequence[_Game], rating: ratings.Rating | None) -> Standing:
    outcomes = [game.outcome for game in games]
    shares = [share(rules, game, name) for game in outcomes]
    won = [share == 1 for share in shares]
    seats = [(game, seat) for game in outcomes for seat in seats_of(game, name)]
    scores = [game.scores[seat] for game, seat in seats if not game.forfeits]
    decisions = sum(game.decisions[seat] for game, seat in seats)
    ranks = [rank(rules, game.outcome, game.results, name) for game in games]
    return Standing(
        bot=name,
        wins=sum(won),
        ties=sum(0 < share < 1 for share in shares),
        losses=shares.count(0),
        forfeits=sum(forfeit.bot == name for game in outcomes for forfeit in game.forfeits),
        win_rate=fmean(won or [0]),
        win_interval=_interval(games, won),
        share=fmean(shares or [0]),
        share_interval=_interval(games, shares),
        mean_score=fmean(scores) if scores else None,
        seconds_per_move=sum(game.seconds[seat] for game, seat in seats) / decisions if decisions else None,
        mean_rank=fmean(ranks) if ranks else None,
        elo=rating.elo if rating else None,
        elo_interval=rating.interval if rating else None,
    )


def _interval(games: Sequence[_Game], results: Sequence[float]) -> tuple[float, float]:
    """Each group of games is one result: their mean. A group that is not whole counts in part."""
    groups: defaultdict[Hashable, list[float]] = defaultdict(list)
    for game, result in zip(games, results, strict=True):
        groups[game.group].append(result)
    counts: defaultdict[float, float] = defaultdict(float)
    per_game = fmean(game.worth for game in games) / max(map(len, groups.values())) if games else 0
    for group in groups.values():
        counts[fmean(group)] += per_game * len(group)
    return intervals.interval(counts)
