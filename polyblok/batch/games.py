"""Games that are stepped together."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from polyblok._base.arguments import read_seed
from polyblok._base.errors import (
    ArgumentError,
    IllegalMoveError,
    InvalidMoveError,
    PolyblokError,
    RulesError,
    brief,
)
from polyblok._base.formats import Format
from polyblok._base.passing import PASS
from polyblok._core.batch import CoreBatch, Refused, split_entry
from polyblok.game.base import BaseGame, read_game
from polyblok.game.plain import Game
from polyblok.rules import Rules, get

_PICKLE = Format("polyblok-batch", 1, "the pickled batch")

Log: TypeAlias = tuple[int, int, list[int]]
"""A game as the core keeps it: see PbLoggedGame in _core/c/kernel/batch.h."""

_READ_IN_PLACE = (np.dtype(np.int64), np.dtype(np.int32))


class Step(NamedTuple):
    """What came of one action in each game.

    Attributes:
        rewards: `float32`, shape `(games, seats)`. Where a game ended, 1 for its winners and -1 for the other seats,
            or 0 for all if all have the same score. Elsewhere 0.
        scores: `int32`, shape `(games, seats)`: the scores after the action, and so final where a game ended.
        ended: `bool`, shape `(games,)`. These slots hold a new game by now.
    """

    rewards: NDArray[np.float32]
    scores: NDArray[np.int32]
    ended: NDArray[np.bool]


class Batch:
    """Games under the same rules, each in a slot, that move in one call and restart when they end.

    A method that returns an array makes a new one, or fills and returns `out`, which must be a writable,
    C-contiguous array of the same shape and dtype. One Python thread may use a batch at a time: another gets a
    `PolyblokError`. A copy or a pickle goes on exactly as the batch would.

    Args:
        rules: A preset's name or a `Rules`, without cards.
        games: The number of slots.
        seed: Fixes `random_actions` and the layouts of obstacles. None draws a fresh one.
        threads: How many threads share each call. It does not change any result.
    """

    def __init__(
        self, rules: Rules | str = "classic", games: int = 256, *, seed: int | None = None, threads: int = 1
    ) -> None:
        self._rules, self._seed = get(rules), read_seed(seed)
        if self._rules.deck is not None:
            raise RulesError(f"{self._rules} is played with cards, which a Batch is not: use polyblok.env.make")
        self._core = CoreBatch(self._start(self._seed), games, self._seed, threads)

    @property
    def rules(self) -> Rules:
        """The rules of every game."""
        return self._rules

    def __len__(self) -> int:
        return len(self._core)

    def reset(self, seed: int | None = None) -> None:
        """Start every game again, as `Batch(..., seed=seed)` would. Without a seed, one follows from the last."""
        seed = read_seed(self._seed * 0x5851F42D4C957F2D + 1 if seed is None else seed)
        self._core.reset(self._start(seed), seed)
        self._seed = seed

    def step(self, actions: NDArray[np.integer] | Sequence[int], out: Step | None = None) -> Step:
        """Play one action in each game, and restart those that end. If any action is refused, no game moves.

        Args:
            actions: A move's id for each slot. Where the rules allow passing, `rules.move_count` passes.
            out: The result of an earlier step, or three arrays like those, to write to.

        Raises:
            IllegalMoveError: The rules forbid an action. Its message and its `slot` tell the first such slot.
            InvalidMoveError: An action is no move's id. It has a `slot` too.
        """
        actions = _read_actions(actions)
        if out is not None and not (isinstance(out, tuple | list) and len(out) == len(Step._fields)):
            raise ArgumentError(f"out must be three arrays (rewards, scores, ended), not {brief(out)}")
        try:
            arrays = self._core.step(actions, *(out or (None, None, None)))
        except Refused as refused:
            slot = refused.args[0]
            raise self._refusal(slot, int(actions[slot])) from None
        return out if isinstance(out, Step) and all(map(operator.is_, out, arrays)) else Step(*arrays)

    def masks(self, out: NDArray[Any] | None = None) -> NDArray[np.bool]:
        """Return which moves are legal: `bool`, shape `(games, rules.move_count)`. `out` may be `int8` or `uint8`."""
        return self._core.masks(out)

    def packed_masks(self, out: NDArray[np.uint8] | None = None) -> NDArray[np.uint8]:
        """Return the masks with eight moves to a byte, as `numpy.packbits(masks, axis=1)` would."""
        return self._core.packed_masks(out)

    def legal_ids(self, out: NDArray[np.int32] | None = None) -> NDArray[np.int32]:
        """Return each game's move ids, in the order of `legal_moves()` and padded with -1: `int32`.

        The shape is `(games, the most moves that one has)`. `out` may be wider than that.
        """
        return self._core.legal_ids(out)

    def observations(self, out: NDArray[Any] | None = None, *, final: bool = False) -> NDArray[np.uint8]:
        """Return each game from the side of the color to move: `uint8`, shape `(games, planes, height, width)`.

        `plane_names` tells what the planes hold. `[y, x]` is the cell `(x, y)`, so row 0 is the bottom one.

        Args:
            out: It may be `int8`.
            final: Show the game that last ended in each slot, from the side of the color that moved last.
                A slot where none has ended is all zeros.
        """
        return self._core.observations(out, final)

    def hands(self, out: NDArray[Any] | None = None, *, final: bool = False) -> NDArray[np.uint8]:
        """Return the copies of each piece in every color's hand: `uint8`, shape `(games, colors, pieces)`.

        The colors come in the order of play from the one to move. The arguments are those of `observations`.
        """
        return self._core.hands(out, final)

    def turns(self, out: NDArray[np.int64] | None = None) -> NDArray[np.int64]:
        """Return the color to move in each game, which always has a move: `int64`, shape `(games,)`."""
        return self._core.turns(out)

    def players(self, out: NDArray[np.int64] | None = None) -> NDArray[np.int64]:
        """Return the seat that decides in each game: `int64`, shape `(games,)`."""
        return self._core.players(out)

    def random_actions(self, out: NDArray[np.int64] | None = None) -> NDArray[np.int64]:
        """Return a uniformly random legal move for each game, never a pass: `int64`, shape `(games,)`."""
        return self._core.random_actions(out)

    def game(self, slot: SupportsIndex) -> Game:
        """Return a copy of the game in a slot, with its history."""
        log = self._core.log(slot, False)
        assert log is not None
        return _replay(self._rules, log)

    def final_game(self, slot: SupportsIndex) -> Game | None:
        """Return the game that last ended in a slot, with its history, or None if none has."""
        log = self._core.log(slot, True)
        return None if log is None else _replay(self._rules, log)

    def set_game(self, slot: SupportsIndex, game: BaseGame) -> None:
        """Put a copy of a running game in a slot. When it ends, the slot starts from the beginning as usual."""
        if read_game(game).rules is not self._rules:
            if game.rules.replace(name=self._rules.name) != self._rules:
                raise ArgumentError(f"the game's rules ({game.rules}) differ from the batch's ({self._rules})")
            game = _under(self._rules, game)
        self._core.load(slot, game, False)

    def _start(self, seed: int) -> Game:
        game = Game(self._rules, seed=seed)
        if game.is_over:
            raise RulesError(f"no color has a first move in {self._rules}: the obstacles are in the way")
        return game

    def _refusal(self, slot: int, action: int) -> PolyblokError:
        error: PolyblokError
        try:
            self.game(slot).push(PASS if action == self._rules.move_count and self._rules.passing else action)
            error = PolyblokError("another thread changed it or its action during the step")
        except (IllegalMoveError, InvalidMoveError) as refusal:
            error = refusal
        error.args = (f"slot {slot}: {error}",)
        vars(error)["slot"] = slot
        return error

    def __repr__(self) -> str:
        return f"<Batch of {len(self)} games of {self._rules}>"

    def __getstate__(self) -> dict[str, object]:
        state = {name: value for name, value in vars(self).items() if name != "_core"}
        return {**state, "_saved": (_PICKLE.version, self._core.threads, self._core.snapshot())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Replay every game, so that a damaged pickle can give an error but no impossible position."""
        vars(self).update(state)
        version, *saved = vars(self).pop("_saved")
        _PICKLE.check_version(version)
        threads, slots = saved
        self._core = CoreBatch(self._start(self._seed), len(slots), self._seed, threads)
        for slot, (running, ended, *streams) in enumerate(slots):
            self._core.load(slot, _replay(self._rules, running), False)
            if ended is not None:
                self._core.load(slot, _replay(self._rules, ended), True)
            self._core.set_streams(slot, *streams)


def _read_actions(actions: object) -> NDArray[Any]:
    """Return actions as the core reads them. The usual arrays are not copied."""
    try:
        array = np.asarray(actions)
    except ValueError:
        raise ArgumentError(f"actions must be one whole number for each game, not {brief(actions)}") from None
    if array.dtype.kind not in "iu" or not array.ndim:
        found = f"an array of {array.dtype}" if array is actions and array.ndim else brief(actions)
        raise ArgumentError(f"actions must be one whole number for each game, not {found}")
    if array.dtype in _READ_IN_PLACE and array.flags.c_contiguous and array.flags.aligned:
        return array
    return array.astype(np.int64, order="C")


def _replay(rules: Rules, log: Log) -> Game:
    setup, first, entries = log
    moves = list(map(split_entry, entries))
    game = Game.from_position(rules, moves[:setup], first)
    for color, action in moves[setup:]:
        if action == rules.move_count:
            game.push(PASS)
        else:
            game.push_as(color, action)
    return game


def _under(rules: Rules, game: BaseGame) -> Game:
    """Return the same game under rules that are equal to its own, but another object."""
    twin = Game.__new__(Game)
    twin._load(rules, game._to_data())
    return twin
