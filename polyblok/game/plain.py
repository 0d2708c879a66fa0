"""The game without cards."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Self, TypeVar

from polyblok._base.actions import Pass, Resignation, is_pass
from polyblok._base.arguments import read_seed
from polyblok._base.color import Color, ColorLike, read_color
from polyblok._base.errors import ArgumentError, IllegalMoveError, Reason, RulesError
from polyblok._core import runs
from polyblok._core.game import CoreGame, specialize_calls
from polyblok._core.move import Move
from polyblok.game import reasons, saving, setup
from polyblok.game.base import BaseGame, read_game
from polyblok.game.cells import Cells, find_pieces
from polyblok.game.reasons import GAME_OVER, Explanation
from polyblok.game.saving import SAVED_GAME, MoveWriter
from polyblok.game.setup import Placed
from polyblok.rules import Piece, Rules, get
from polyblok.rules.actions import MoveLike

# Of a saved game, and named as `_start` takes them. They are written only where the start needs them.
_UNUSUAL_FIELDS: tuple[tuple[str, type[Any]], ...] = ("round", int), ("passed", list), ("resigned", list)


class Game(CoreGame, BaseGame):
    """A game in progress: a position, whose turn it is, and the moves that led there.

    Args:
        rules: A preset's name or a `Rules`.
        seed: The random seed for any obstacles and random first piece. None picks a new seed.
    """

    __module__ = "polyblok"
    __slots__ = ("__weakref__",)

    def __init__(self, rules: Rules | str = "classic", *, seed: int | None = None) -> None:
        rules = without_cards(rules)
        if rules.obstacles is None and rules.first_piece is None and (seed is None or type(seed) is int):
            self._begin(rules, rules._compiled)  # Nothing is left to chance, and the seed needs no check.
        else:
            self._set_up(rules, *setup.from_seed(rules, read_seed(seed)))
        self._start(rules.first)

    @classmethod
    def from_position(
        cls,
        rules: Rules | str,
        placed: Placed,
        turn: ColorLike | None = None,
        *,
        first_piece: Piece | str | None = None,
        round: int | None = None,
    ) -> Self:
        """Return a game that starts from pieces on the board, without the moves that led there.

        The pieces must be in their color's set and must not overlap. They need not touch or reach a
        start cell. A color's last piece counts as its last placement. No obstacles are added: list
        them as green's, as `game.placed` does.

        Args:
            rules: A preset's name or a `Rules`.
            placed: `(color, move)` pairs, or a mapping from colors to lists of moves.
            turn: The color to move, by default the rules' first. If it is stuck, the next one moves.
            first_piece: The piece drawn, for rules with a random first piece. By default it is the earliest in `placed`
                that could have been drawn. If there is none, a new one is drawn.
            round: The current round, for rules with a round limit. By default the earliest that the number of pieces
                allows.
        """
        rules = without_cards(rules)
        pieces = setup.read_placed(rules, placed)
        turn = rules.first if turn is None else read_color(turn, len(rules.colors))
        return exact_position(
            cls,
            rules,
            pieces,
            turn,
            first_piece=setup.read_first_piece(rules, pieces, first_piece),
            round=setup.read_round(rules, pieces, turn, round),
        )

    @classmethod
    def from_cells(
        cls,
        rules: Rules | str,
        cells: Cells,
        turn: ColorLike | None = None,
        *,
        first_piece: Piece | str | None = None,
        round: int | None = None,
    ) -> Self:
        """Return a game that starts from colored cells. Each group of one color that is joined by edges is a piece.

        Cells do not show the order of play, so no color counts as having placed its one-cell piece after another.
        Rules with cards are refused, because there two pieces of a color may share an edge.
        The other arguments are those of `from_position`.

        Args:
            rules: A name or a `Rules`.
            cells: A mapping from colors to their cells, or the drawing that `print(game)` gives, or a grid as rows
                from the top. A grid holds colors or their initials, and None, "." or -1 where a cell is empty. In
                a grid with none of those three, 0 is empty and the colors are numbered from 1.
            turn: The color to move, by default the rules' first.
            first_piece: The piece drawn, for rules with a random first piece.
            round: The current round, for rules with a round limit.

        Raises:
            IllegalMoveError: A group is not a piece, a piece is used too often, or a cell is off the board or has two
                colors. Its `cells` are the ones at fault.
        """
        rules = without_cards(rules)
        return cls.from_position(rules, find_pieces(rules, cells), turn, first_piece=first_piece, round=round)

    @classmethod
    def _from_situation(cls, rules: Rules, situation: setup.Situation, seed: int) -> Self:
        def placement_order(piece: tuple[Color, Move]) -> int:
            """A set-up takes a color's last piece for its last placement."""
            return 0 if piece[1].size > 1 else 1 if piece[0] in situation.single_last else -1

        return exact_position(
            cls,
            rules,
            sorted(situation.pieces, key=placement_order),
            situation.turn or rules.first,
            first_piece=situation.first_piece,
            round=situation.turns // len(rules.colors) + 1,
            passed=situation.passed,
            resigned=situation.resigned,
        )

    def explain(self, move: MoveLike, color: ColorLike | None = None) -> Explanation | None:
        """Return why a move is refused, or None if it is legal. With `color`, as if it were that color's turn.

        Raises:
            InvalidMoveError: It is not a move of this board at all.
        """
        mover = self.turn if color is None else read_color(color, len(self.rules.colors))
        if is_pass(move):
            return GAME_OVER if mover is None or self.is_over else reasons.explain_pass(self, mover)
        if isinstance(move, Resignation):
            return reasons.explain_resignation(self, move)
        refusal = reasons.explain_placement(self, mover or Color.BLUE, move)
        if self.is_over and not (refusal and refusal.reason in (Reason.OFF_BOARD, Reason.NOT_A_PIECE)):
            return GAME_OVER
        return refusal

    def _refusal(self, color: Color | None, move: Move | Pass | Resignation) -> IllegalMoveError:
        # No explanation means that another thread has changed the game since the move was refused.
        refusal = Game.explain(self, move, color)
        return (
            refusal.error() if refusal else IllegalMoveError(f"{move} was not legal when it was pushed", Reason.OVERLAP)
        )

    def divide(self, depth: int, threads: int = 1, *, shortcut: bool = True) -> dict[Move, int]:
        """Split `perft(depth)` by first move, to find where two generators disagree."""
        return runs.divide(self, depth, threads, shortcut)

    def _to_data(self, write: MoveWriter = str) -> dict[str, object]:
        rules, start = self.rules, self.root()
        unusual = {
            "round": rules.rounds and start._turns_gone() // len(rules.colors) + 1,
            "passed": list(map(str, start._passed_colors())),
            "resigned": list(start.resigned),
        }
        return {
            **saving.write_set_up(self, start.placed, write),
            "turn": str(start.turn or rules.first),
            **{key: value for key, value in unusual.items() if value},
            "moves": [
                [str(color), write(move)]
                if color is not turn and isinstance(move, Move)
                else saving.write_move(move, write)
                for (color, move), turn in zip(self.history, self._colors_on_turn(), strict=True)
            ],
        }

    def _load(self, rules: Rules, data: Mapping[str, object]) -> None:
        with SAVED_GAME.reading("the set-up"):
            self._set_up(without_cards(rules), *saving.read_set_up(rules, data))
            unusual = {key: SAVED_GAME.field(data, key, kind) for key, kind in _UNUSUAL_FIELDS if key in data}
            self._start(SAVED_GAME.field(data, "turn", str), **unusual)
        saving.replay(self, data, self.push_as)


