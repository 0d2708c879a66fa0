"""The one interface of every game, with or without cards."""

from __future__ import annotations

import copy
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Self, overload

from polyblok._base import notebook
from polyblok._base.actions import Card, Lift, Phase, Resignation
from polyblok._base.arguments import read_count, read_seed
from polyblok._base.cells import CellLike
from polyblok._base.color import Color, ColorLike
from polyblok._base.errors import ArgumentError, InvalidMoveError, PolyblokError, brief
from polyblok._core import runs
from polyblok._core.movelist import MoveList
from polyblok._core.position import Position
from polyblok.game import diagram, notation, reasons, setup
from polyblok.game.reasons import Explanation
from polyblok.game.result import EndReason, Result
from polyblok.game.saving import SAVED_GAME, MoveWriter
from polyblok.game.view import View
from polyblok.rules import Piece, Rules, to_data
from polyblok.rules.actions import Action, MoveLike
from polyblok.rules.data import version_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class BaseGame(Position):
    """The interface of `Game` and `ShuffleGame`. Use it in type annotations. Create a game with `new_game`.

    Subclass `Game` or `ShuffleGame` to add attributes and methods: copies and pickles keep the class and the
    attributes. Overriding a method does not change the rules, because the core does not call it. To change them, create
    different `Rules`. Subclassing `BaseGame` itself is not supported.

    Threads may share a game. At worst a call raises an error, such as for a move that another thread made illegal.

    `print(game)` shows each covered cell as its color's initial, and an empty start cell as `+`. An empty triangle
    is `.` if it points up and `'` if it points down.
    """

    __module__ = "polyblok"
    __slots__ = ()

    # The abstract members come from the core's classes, which precede this one among a game's bases.

    def __init__(self, *_: object, **__: object) -> None:
        raise PolyblokError("BaseGame is only an interface: make a game with polyblok.new_game")

    @property
    @abstractmethod
    def turn(self) -> Color | None:
        """The color whose turn it is, which always has a legal move; None when the game is over."""

    @property
    @abstractmethod
    def player(self) -> int | None:
        """The seat to move, numbered from 0; None when the game is over."""

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """Whether the game has ended."""

    @property
    def can_pass(self) -> bool:
        """Whether `PASS` may be pushed now. With cards it never may."""
        return False

    @property
    @abstractmethod
    def key(self) -> int:
        """A 64-bit hash of the position. It is the same in every process, whatever the order of the moves.

        It covers the pieces on the board, the points, the turn, the passes in a row, the resignations, any first
        piece and round, and all cards.
        """

    @property
    @abstractmethod
    def history(self) -> tuple[tuple[Color, Action], ...]:
        """The decisions made, as `(color, action)` pairs. A stuck color's skipped turns are not among them."""

    @overload
    @abstractmethod
    def legal_moves(
        self, color: None = None, *, piece: Piece | str | None = None, covering: CellLike | None = None
    ) -> Sequence[Action]: ...
    @overload
    @abstractmethod
    def legal_moves(
        self, color: ColorLike, *, piece: Piece | str | None = None, covering: CellLike | None = None
    ) -> MoveList: ...
    @abstractmethod
    def legal_moves(
        self, color: ColorLike | None = None, *, piece: Piece | str | None = None, covering: CellLike | None = None
    ) -> Sequence[Action]:
        """Return the legal actions: a `MoveList` when a piece must be placed, and otherwise cards, colors or lifts.

        The order depends only on the position, and is the same on every backend. Sort moves to order them by id.

        Args:
            color: Ask for this color's placements, as if it were to place now.
            piece: Keep only the actions with this piece.
            covering: Keep only the actions that cover this cell.
        """

    @abstractmethod
    def can_move(self, color: ColorLike) -> bool:
        """Tell whether a color could place a piece if it were its turn."""

    @abstractmethod
    def push(self, move: MoveLike) -> None:
        """Play a move or any other action. An illegal one leaves the game unchanged.

        A move's text is its cells, in any order and either case, separated by commas or spaces. A number is always
        a move's id. A `Move` may come from any game with the same board, pieces and `flips`.

        Raises:
            InvalidMoveError: It is not a move of this game at all.
            IllegalMoveError: The rules forbid it here.
        """

    def resign(self, seat: int) -> None:
        """Resign for a seat, even out of turn. This is added to `history`, and `pop` undoes it.

        The seat's pieces stay, its colors place no more and it cannot win. The others play on while two sides remain.

        Raises:
            IllegalMoveError: The game is over, or the seat has resigned already.
        """
        self.push(Resignation(seat))

    @property
    def round(self) -> int | None:
        """The round in play or the last one played, from 1. None unless the rules limit the rounds."""
        rules = self.rules
        return None if rules.rounds is None else min(self._turns_gone() // len(rules.colors) + 1, rules.rounds)

    @abstractmethod
    def pop(self) -> Action:
        """Take back the last decision and return it.

        Raises:
            EmptyHistoryError: There is none.
        """

    @abstractmethod
    def explain(self, move: MoveLike, color: ColorLike | None = None) -> Explanation | None:
        """Return why a move is refused, or None if it is legal. With `color`, as if that color were to place it.

        Raises:
            InvalidMoveError: It is not a move of this game at all.
        """

    def is_legal(self, move: object) -> bool:
        """Tell whether `push` would accept a value. Unlike `explain`, it does not raise `InvalidMoveError`."""
        try:
            return self.explain(move) is None  # type: ignore[arg-type]
        except InvalidMoveError:
            return False

    def find(self, words: str) -> list[Action]:
        """Return the legal actions that match a player's typed input, in any phase. There may be none.

        Besides whatever `push` reads, it takes a piece ("F"), a piece and cells that it covers ("F e10"), a cell of
        the piece to lift or to put down again, and the start of a card's or a color's name.

        Case matters only for names such as I3, which are both a piece and a cell. As the first word they mean the
        piece, unless a comma follows, or they are in lower case and make sense as a cell.
        """
        from polyblok.game.find import find

        return find(self, words)

    @abstractmethod
    def copy(self) -> Self:
        """Return an independent game with the same position and history."""

    def root(self) -> Self:
        """Return a copy of the game as it was before the first decision, with any obstacles or set-up pieces."""
        game = self.copy()
        for _ in self.history:
            game.pop()
        return game

    def perft(self, depth: int, threads: int = 1, *, shortcut: bool = True) -> int:
        """Count the sequences of exactly `depth` more decisions. Without cards those are placements.

        A stuck color is skipped without using depth, nobody passes, and a game that ends sooner counts 0. Cards come
        from the real piles.

        Without cards, the last two plies are counted together by default. `shortcut=False` plays every move except
        those at the last depth, as other engines do. It gives the same count, and is the one to use for comparing
        speeds.
        """
        return runs.perft(self, depth, threads, shortcut)

    def playouts(self, games: int, seed: int | None = 0, threads: int = 1) -> NDArray[np.int32]:
        """Play uniformly random games from here, and return each color's final points: shape `(games, colors)`.

        A seed gives the same games on every backend and with any number of threads; None picks a new seed. Nobody
        passes. Cards come from the real piles, so a bot should call this on a `redeal`. The game itself does not
        change.
        """
        return runs.playouts(self, games, seed, threads)

    # The course of a turn, and what is hidden. These are the answers without cards, and ShuffleGame has its own.

    @property
    def has_hidden_cards(self) -> bool:
        """Whether the game has cards that some seat has not seen."""
        return False

    @property
    def phase(self) -> Phase | None:
        """The kind of decision to make now; None when the game is over. Without cards it is always `Phase.PLACE`."""
        return None if self.is_over else Phase.PLACE

    @property
    def placing(self) -> Color | None:
        """The color of the piece to place now: `turn`, or an opponent during a Warp. None if no piece is next."""
        return self.turn

    @property
    def next_to_place(self) -> Color | None:
        """The color of the next piece to place: `placing`, or `turn` if another decision comes first."""
        return self.placing or self.turn

    @property
    def is_second_piece(self) -> bool:
        """Whether the first piece of a Double Play has been placed."""
        return False

    @property
    def card(self) -> Card | None:
        """The card in effect: the last one played in this turn, or None."""
        return None

    @property
    def declared(self) -> Color | None:
        """The color that a Wild has declared in this turn, or None."""
        return None

    @property
    def lifted(self) -> Lift | None:
        """The piece that Warp is moving or that Recycle took back in this turn, or None."""
        return None

    @property
    def skipped(self) -> Color | None:
        """The color that lost the previous turn to a Skip, or None."""
        return None

    @property
    def direction(self) -> int:
        """1 for the order blue, yellow, red, green, and -1 while that is reversed."""
        return 1

    def view(self, seat: int | None) -> View:
        """Return what a seat may know: its own cards, and all that is public. None is a spectator, who holds none."""
        seats = len(self.rules.seats)
        piles = seats + (self.rules.shared is not None)
        return View(
            seat=read_seat(self, seat),
            hand=(),
            drawn=(),
            hand_sizes=(0,) * seats,
            pile_sizes=(0,) * piles,
            discards=((),) * piles,
            placed=self.placed,
            turn=self.turn,
            player=self.player,
            phase=self.phase,
            direction=self.direction,
            card=self.card,
            declared=self.declared,
            lifted=self.lifted,
            skipped=self.skipped,
            resigned=self.resigned,
        )

    def redeal(self, seat: int | None, seed: int | None = None) -> Self:
        """Return a game for a bot to search, with the cards that a seat has not seen dealt again.

        Without cards it is a copy, with its history.
        """
        read_seat(self, seat)
        read_seed(0 if seed is None else seed)  # unused, but refused as it would be with cards
        return self.copy()

    def rivals(self, seat: int) -> tuple[int, ...]:
        """Return the seats on other sides that have not resigned, or all of them once all have."""
        rivals, resigned = self.rules._rivals[read_count(seat, "seat", 0, len(self.rules.seats) - 1)], self.resigned
        return tuple(rival for rival in rivals if rival not in resigned) or rivals if resigned else rivals

    def lead(self, seat: int) -> int:
        """Return a seat's score minus the best score of its `rivals`, at any time. With no rival it is the score."""
        scores, rivals = self.scores(), self.rivals(seat)
        return scores[seat] - (max([scores[rival] for rival in rivals]) if rivals else 0)

    def result(self) -> Result | None:
        """Return the scores, the winners and why the game ended, or None while the game runs."""
        if not self.is_over:
            return None
        scores, resigned = self.scores(), self.resigned
        best = max([score for seat, score in enumerate(scores) if seat not in resigned] or [0] if resigned else scores)
        winners = tuple([seat for seat, score in enumerate(scores) if score == best and seat not in resigned])
        if len(scores) == 1 and any(map(self.pieces_left, self.rules.colors)):
            winners = ()
        return Result(scores, winners, tuple(map(self.points, self.rules.colors)), self._end_reason())

    def _end_reason(self) -> EndReason:
        rules = self.rules
        if self._one_side_left():
            return EndReason.RESIGNATION
        if self._ended_early():
            return EndReason(rules.ending)
        if rules.rounds is not None and self._turns_gone() == rules.rounds * len(rules.colors):
            return EndReason.ROUND_LIMIT
        return EndReason.ALL_PASSED if self._passed_colors() else EndReason.NO_MOVES

    def to_json(self) -> str:
        """Return the game with its rules and history as JSON, which `polyblok.from_json` reads in any later version."""
        import json

        rules = to_data(self.rules)
        return json.dumps({**SAVED_GAME.envelope(version_of(rules)), "rules": rules, **self._to_data()})

    def to_text(self) -> str:
        """Return the position as one short line, which `polyblok.from_text` reads in any later version.

        It holds the rules, the pieces and the turn, but no history and no card. Equal positions have the same text, and
        it needs no escaping in a shell or a URL.
        """
        from polyblok.game import position_text

        return position_text.write(self.rules, self._situation())

    def _situation(self) -> setup.Situation:
        """The position. Once the game is over, its turns and passes are kept only if they ended it."""
        rules, reason = self.rules, self._end_reason() if self.is_over else None
        passed = self._passed_colors() if reason is None else rules.colors if reason is EndReason.ALL_PASSED else ()
        return setup.Situation(
            self.placed,
            self.turn,
            self.first_piece,
            turns=self._turns_gone() if reason in (None, EndReason.ROUND_LIMIT) else 0,
            passed=passed,
            resigned=self.resigned,
            single_last=self._single_last_colors(),
        )

    @classmethod
    @abstractmethod
    def _from_situation(cls, rules: Rules, situation: setup.Situation, seed: int) -> Self:
        """Return a game in a position. Any cards are dealt from the seed."""

    @abstractmethod
    def _to_data(self, write: MoveWriter = str) -> dict[str, object]:
        """The fields of a saved game, other than its envelope and rules."""

    @abstractmethod
    def _load(self, rules: Rules, data: Mapping[str, object]) -> None:
        """Set up a blank object by replaying what `_to_data` gave."""

    def _set_up(self, rules: Rules, pieces: setup.Pieces, first_piece: str | None) -> None:
        """Start on a board with these pieces. They must not overlap, but need not touch."""
        self._begin(rules, rules._compiled)
        if first_piece is not None:
            self._set_first_piece(first_piece)
        for color, move in pieces:
            if reason := self._place(color, move):
                raise reasons.spell_out(self, color, move, reason).error()

    def _explain_placement(self, color: Color, move: MoveLike) -> Explanation | None:
        """For the core, which cannot import `reasons`."""
        return reasons.explain_placement(self, color, move)

    def _point_to_find(self, words: object, error: ValueError) -> None:
        """For the core, which cannot import `notation`."""
        notation.point_to_find(self, words, error)

    def __str__(self) -> str:
        return diagram.draw(self)

    def _repr_svg_(self) -> str:
        return notebook.picture(self)

    def __repr__(self) -> str:
        try:
            state = "over" if self.is_over else f"{self.turn} to move"
        except PolyblokError:
            return f"<{type(self).__name__}, not set up>"
        return f"<{type(self).__name__} {self.rules}, {len(self.placed)} placed, {state}>"

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.copy()
        if hasattr(self, "__dict__"):
            vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_game, (type(self), self.rules, self._to_data(attrgetter("id"))), getattr(self, "__dict__", None)


def read_game(game: object) -> BaseGame:
    """Return an argument that must be a game."""
    if not isinstance(game, BaseGame):
        raise ArgumentError(f"expected a game, not {brief(game)}: this call needs a game from polyblok.new_game")
    return game


def read_seat(game: BaseGame, seat: object) -> int | None:
    """Return an argument that must be one of a game's seats, or None for a spectator."""
    return None if seat is None else read_count(seat, "seat", 0, len(game.rules.seats) - 1)


def _restore_game(kind: type[BaseGame], rules: Rules, data: dict[str, object]) -> BaseGame:
    """Replay a pickled game, so that a damaged pickle can give an error but no impossible position."""
    if not (
        isinstance(kind, type) and issubclass(kind, BaseGame) and isinstance(rules, Rules) and isinstance(data, dict)
    ):
        raise PolyblokError("the pickled game is damaged")
    game = kind.__new__(kind)
    game._load(rules, data)
    return game
