"""Games that are stepped together."""

from __future__ import annotations

import functools
import operator
from collections.abc import Sequence
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from polyblok._base.arguments import read_seed
from polyblok._base.errors import ArgumentError, IllegalMoveError, InvalidMoveError, PolyblokError, RulesError, brief
from polyblok._base.formats import Format
from polyblok._base.wording import counted
from polyblok._core.batch.games import CoreBatch
from polyblok._core.batch.rows import CoreRows
from polyblok._core.batch.slots import Refused
from polyblok.batch.actions import decode_action
from polyblok.batch.arguments import Slots, read_actions, read_seats, read_slots
from polyblok.batch.logs import read_game_of, read_log
from polyblok.batch.rows import rows_of, unpack
from polyblok.game.base import BaseGame
from polyblok.game.create import new_game
from polyblok.rules import Rules, get

_PICKLE = Format("polyblok-batch", 2, "the pickled batch")
_MOST_DEALS = 100  # that are tried in search of one on which somebody can move


class Step(NamedTuple):
    """The result of one action in each game.

    Attributes:
        rewards: `float32`, shape `(games, seats)`. Where a game has ended, its result's `rewards`: 1 for its winners
            and -1 for the other seats, or 0 for all if all have the same score. Elsewhere 0.
        scores: `int32`, shape `(games, seats)`: the scores after the action, and so final where a game has ended.
        ended: `bool`, shape `(games,)`. If games restart, these slots hold a new one by now.
    """

    rewards: NDArray[np.float32]
    scores: NDArray[np.int32]
    ended: NDArray[np.bool]