specialize_calls(Game)


Plain = TypeVar("Plain", bound=Game)


def exact_position(
    kind: type[Plain],
    rules: Rules,
    pieces: setup.Pieces,
    turn: Color,
    *,
    first_piece: str | None = None,
    round: int = 1,
    passed: Iterable[Color] = (),
    resigned: Iterable[int] = (),
) -> Plain:
    """Return a game in any position, with nothing inferred. See `CoreGame._start`."""
    game = kind.__new__(kind)
    game._set_up(rules, pieces, first_piece)
    game._start(turn, round, passed, resigned)
    return game


def with_turn(game: Game, color: Color) -> Game:
    """Return a copy in which a color is on turn, or the next that can move. If the turn changes, it has no history."""
    if game.turn is color:
        return game.copy()
    return exact_position(
        Game,
        game.rules,
        game.placed,
        color,
        first_piece=game.first_piece,
        round=game.round or 1,
        resigned=game.resigned,
    )


def without_cards(rules: Rules | str) -> Rules:
    """Return rules that a `Game` can have."""
    rules = get(rules)
    if rules.deck is not None:
        raise RulesError(f"{rules} is played with cards: use polyblok.new_game or polyblok.ShuffleGame")
    return rules


def read_plain_game(game: object, taker: str) -> Game:
    """Return an argument that must be a game without cards. The error says what takes no other."""
    if not isinstance(game, Game):
        raise ArgumentError(f"{taker} takes a game without cards, such as classic or duo, not {read_game(game).rules}")
    return game
