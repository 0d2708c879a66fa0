"""A tournament between any number of bots. A *table* is a pairing: a group of bots that play together."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from polyblok._base.errors import ArgumentError, FormatError, brief
from polyblok._base.wording import counted
from polyblok.arena.competition import Competition
from polyblok.arena.openings import OpeningsLike
from polyblok.arena.running import match_file
from polyblok.arena.schedule import Schedule
from polyblok.engines.entrant import BotLike
from polyblok.engines.seeds import derive_seed
from polyblok.rules import Rules

_MOST_FOR_EVERY_TABLE = 12  # bots; at tables of four, 13 would make 715 and 30 would make 27,405


class Tournament(Competition):
    """A match for every pairing of the bots, with one combined report.

    A pairing has one bot for each side of the rules, or all the bots if there are fewer. With more than 12 bots,
    pairings of three or four are sampled so that all bots play equally often and every two meet. The pairings take
    turns to play a round, so an interrupted tournament is still balanced. Other arguments are as for `Match`.

    The `out` file of `run` may come from a different list of bots. A pairing is then added only if two of its bots
    have not met. Bots are matched by name, in any order. The new games' seeds depend on the order of the additions.

    Args:
        bots: Two or more.
        games: The number of games for each pairing. The default covers every seating order of four bots.
        gauntlet: Play only the pairings that include the first bot.
        anchor: The name of a bot whose rating is fixed at 0 Elo. Without one, the mean rating is 0.

    Attributes:
        names: As for `Match`.
        round_length: The number of games in one rotation of a pairing's seats.
    """

    _is_tournament = True

    def __init__(
        self,
        bots: Iterable[BotLike] | Mapping[str, BotLike],
        rules: Rules | str = "classic",
        *,
        games: int = 24,
        seed: int | None = 0,
        opening: int = 0,
        openings: OpeningsLike | None = None,
        plies: int | None = None,
        movetime: float | None = None,
        gauntlet: bool = False,
        anchor: str | None = None,
    ) -> None:
        super().__init__(bots, rules, games, seed, opening, openings, plies, movetime)
        self.gauntlet: bool = bool(gauntlet)
        if anchor is not None and anchor not in self.names:
            raise ArgumentError(f"the anchor must be one of {', '.join(self.names)}, not {brief(anchor)}")
        self.anchor = anchor

    @property
    def tables(self) -> tuple[tuple[str, ...], ...]:
        """The names of the bots in each pairing. A file that began with other bots may have different pairings."""
        return tuple(tuple(self.names[bot] for bot in table) for table in self._schedule.tables)

    def __repr__(self) -> str:
        games = f"{counted(self.games * len(self.tables), 'game')} of {self.rules}"
        return f"<Tournament of {len(self.names)} bots, {games}, seed {self.seed}>"

    def _table_size(self, bots: int) -> int:
        if bots < 2:
            raise ArgumentError(f"a tournament takes 2 or more bots, not {bots}")
        return min(bots, len(set(self.rules.sides)))

    def _new_tables(self, bots: int) -> Sequence[Sequence[int]]:
        every, size = range(bots), self._table_size(bots)
        tables = [(0, *others) for others in _groups(every[1:], size - 1)] if self.gauntlet else _groups(every, size)
        return sorted(tables, key=lambda table: derive_seed("table", *table))

    def _schedule_of(self, terms: dict[str, object]) -> Schedule:
        """The bots may differ, as long as a name stands for the same one."""
        match_file.check_same(terms, self._terms(), but=("bots", "names"))
        specs = match_file.bots_of(terms)
        for bot in self._entrants:
            if (spec := specs.get(bot.name, bot.spec)) != bot.spec:
                raise FormatError(f"{bot.name!r} means {spec!r} in this file: give {bot.spec!r} another short name")
        return self._new_schedule(terms, tuple(specs))

    def _terms(self) -> dict[str, object]:
        return {**super()._terms(), "tournament": "gauntlet" if self.gauntlet else "round robin"}


def _groups(bots: range, size: int) -> list[tuple[int, ...]]:
    """Every group of this size, or of many bots a selection in which all play equally often and every two meet."""
    if size <= 2 or len(bots) <= _MOST_FOR_EVERY_TABLE:
        return list(combinations(bots, size))
    groups: list[tuple[int, ...]] = []
    # With the bots in a circle, a pattern that holds two at some distance is turned all the way round.
    for distance in range(1, len(bots) // 2 + 1):
        others = sorted((derive_seed(distance, at), at) for at in range(1, len(bots)) if at != distance)
        pattern = [0, distance, *(at for _, at in others[: size - 2])]
        groups += [tuple(bots[(first + at) % len(bots)] for at in pattern) for first in range(len(bots))]
    return groups