class Batch:
    """Many games with the same rules, each in a numbered slot. One call works on all of them.

    A method that returns an array makes a new one, or fills and returns `out`, which must be a writable, C-contiguous
    array of the same shape and dtype. `slots` limits a call to some of the games, and its arrays then have one row for
    each of those. It is a list of slot numbers, a `bool` for each slot, or a slice.

    With cards, a step is one decision, and ids and masks use the action numbers that `action_count` describes.
    Observations show no hidden card, but keys, packed rows and games include them.

    One Python thread may use a batch at a time: another gets a `PolyblokError`. A copy or a pickle goes on exactly
    as the batch would.

    Args:
        rules: A preset's name or a `Rules`.
        games: The number of slots.
        seed: The random seed for `random_actions`, cards, obstacles and first pieces. None picks a new seed.
        threads: How many threads share each call. It does not change any result.
        restart: Replace a finished game by a new one in the same step. If False it stays, with no legal move.
    """

    def __init__(
        self,
        rules: Rules | str = "classic",
        games: int = 256,
        *,
        seed: int | None = None,
        threads: int = 1,
        restart: bool = True,
    ) -> None:
        self._rules, self._seed = get(rules), read_seed(seed)
        self._core = CoreBatch(self._start(self._seed), games, self._seed, threads, restart)

    @property
    def rules(self) -> Rules:
        """The rules of every game."""
        return self._rules

    def __len__(self) -> int:
        return len(self._core)

    def reset(self, seed: int | None = None, *, slots: Slots | None = None) -> None:
        """Start every game again, as `Batch(..., seed=seed)` would. The default seed is derived from the previous one.

        With `slots`, only those games restart, and no seed may be given.
        """
        if slots is None:
            seed = read_seed(self._seed * 0x5851F42D4C957F2D + 1 if seed is None else seed)
            self._core.reset(self._start(seed), seed)
            self._seed = seed
        elif seed is None:
            self._core.restart(self._slots(slots))
        else:
            raise ArgumentError("a seed is for the whole batch: give either a seed or slots")

    def step(
        self,
        actions: NDArray[np.integer] | Sequence[int],
        out: Step | None = None,
        *,
        slots: Slots | None = None,
        parents: Slots | None = None,
    ) -> Step:
        """Play one action in each game. If any action is refused, no game changes.

        Args:
            actions: An action's number for each slot: see `action_count`. With `restart=False`,
                -1 plays nothing, and is the only action of a game that has ended.
            out: The result of an earlier step, or three arrays like those, to write to.
            slots: Step these, each at most once, and leave the others as they are.
            parents: For each slot, the one whose game is copied into it first, as it was before this call.

        Raises:
            IllegalMoveError: The rules forbid an action. Its message and its `slot` name the first such slot.
            InvalidMoveError: A number is not a valid action. It has a `slot` too.
        """
        actions, chosen, sources = read_actions(actions), self._slots(slots), read_slots(parents, len(self), "parents")
        if out is not None and not (isinstance(out, tuple | list) and len(out) == len(Step._fields)):
            raise ArgumentError(f"out must be three arrays (rewards, scores, ended), not {brief(out)}")
        try:
            arrays = self._core.step(actions, chosen, sources, *(out or (None, None, None)))
        except Refused as refused:
            index = refused.args[0]
            slot = index if chosen is None else int(chosen[index])
            raise self._refusal(slot, slot if sources is None else sources[index], int(actions[index])) from None
        return out if isinstance(out, Step) and all(map(operator.is_, out, arrays)) else Step(*arrays)

    def redeal(
        self, seats: int | NDArray[np.integer] | Sequence[int] | None = None, *, slots: Slots | None = None
    ) -> None:
        """Reshuffle the cards that a seat has not seen, as `BaseGame.redeal` does. Without cards nothing changes.

        Each slot gets a deal of its own, and its game forgets its history.

        Args:
            seats: One seat, or one for each slot. By default the seat to move in each slot.
            slots: Redeal these, each at most once, and leave the others as they are.
        """
        chosen = self._slots(slots)
        self._core.redeal(read_seats(seats, len(self) if chosen is None else len(chosen)), chosen)

    def masks(self, out: NDArray[Any] | None = None, *, slots: Slots | None = None) -> NDArray[np.bool]:
        """Return which actions are legal, leaving out the pass: `bool`. `out` may be `int8` or `uint8`.

        The shape is `(games, rules.move_count)`, or with cards `(games, action_count(rules))`.
        """
        return self._core.masks(out, self._slots(slots))

    def packed_masks(self, out: NDArray[np.uint8] | None = None, *, slots: Slots | None = None) -> NDArray[np.uint8]:
        """Return the masks with eight moves to a byte, as `numpy.packbits(masks, axis=1)` would."""
        return self._core.packed_masks(out, self._slots(slots))

    def legal_ids(self, out: NDArray[np.int32] | None = None, *, slots: Slots | None = None) -> NDArray[np.int32]:
        """Return each game's move ids, in the order of `legal_moves()` and padded with -1: `int32`.

        The shape is `(games, the most moves that one has)`. `out` may be wider than that.
        """
        return self._core.legal_ids(out, self._slots(slots))

    def ragged_ids(
        self, out: NDArray[np.int32] | None = None, *, slots: Slots | None = None
    ) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """Return `(ids, offsets)`, where `ids[offsets[i] : offsets[i + 1]]` is what `legal_ids` gives for game `i`.

        `out` is for the ids, and may be longer than they are: then they are a view of its start.
        """
        return self._core.ragged_ids(out, self._slots(slots))

    def can_pass(self, out: NDArray[np.bool] | None = None, *, slots: Slots | None = None) -> NDArray[np.bool]:
        """Return where a pass is legal, which masks and ids leave out: `bool`, shape `(games,)`."""
        return self._core.can_pass(out, self._slots(slots))

    def observations(
        self, out: NDArray[Any] | None = None, *, slots: Slots | None = None, final: bool = False
    ) -> NDArray[np.uint8]:
        """Return each game from the viewpoint of the color to move: `uint8`, shape `(games, planes, height, width)`.

        `plane_names` tells what the planes hold. `[y, x]` is the cell `(x, y)`, so row 0 is the bottom one. A game that
        has ended is shown from the viewpoint of the color that moved last.

        Args:
            out: It may be `int8`.
            slots: Show only these.
            final: Show each slot's `final_game`. A slot without one is all zeros.
        """
        return self._core.observations(out, self._slots(slots), final)

    def boards(
        self, out: NDArray[Any] | None = None, *, slots: Slots | None = None, final: bool = False
    ) -> NDArray[np.uint8]:
        """Return the planes of `observations` that vary by cell: the first `2 * colors + 1`, and any `lifted`."""
        return self._core.boards(out, self._slots(slots), final)

    def hands(
        self, out: NDArray[Any] | None = None, *, slots: Slots | None = None, final: bool = False
    ) -> NDArray[np.uint8]:
        """Return the copies of each piece in every color's hand: `uint8`, shape `(games, colors, pieces)`.

        The colors come in the order of play from the one to move. The arguments are those of `observations`.
        """
        return self._core.hands(out, self._slots(slots), final)

    def states(
        self, out: NDArray[np.int16] | None = None, *, slots: Slots | None = None, final: bool = False
    ) -> NDArray[np.int16]:
        """Return all that `boards` and `hands` leave out: `int16`, with a column for each of `state_names`."""
        return self._core.states(out, self._slots(slots), final)

    def turns(self, out: NDArray[np.int64] | None = None, *, slots: Slots | None = None) -> NDArray[np.int64]:
        """Return the color to move in each game, which always has a move, or -1 in an ended one: `int64`."""
        return self._core.turns(out, self._slots(slots))

    def players(self, out: NDArray[np.int64] | None = None, *, slots: Slots | None = None) -> NDArray[np.int64]:
        """Return the seat to move in each game, or -1 in an ended one: `int64`."""
        return self._core.players(out, self._slots(slots))

    def keys(self, out: NDArray[np.uint64] | None = None, *, slots: Slots | None = None) -> NDArray[np.uint64]:
        """Return each game's `key`: `uint64`."""
        return self._core.keys(out, self._slots(slots))

    def random_actions(self, out: NDArray[np.int64] | None = None, *, slots: Slots | None = None) -> NDArray[np.int64]:
        """Return a uniformly random legal move for each game, never a pass, or -1 for an ended one: `int64`."""
        return self._core.random_actions(out, self._slots(slots))

    def pack(
        self, out: NDArray[np.uint8] | None = None, *, slots: Slots | None = None, final: bool = False
    ) -> NDArray[np.uint8]:
        """Return each position, without its history, as a row of `uint8` that any later version can `unpack`.

        The rules determine the size of a row: 185 bytes in Classic. `final` is as in `observations`.
        """
        return self._rows.pack(out, self._slots(slots), final)

    def unpack(self, rows: NDArray[np.uint8] | bytes, *, slots: Slots | None = None) -> None:
        """Put the position of a row from `pack` or `dataset` in each slot. If any row is refused, no game changes.

        Raises:
            FormatError: A row is damaged, or from other rules or a later version.
            ArgumentError: A row's game is over, which needs `restart=False`.
        """
        unpack(self._rows, self._rules, rows, self._slots(slots))

    def game(self, slot: SupportsIndex) -> BaseGame:
        """Return a copy of the game in a slot, with its history."""
        log = self._core.log(slot, False)
        assert log is not None
        return read_log(self._rules, log)[0]

    def final_game(self, slot: SupportsIndex) -> BaseGame | None:
        """Return the game that last ended in a slot, or None. With `restart=False` it must still be there."""
        log = self._core.log(slot, True)
        return None if log is None else read_log(self._rules, log)[0]

    def set_game(self, slot: SupportsIndex, game: BaseGame) -> None:
        """Put a copy of a game in a slot. One that is over needs `restart=False`."""
        self._core.load(slot, read_game_of(self._rules, game, "the batch's"), False)

    @functools.cached_property
    def _rows(self) -> CoreRows:
        return rows_of(self._core, self._rules)

    def _slots(self, slots: Slots | None) -> NDArray[np.integer] | None:
        return None if slots is None else read_slots(slots, len(self))

    def _start(self, seed: int) -> BaseGame:
        for deal in range(_MOST_DEALS):
            if not (game := new_game(self._rules, seed=seed + deal)).is_over:
                return game
        raise RulesError(f"no color has a first move in {self._rules}: the obstacles are in the way")

    def _refusal(self, slot: int, parent: SupportsIndex, action: int) -> PolyblokError:
        error: PolyblokError
        try:
            game = self.game(parent)
            game.push(decode_action(game, action))
            error = PolyblokError("another thread changed it or its action during the step")
        except (IllegalMoveError, InvalidMoveError) as refusal:
            error = refusal
        error.args = (f"slot {slot}: {error}",)
        vars(error)["slot"] = slot
        return error

    def __repr__(self) -> str:
        return f"<Batch of {counted(len(self), 'game')} of {self._rules}>"

    def __getstate__(self) -> dict[str, object]:
        state = {name: value for name, value in vars(self).items() if name not in ("_core", "_rows")}
        return {**state, "_saved": (_PICKLE.version, self._core.threads, self._core.snapshot(), self._core.restarts)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Replay every game, so that a damaged pickle can give an error but no impossible position."""
        vars(self).update(state)
        version, *saved = vars(self).pop("_saved")
        _PICKLE.check_version(version)
        threads, slots, restarts = saved[0], saved[1], version == 1 or saved[2]
        self._core = CoreBatch(self._start(self._seed), len(slots), self._seed, threads, restarts)
        for slot, (running, ended, *streams) in enumerate(slots):
            for final, fields in (False, running), (True, ended):
                if fields is not None:
                    game, ended_view = read_log(self._rules, fields)
                    self._core.load(slot, game, final)
                    if ended_view:
                        self._core.set_view(slot, final, *ended_view)
            self._core.set_streams(slot, *streams)
