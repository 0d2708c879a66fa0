"""A match, from its terms to its report."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing

from polyblok._base.arguments import read_count, read_list, read_seed
from polyblok._base.errors import ArgumentError, FormatError
from polyblok.arena import entrant, executors, journal, referee, seating, workers
from polyblok.arena.fixture import Fixture, derive_seed
from polyblok.arena.outcome import Outcome
from polyblok.arena.records import Folder
from polyblok.arena.report import Report, sum_up
from polyblok.bots.policy import AnyPolicy
from polyblok.game.opening import AnyGame, new_game
from polyblok.rules import PRESETS, Rules, get, to_data


class Match:
    """Games between bots that take turns in every seat.

    A game depends only on its number and on these arguments, `games` aside, wherever it is played.

    Args:
        bots: Two or more, and at most one for each seat. Each is a name with any options (`"sage:ideas=8"`),
            a class of your own (`"module:Class"`, `"module:Class:depth=2"`, or the class itself), or an
            engine (`"gtp:COMMAND"`). Each seat of each game gets a new one, with a `seed` if it takes one.
        rules: A preset's name or a `Rules`.
        games: How many to play. A multiple of `round_length` gives each bot each seat equally often.
        seed: Fixes all that is left to chance. None draws a fresh one.
        opening: How many random moves start each game. The games of a round share them.

    Attributes:
        names: The bots as given, with `#1`, `#2` after those that were given more than once.
        round_length: The number of games in one rotation of the seats.
    """

    def __init__(
        self,
        bots: Iterable[str | Callable[..., AnyPolicy]],
        rules: Rules | str = "classic",
        *,
        games: int = 100,
        seed: int | None = 0,
        opening: int = 0,
    ) -> None:
        bots = read_list(bots, "a match takes a list of bots")
        self.rules: Rules = get(rules)
        self.games: int = read_count(games, "games", 1)
        self.seed: int = read_seed(seed)
        self.opening: int = read_count(opening, "opening")
        self._entrants = entrant.enter(bots)
        self._rounds = seating.rounds(self.rules, len(self._entrants))
        self.names: tuple[str, ...] = tuple(bot.name for bot in self._entrants)
        self.round_length: int = len(self._rounds[0])

    def run(
        self,
        executor: Executor | None = None,
        *,
        jobs: int | None = None,
        out: str | os.PathLike[str] | None = None,
        records: str | os.PathLike[str] | None = None,
        on_game: Callable[[Outcome], object] | None = None,
    ) -> Report:
        """Play the games, by default one after another in this process.

        Args:
            executor: Play them there. It stays open.
            jobs: Play them in so many new processes, where even a bot that crashes Python only forfeits.
                A script that asks for this needs an `if __name__ == "__main__":` guard.
            out: A file that gets one JSON line as each game ends. The games already in it are not played again.
            records: A folder that gets each game as a record, from `game-0001.blksgf` on.
            on_game: Is called with each game: first those found in `out`, then the others as they end.

        Raises:
            ArgumentError: A bot cannot be started, or `records` holds those of another match.
            FormatError: `out` is damaged or holds something else, or records cannot express the rules.
        """
        if executor is not None and (jobs is not None or not hasattr(executor, "submit")):
            raise ArgumentError("give either a concurrent.futures.Executor or a number as jobs=")
        jobs = None if jobs is None else read_count(jobs, "jobs", 1)
        for bot in self._entrants:
            if executor is None:
                bot.check(self.rules)
            else:
                executors.result(executor.submit(bot.check, self.rules))
        folder = None if records is None else Folder(records, self.rules, self._terms())
        with ExitStack() as stack:
            file = None if out is None else stack.enter_context(journal.opened(out, self._terms()))
            kept = {} if file is None else file.resume(self._verify)
            numbers = range(1, self.games + 1)
            outcomes = [kept[number] for number in sorted(kept) if number in numbers]
            notify = on_game or (lambda outcome: None)
            for outcome in outcomes:
                if folder is not None and not folder.path_of(outcome.number).exists():
                    folder.save(outcome, self.replay(outcome))
                notify(outcome)
            fixtures = (self._fixture(number) for number in numbers if number not in kept)
            for outcome in stack.enter_context(closing(_play_all(fixtures, executor, jobs))):
                if file is not None:
                    file.append(outcome)
                if folder is not None:
                    folder.save(outcome, self.replay(outcome))
                outcomes.append(outcome)
                notify(outcome)
        return sum_up(self.rules, self.names, self.opening, sorted(outcomes, key=lambda outcome: outcome.number))

    def replay(self, outcome: Outcome) -> AnyGame:
        """Return the game as it stood when one of this match's games ended."""
        game = new_game(self.rules, seed=outcome.seed)
        for move in outcome.moves:
            game.push(move)
        return game

    def __repr__(self) -> str:
        return f"<Match {' v '.join(self.names)}, {self.games} games of {self.rules.name}, seed {self.seed}>"

    def _fixture(self, number: int) -> Fixture:
        round_number, shift = divmod(number - 1, self.round_length)
        seats = tuple(self._entrants[bot] for bot in self._rounds[round_number % len(self._rounds)][shift])
        round_seed, game_seed = derive_seed(self.seed, "round", round_number), derive_seed(self.seed, "game", number)
        return Fixture(number, self.rules, seats, self.opening, round_seed, game_seed)

    def _terms(self) -> dict[str, object]:
        """What makes two matches the same. The number of games does not, so that a match can be extended."""
        rules = self.rules.name if PRESETS.get(self.rules.name) == self.rules else to_data(self.rules)
        bots = [bot.spec for bot in self._entrants]
        return {"bots": bots, "rules": rules, "seed": self.seed, "opening": self.opening}

    def _verify(self, outcome: Outcome) -> None:
        """Refuse a game from a file unless this match could have played it."""
        fixture, game = self._fixture(read_count(outcome.number, "a game's number", 1)), self.replay(outcome)
        seats, forfeits = tuple(bot.name for bot in fixture.seats), outcome.forfeits
        checks = {
            "seats": outcome.seats == seats,
            "seed": outcome.seed == fixture.round_seed,
            "forfeits": all(forfeit.bot in seats for forfeit in forfeits),
            "moves": referee.is_decided(game, seats, forfeits),
            "scores": outcome.scores == game.scores(),
            "winners": outcome.winners == referee.winners(game, seats, forfeits) != (),
            "decisions": len(outcome.decisions) == len(seats),
            "seconds": len(outcome.seconds) == len(seats),
        }
        for key, holds in checks.items():
            if not holds:
                raise FormatError(f"'{key}' does not fit the rest of game {outcome.number}")


def _play_all(
    fixtures: Iterator[Fixture], executor: Executor | None, jobs: int | None
) -> Generator[Outcome, None, None]:
    if executor is not None:
        return executors.play_all(fixtures, executor)
    if jobs is not None:
        return workers.play_all(fixtures, jobs)
    return (referee.play(fixture) for fixture in fixtures)
