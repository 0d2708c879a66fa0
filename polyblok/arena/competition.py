"""What a match and a tournament share: tables of bots that play rounds, a file to resume from, and a report."""

from __future__ import annotations

import json
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace

from polyblok._base import files
from polyblok._base.arguments import check_callback, read_count, read_list, read_seed
from polyblok._base.color import label
from polyblok._base.errors import ArgumentError, FormatError, brief, refuse_on_pyodide
from polyblok._base.printable import one_line
from polyblok._base.stopping import read_stop
from polyblok._base.wording import counted
from polyblok.arena import referee, seating
from polyblok.arena.openings import Opening, OpeningsLike, read_openings
from polyblok.arena.outcome import Outcome
from polyblok.arena.referee import Fixture
from polyblok.arena.running import executors, match_file
from polyblok.arena.running.jobs import Jobs
from polyblok.arena.running.records import Folder
from polyblok.arena.schedule import Plan, Schedule, Slot
from polyblok.arena.statistics.report import Report, sum_up
from polyblok.arena.statistics.sprt import RunningTest, Sprt
from polyblok.arena.statistics.tables import Setting
from polyblok.engines import entrant
from polyblok.engines.client import read_seconds
from polyblok.engines.entrant import BotLike
from polyblok.engines.log import check_log
from polyblok.engines.seeds import derive_seed
from polyblok.game.base import BaseGame
from polyblok.game.create import new_game
from polyblok.rules import PRESETS, Rules, get, to_data


