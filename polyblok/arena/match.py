"""A match: all the bots at one table."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from polyblok._base.errors import ArgumentError
from polyblok._base.wording import counted
from polyblok.arena.competition import Competition
from polyblok.arena.openings import OpeningsLike
from polyblok.arena.statistics.sprt import read_sprt
from polyblok.engines.entrant import BotLike
from polyblok.rules import Rules


class Match(Competition):
    """A series of games between bots, with the seats rotating.

    Each game is determined by its number and by the arguments other than `games` and `sprt`, wherever it is played.
    Bots get their positions through `bots.decide`, so they see no hidden card. What they print goes to standard error.

    Args:
        bots: Two or more, and at most one for each seat. Each is a name with any options (`"sage:ideas=8"`),
            a class of your own (`"module:Class"`, `"module:Class:depth=2"`, the class itself or a
            `functools.partial` of it), or an engine (`"gtp:COMMAND"`). Each seat of each game gets a new
            instance, with a `seed` if it takes one. In a mapping, the keys are short names for the report.
        rules: A preset's name or a `Rules`.
        games: How many to play: by default 100, or up to 100,000 with `sprt`. A multiple of `round_length` gives
            each bot each seat equally often.
        seed: The random seed for the bots, openings, cards, obstacles and first pieces. None picks a new one.
        opening: The number of random moves at the start of each game, after any position from `openings`. The games
            of a round share them. With cards, each decision counts as a move.
        openings: Starting positions, one for each round: a file of records or position texts, or a list of games or
            position texts. Each variation of a record is one opening, and duplicates count once. An unusable entry
            in a file is skipped with a warning. Cards are dealt again for each round.
        plies: The most moves to use from each opening. By default all, or two for each color of a finished game.
        movetime: The time limit per move, in seconds. A bot that exceeds it by more than 0.1 forfeits. Python bots
            then run in threads of their own, so they cannot set signal handlers.
        sprt: `(elo0, elo1)`: stop as soon as it is clear which of the two is the first bot's Elo lead. Two more
            numbers set the error rates `alpha` and `beta`, 0.05 by default. Pairs of games count in the order of
            their numbers, so the verdict does not depend on the workers.

    Attributes:
        names: The bots' short names, or else the bots as given, with `#1`, `#2` after those given more than once.
        round_length: The number of games in one rotation of the seats.
    """

    def __init__(
        self,
        bots: Iterable[BotLike] | Mapping[str, BotLike],
        rules: Rules | str = "classic",
        *,
        games: int | None = None,
        seed: int | None = 0,
        opening: int = 0,
        openings: OpeningsLike | None = None,
        plies: int | None = None,
        movetime: float | None = None,
        sprt: Sequence[float] | None = None,
    ) -> None:
        if games is None:
            games = 100 if sprt is None else 100_000
        super().__init__(bots, rules, games, seed, opening, openings, plies, movetime)
        if sprt is not None:
            self._sprt = read_sprt(sprt)
            if len(self.names) != 2:
                raise ArgumentError(f"an SPRT compares two bots, not {len(self.names)}")

    def __repr__(self) -> str:
        return f"<Match {' v '.join(self.names)}, {counted(self.games, 'game')} of {self.rules}, seed {self.seed}>"
