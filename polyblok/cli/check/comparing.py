"""A whole check, for the command and as a call."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass

from polyblok._base.arguments import read_count, read_seed
from polyblok._base.errors import ArgumentError, PolyblokError, brief
from polyblok._base.wording import counted
from polyblok.cli.check import differences, generators, positions, report
from polyblok.cli.check.differences import Difference
from polyblok.cli.check.games import every
from polyblok.cli.check.generators import FunctionGenerator, Generator
from polyblok.engines.log import Log
from polyblok.game.create import new_game
from polyblok.game.plain import Game, read_plain_game
from polyblok.rules import Rules

GIVEN = "the position given"


class DifferenceError(PolyblokError, AssertionError):
    """Fails a test as an `assert` would."""


@dataclass(frozen=True)
class Verdict:
    """How many positions were checked, and the difference in the last one if there is any."""

    name: str
    rules: Rules
    checked: int
    source: str = ""
    difference: Difference | None = None
    is_shrunk: bool = False

    def as_data(self) -> dict[str, object]:
        difference = self.difference and {"source": self.source, **report.as_data(self.difference)}
        return {"rules": str(self.rules), "positions": self.checked, "difference": difference}

    def as_text(self) -> str:
        if self.difference is None:
            return f"No difference in {counted(self.checked, 'position', ',')} of {self.rules}."
        pieces = len(positions.placements(self.difference.game))
        shrunk = f" The position was reduced to {counted(pieces, 'piece')}." * self.is_shrunk
        return f"{self.name} differs in {self.source}.{shrunk}\n\n{report.as_text(self.difference)}"


def check(
    generator: str | Callable[[Game], object], rules: Rules | str = "classic", *, games: int = 20, seed: int = 0
) -> int:
    """Compare another generator with polyblok's, as `polyblok check` does. Return the number of positions checked.

    A function is asked only about the color to move in a running game. It may list "pass" where that is legal. A GTP
    engine's score is not checked if `loadsgf` set up all of a color's pieces, since the last piece is then unknown.

    Args:
        generator: `"json:COMMAND"`, `"gtp:COMMAND"`, `"module:name"`, or a function from a game to its moves.
        rules: Any rules without cards. A GTP engine knows only Pentobi's eight variants.
        games: The number of random games to check, after those of the test suite.
        seed: The random seed for the games.

    Raises:
        AssertionError: They differ. The message is the command's report, with a small position that reproduces it.
        PolyblokError: The generator cannot be started, or fails at the very first position.
    """
    rules = read_plain_game(new_game(rules, seed=0), "check").rules
    games, seed = read_count(games, "games"), read_seed(seed)
    if not (isinstance(generator, str) or callable(generator)):
        raise ArgumentError(f"expected a name such as 'json:COMMAND', or a function, not {brief(generator)}")
    name = generator if isinstance(generator, str) else getattr(generator, "__name__", "the function")
    with (
        generators.opened(generator, rules, seed, None)
        if isinstance(generator, str)
        else nullcontext(FunctionGenerator(generator))
    ) as opened:
        verdict = compare(opened, name, rules, positions_of(rules, games, seed), None)
    if verdict.difference:
        raise DifferenceError(verdict.as_text())
    return verdict.checked


def positions_of(rules: Rules, random_games: int, seed: int) -> Iterator[tuple[str, Game]]:
    """Yield where each position comes from, and the position."""
    for name, game in every(rules, random_games, seed):
        for position in positions.along(game):
            played = len(position.history)
            yield f"{name}, after move {played}" if played else f"{name}, before the first move", position


def compare(
    generator: Generator, name: str, rules: Rules, cases: Iterable[tuple[str, Game]], log: Log | None
) -> Verdict:
    """Check positions up to the first difference."""
    checked = 0
    for source, game in cases:
        if log:
            log.note(source)
        checked += 1
        if found := differences.compare(generator, generator.as_told(game)):
            if checked == 1 and source != GIVEN and found.faults[0].kind == "failure":
                raise ArgumentError(f"{name} cannot be checked: it {found.faults[0].why}")
            if log:
                log.note("smaller positions")
            small = differences.shrink(generator, found)
            return Verdict(name, rules, checked, source, small, small is not found)
    if log:
        log.note("no difference")
    return Verdict(name, rules, checked)