class Competition:
    """The base of `Match` and `Tournament`. Unless a subclass says otherwise, all the bots sit at one table."""

    _is_tournament = False

    # A pickle of version 1 lacks these.
    movetime: float | None = None
    _openings: Sequence[Opening] = ()
    _sprt: Sprt | None = None
    anchor: str | None = None
    _planned = 0  # the games of the last run, those in its file included

    def __init__(
        self,
        bots: Iterable[BotLike] | Mapping[str, BotLike],
        rules: Rules | str,
        games: int,
        seed: int | None,
        opening: int,
        openings: OpeningsLike | None,
        plies: int | None,
        movetime: float | None,
    ) -> None:
        self._entrants = entrant.enter(bots)
        self.names: tuple[str, ...] = tuple(bot.name for bot in self._entrants)
        self.rules: Rules = get(rules)
        self.games: int = read_count(games, "games", 1)
        self.seed: int = read_seed(seed)
        self.opening: int = read_count(opening, "opening")
        self.movetime = None if movetime is None else read_seconds(movetime, "movetime")
        if openings is not None:
            found = read_openings(openings, self.rules, None if plies is None else read_count(plies, "plies"))
            # Shuffled, since neighbors in a tree differ by their last move alone.
            self._openings = sorted(found, key=lambda one: derive_seed(self.seed, "book", *one))
        elif plies is not None:
            raise ArgumentError("plies limits the length of the openings, so it needs openings")
        self.round_length: int = len(seating.rounds(self.rules, self._table_size(len(self.names)))[0])

    def run(
        self,
        executor: Executor | None = None,
        *,
        jobs: int | None = None,
        out: str | os.PathLike[str] | None = None,
        records: str | os.PathLike[str] | None = None,
        log: str | os.PathLike[str] | None = None,
        on_game: Callable[[Outcome], object] | None = None,
        stop: threading.Event | None = None,
    ) -> Report:
        """Play the games, by default one after another in this process.

        `out` and `records` store a digest of each bot's code, so that versions are never mixed. It covers the bot's
        module, what that imports from its folder or package, an engine's program and script arguments, and the
        weights and settings files that these name. It ignores comments, layout, installed libraries, modules that
        only a pickle names, and programs that an engine starts.

        Args:
            executor: A `concurrent.futures.Executor` or a Dask client to play on. It is not closed. If a bot kills
                a worker, the match fails. Threads share their modules, so bots from separate folders take turns to
                think there. On threads and Dask, names imported earlier by `from random import` may not be seeded.
            jobs: The number of processes to play in. There, a bot that crashes Python only forfeits its game.
                A script that uses this needs an `if __name__ == "__main__":` guard.
            out: A file to append each finished game to, as a JSON line. Games already in it are not played again.
            records: A folder to save the games in, as `game-0001.blksgf` and so on. Rules that records do not
                support give `game-0001.json` and so on.
            log: A file to append each engine's input, output and standard error to, one game at a time.
            on_game: Called with each `Outcome`: first those found in `out`, then the others as they finish.
            stop: An event that ends the run, with a report on the finished games. Without an executor or jobs, the
                current game finishes first.

        Raises:
            ArgumentError: A bot cannot start, or `records` has games of another match or another version of a bot.
            FormatError: `out` is damaged, or has games of another match or another version of a bot.
        """
        if executor is not None and jobs is not None:
            raise ArgumentError("give either a concurrent.futures.Executor or a number as jobs=")
        if self.movetime:
            refuse_on_pyodide("movetime", "threads")
        read_stop(stop)
        check_callback(on_game, "on_game")
        new_game(self.rules, seed=0)  # Rules that give no game at all are refused before any file is made.
        out, records, log = _anchored(out), _anchored(records), _anchored(log)
        if log is not None:
            self._check_log(log, out, records)
        self._entrants = tuple(bot.with_code() for bot in self._entrants)
        outcomes, test = [], self._new_test()
        with ExitStack() as stack:
            runner = _runner(executor, jobs, log, stack)
            # An opening that is set up asks the most of an engine.
            hardest = max(self._openings, key=lambda opening: len(opening.start or ""), default=Opening())
            trial = replace(self._fixture(1), opening=hardest)
            for bot in self._entrants:
                runner.check(bot, trial)
            folder = None if records is None else Folder(records, self.rules, self._terms(), self._code())
            file = None if out is None else stack.enter_context(match_file.opened(out, self._code))
            plan = Plan(
                self._schedule, self.games, [] if file is None else file.resume(self._schedule_of, self._verify)
            )
            self._planned = plan.size
            if folder is not None:
                folder.open(schedule.terms for schedule in plan.schedules.values())

            def arrivals() -> Iterator[Outcome]:
                yield from plan.kept.values()
                fixtures = (self._fixture(number, plan.slots[number]) for number in plan.missing())
                for outcome in stack.enter_context(closing(runner.play_all(fixtures, stop or threading.Event()))):
                    if file is not None:
                        file.append(plan.slots[outcome.number], outcome)
                    yield outcome

            for outcome in arrivals() if test is None else test.take(arrivals()):
                if folder is not None and not (outcome.number in plan.kept and folder.path_of(outcome.number).exists()):
                    folder.save(outcome, self.replay(outcome), plan.slots[outcome.number].schedule.terms)
                outcomes.append(outcome)
                if on_game is not None:
                    on_game(outcome)
        return self.report(outcomes)

    def report(self, outcomes: Iterable[Outcome]) -> Report:
        """Return the report on some of the games, such as those that `on_game` has been given so far.

        With an SPRT it ends at the verdict, or before the first game that is missing.
        """
        games: Sequence[Outcome] = read_list(outcomes, "expected a list of outcomes")
        names = set(self.names)
        for game in games:
            if not (isinstance(game, Outcome) and len(game.seats) == len(self.rules.seats) and {*game.seats} <= names):
                raise ArgumentError(f"expected the outcome of a game between these bots, not {brief(game)}")
        games = sorted(games, key=lambda game: game.number)
        if test := self._new_test():
            games = list(test.take(games))
        has_openings = bool(self.opening or self._openings)
        report = sum_up(self.rules, self.names, has_openings, games, test.state if test else None, self.anchor)
        seats = tuple(map(label, self.rules.seats))
        setting = Setting(self._is_tournament, self._heading(len(games)), seats, self._schedule_note(len(games)))
        return replace(report, _setting=setting)

    def replay(self, outcome: Outcome) -> BaseGame:
        """Return the game as it stood when one of these games ended."""
        return Opening(outcome.start, outcome.moves).game(self.rules, outcome.seed)

    def _heading(self, games: int) -> str:
        parts = [f"{self.rules}, seed {self.seed}: {counted(games, 'game')}"]
        if self._openings:
            parts.append(f"from {counted(len(self._openings), 'opening')}")
        if self.opening:
            parts.append(f"opened by {counted(self.opening, 'random move')}")
        if self.movetime:
            parts.append(f"{self.movetime:g} s a move")
        if self.anchor:
            parts.append(f"{one_line(self.anchor)} at 0 Elo")
        return ", ".join(parts)

    def _schedule_note(self, games: int) -> str:
        if self._planned > games and not self._sprt:
            return f"Stopped after {games} of {counted(self._planned, 'game')}."
        if games == self._planned > 0 and self.games % self.round_length:
            return f"The seats came out uneven: play a multiple of {self.round_length} games."
        return ""

    def _check_log(self, log: str, out: str | None, records: str | None) -> None:
        if not any(bot.is_engine for bot in self._entrants):
            raise ArgumentError("the log is only for external engines, and none of these bots is one")
        if out is not None and os.path.realpath(log) == os.path.realpath(out):
            raise ArgumentError("the log needs a file of its own, not the one that stores the games")
        if records is not None and Folder.takes(records, log):
            raise ArgumentError("the log needs a file of its own, not one that a game record will use")
        check_log(log)

    def _table_size(self, bots: int) -> int:
        return bots

    def _new_tables(self, bots: int) -> Sequence[Sequence[int]]:
        """The bots of each table, by index."""
        return [range(bots)]

    def _new_schedule(self, terms: dict[str, object], names: tuple[str, ...]) -> Schedule:
        rounds = seating.rounds(self.rules, self._table_size(len(names)))
        return Schedule(terms, names, self._new_tables(len(names)), rounds)

    @property
    def _schedule(self) -> Schedule:
        return self._new_schedule(self._terms(), self.names)

    def _schedule_of(self, terms: dict[str, object]) -> Schedule:
        """Return the schedule of the match that a line of the file names, if its games may be taken over."""
        match_file.check_same(terms, self._terms())
        return self._schedule

    def _new_test(self) -> RunningTest | None:
        return RunningTest(self._sprt, self.rules, self.names) if self._sprt else None

    def _fixture(self, number: int, slot: Slot | None = None) -> Fixture:
        schedule, place = slot = slot or Slot(self._schedule, number)
        return Fixture(
            number=number,
            rules=self.rules,
            seats=tuple(self._entrants[self.names.index(name)] for name in schedule.seats_of(place)),
            opening=self._opening_of(slot),
            random_moves=self.opening,
            movetime=self.movetime,
            round_seed=self._seed_of(slot),
            game_seed=derive_seed(self.seed, "game", place),
            swaps_modules=any(bot.has_own_folder for bot in self._entrants),
        )

    def _opening_of(self, slot: Slot) -> Opening:
        return self._openings[slot.schedule.turn_of(slot.place) % len(self._openings)] if self._openings else Opening()

    def _seed_of(self, slot: Slot) -> int:
        return derive_seed(self.seed, "round", slot.schedule.round_of(slot.place))

    def _terms(self) -> dict[str, object]:
        """What makes two matches the same. The number of games does not, so that a match can be extended."""
        rules = self.rules.name if PRESETS.get(self.rules.name) == self.rules else to_data(self.rules)
        bots = [bot.spec for bot in self._entrants]
        terms: dict[str, object] = {"bots": bots, "rules": rules, "seed": self.seed, "opening": self.opening}
        if any(bot.has_short_name for bot in self._entrants):
            terms["names"] = list(self.names)
        if self._openings:
            terms["openings"] = f"{len(self._openings)} {derive_seed(json.dumps(self._openings)):08x}"
        if self.movetime:
            terms["movetime"] = self.movetime
        return terms

    def _code(self) -> match_file.Digests:
        return {bot.name: bot.code.digests() for bot in self._entrants if bot.is_program}

    def _verify(self, slot: Slot, outcome: Outcome) -> None:
        """Refuse a game from a file unless it could have been played there."""
        game, forfeits = self.replay(outcome), outcome.forfeits
        seats, opening = slot.schedule.seats_of(slot.place), self._opening_of(slot)
        checks = {
            "seats": outcome.seats == seats,
            "seed": outcome.seed == self._seed_of(slot),
            "start": outcome.start == opening.start,
            "forfeits": all(forfeit.bot in seats for forfeit in forfeits),
            "moves": referee.is_decided(game, seats, forfeits) and outcome.moves[: len(opening.moves)] == opening.moves,
            "scores": outcome.scores == game.scores(),
            "winners": outcome.winners == referee.winners(game, seats, forfeits) != (),
            "decisions": len(outcome.decisions) == len(seats),
            "seconds": len(outcome.seconds) == len(seats),
        }
        for key, holds in checks.items():
            if not holds:
                raise FormatError(f"'{key}' is inconsistent with the rest of game {outcome.number}")


def _runner(executor: Executor | None, jobs: int | None, log: str | None, stack: ExitStack) -> executors.Runner:
    if jobs is not None:
        return stack.enter_context(Jobs(read_count(jobs, "jobs", 1), log))
    return executors.Runner(log) if executor is None else executors.on_executor(executor, log)


def _anchored(path: files.PathLike | None) -> str | None:
    """A bot that plays in this process may change its current folder."""
    return None if path is None else os.path.join(os.getcwd(), files.read_path(path))
