"""A rule set as a value."""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from polyblok._base import notebook
from polyblok._base.arguments import read_count
from polyblok._base.cells import Cell, CellLike, CellsLike
from polyblok._base.color import COLORS, Color, ColorLike, read_color
from polyblok._base.errors import RulesError
from polyblok._core.compiled_rules import MAX_ROUNDS, CompiledRules
from polyblok._core.move import Move, read_move
from polyblok._core.tables import Tables
from polyblok.rules import describing, playable
from polyblok.rules.actions import MoveLike
from polyblok.rules.board import Board
from polyblok.rules.cards import Card, Deck
from polyblok.rules.fields import (
    read_color_count,
    read_first_piece,
    read_komi,
    read_pieces,
    read_removed,
    read_seats,
    read_teams,
)
from polyblok.rules.options import SCORING_TERMS, Combine, Ending, Obstacles, Scoring
from polyblok.rules.piece_sets import POLYIAMONDS, POLYOMINOES
from polyblok.rules.pieces import Piece, PieceSet
from polyblok.rules.tables import tables_of
from polyblok.rules.values import (
    check_keys,
    freeze,
    in_field,
    read_cell_list,
    read_choice,
    read_color_in,
    read_flag,
    read_instance,
    read_name,
)


class KeptStarts(tuple[CellLike, ...]):
    """The start cells of rules that are varied or read back. Spare ones stay: rows and texts hold their checksum."""


@dataclass(frozen=True, init=False)
class Rules:
    """Everything that defines a game. Rules are frozen, hashable and picklable, and are checked when made.

    Vary one with `rules.replace(...)` or `dataclasses.replace`. Colors, cells and options may be given by name.
    `str(rules)` is their name. After a preset's name it lists any changed fields, as `rules.get` reads them.

    A `deck` cannot be combined with `passing`. `shared` needs two seats, and `rounds` needs two colors. `rounds` may
    be up to 1,000, and `komi` from -1,000 to 1,000.

    Attributes:
        name: A label for people. It has no effect on play.
        board: The cells.
        pieces: What each color starts with. By default the 21 polyominoes, or the 22 polyiamonds on triangles.
        starts: The start cells, in color order. Give one for each color, or at least that many with `free_start`.
        colors: The colors in play. Give their number, 1 to 4; by default there is one for each start cell.
        seats: For each player, the colors that it plays. By default one each. One seat may hold them all.
        shared: A color with no seat and no score, which the seats play in turn.
        teams: Groups of seats that score together. Empty if each plays for itself.
        first: The color that moves first.
        free_start: A first piece may cover any free start cell, not just its color's.
        scoring: How a color's points are counted.
        combine: How a player or team with several colors scores.
        ending: What ends the game before all colors are stuck.
        passing: A color that can move may pass.
        obstacles: Pieces that lie on the board before play.
        deck: Each color's cards, which make it a game of Shuffle.
        first_piece: The piece that every color must open with. A color cannot pass before placing it. With "random",
            each game uses its seed to draw one of the largest pieces that every color can open with: see
            `game.first_piece`. With a list, each color chooses from it.
        rounds: The game ends after this many rounds. A skipped turn counts as a turn. Passes then never end the game.
        komi: For each seat, points that count toward its side's score from the start. Empty if there are none.
        removed: By color, the pieces that it does not have. Give a mapping such as `{"blue": ["X", "F"]}`, with a
            name twice for two copies. Empty if every color has every piece.
        flips: Whether a piece may be flipped as well as rotated. If not, it lies face up as drawn, and the move ids
            differ.
    """

    name: str
    board: Board
    pieces: PieceSet
    starts: tuple[Cell, ...]
    colors: tuple[Color, ...]
    seats: tuple[tuple[Color, ...], ...]
    shared: Color | None
    teams: tuple[tuple[int, ...], ...]
    first: Color
    free_start: bool
    scoring: Scoring
    combine: Combine
    ending: Ending
    passing: bool
    obstacles: Obstacles | None
    deck: Deck | None
    first_piece: str | tuple[str, ...] | None
    rounds: int | None
    komi: tuple[int, ...]
    removed: tuple[tuple[str, ...], ...]
    flips: bool

    def __init__(
        self,
        name: str = "custom",
        *,
        board: Board,
        starts: CellsLike,
        pieces: Iterable[Piece] | None = None,
        colors: int | Iterable[ColorLike] | None = None,
        seats: Iterable[Iterable[ColorLike]] | None = None,
        shared: ColorLike | None = None,
        teams: Iterable[Iterable[int]] = (),
        first: ColorLike = Color.BLUE,
        free_start: bool = False,
        scoring: Scoring | str = Scoring.STANDARD,
        combine: Combine | str = Combine.SUM,
        ending: Ending | str = Ending.NO_MOVES,
        passing: bool = False,
        obstacles: Obstacles | None = None,
        deck: Deck | None = None,
        first_piece: Piece | str | Iterable[Piece | str] | None = None,
        rounds: int | None = None,
        komi: Iterable[int] | None = (),
        removed: Mapping[Any, Iterable[Piece | str]] | Iterable[Iterable[Piece | str]] | None = (),
        flips: bool = True,
    ) -> None:
        board = read_instance(board, Board, "board")
        if pieces is None:
            pieces = POLYOMINOES if board.lattice is POLYOMINOES.lattice else POLYIAMONDS
        pieces = read_pieces(pieces, read_flag(flips, "flips"))
        with in_field("starts"):
            start_cells = read_cell_list(starts, "starts")
        count = read_color_count(colors, start_cells)
        shared = None if shared is None else read_color_in("shared", shared, count)
        if seats is None:
            seats = [[color] for color in COLORS[:count] if color is not shared]
        freeze(
            self,
            name=read_name(name, "a rule set's name", 100),
            board=board,
            pieces=pieces,
            starts=start_cells,
            colors=COLORS[:count],
            seats=read_seats(seats, count),
            shared=shared,
            teams=read_teams(teams),
            first=read_color_in("first", first, count),
            free_start=read_flag(free_start, "free_start"),
            scoring=read_choice(scoring, Scoring, "scoring"),
            combine=read_choice(combine, Combine, "combine"),
            ending=read_choice(ending, Ending, "ending"),
            passing=read_flag(passing, "passing"),
            obstacles=None if obstacles is None else read_instance(obstacles, Obstacles, "obstacles"),
            deck=None if deck is None else read_instance(deck, Deck, "deck"),
            first_piece=None if first_piece is None else read_first_piece(first_piece, pieces),
            rounds=None if rounds is None else read_count(rounds, "rounds", 1, MAX_ROUNDS, error=RulesError),
            removed=read_removed(() if removed is None else removed, pieces, count),
            flips=flips,
        )
        freeze(self, komi=read_komi(() if komi is None else komi, len(self.seats)))
        playable.check(self)
        if len(start_cells) > count and not self.free_start and not isinstance(starts, KeptStarts):
            spare = ", ".join(start_cells[count:][:3])
            with in_field("starts"):
                raise RulesError(
                    f"none of the {count} colors would start on {spare}: give {count} cells, or set free_start"
                    if count > 1
                    else f"the one color would not start on {spare}: give one cell, or set free_start"
                )

    def replace(self, **changes: Any) -> Rules:
        """Return these rules with some fields changed. A new number of `colors` resets the seating."""
        check_keys(changes, tuple(self._fields()), "the rules")
        if "colors" in changes and read_color_count(changes["colors"], self.starts) != len(self.colors):
            changes = {"seats": None, "shared": None, "teams": (), **changes}
        return dataclasses.replace(self, **{"starts": KeptStarts(self.starts), **changes})

    def describe(self) -> tuple[str, ...]:
        """Return the rules as short sentences for a player."""
        return describing.sentences(self)

    @property
    def summary(self) -> str:
        """What sets these rules apart, in one line: "2 players, 14 by 14, komi"."""
        return describing.summary(self)

    @cached_property
    def sides(self) -> tuple[tuple[Color, ...], ...]:
        """For each seat, the colors that count toward its score: its own and its teammates'."""
        team_of = {seat: team for team in self.teams for seat in team}
        return tuple(
            tuple(sorted(color for mate in team_of.get(seat, (seat,)) for color in self.seats[mate]))
            for seat in range(len(self.seats))
        )

    @cached_property
    def _rivals(self) -> tuple[tuple[int, ...], ...]:
        """For each seat, the seats that are not on its side."""
        return tuple(tuple(seat for seat, other in enumerate(self.sides) if other != side) for side in self.sides)

    @cached_property
    def _draws_first_piece(self) -> bool:
        return isinstance(self.first_piece, str) and self.first_piece not in self.pieces.names

    @cached_property
    def _listed_first_pieces(self) -> tuple[str, ...]:
        """The names of the pieces among which each color chooses its first. Empty unless the rules list some."""
        return self.first_piece if isinstance(self.first_piece, tuple) else ()

    @cached_property
    def _first_pieces(self) -> tuple[str, ...]:
        """The names of the pieces that may be a game's first piece. Empty if each color has a choice."""
        if not isinstance(self.first_piece, str):
            return ()
        largest = max(piece.size for piece in self.pieces)
        named = [piece for piece in self.pieces if piece.name == self.first_piece]
        pieces = named or [piece for piece in self.pieces if piece.size == largest]
        return tuple(piece.name for piece in pieces if playable.can_all_open_with(self, piece))

    def seat_of(self, color: ColorLike) -> int | None:
        """Return the seat that plays a color, or None for the shared one."""
        color = read_color(color, len(self.colors))
        return next((seat for seat, colors in enumerate(self.seats) if color in colors), None)

    def starts_of(self, color: ColorLike) -> tuple[Cell, ...]:
        """Return a color's start cells. Its first piece must cover one of them."""
        color = read_color(color, len(self.colors))
        return self.starts if self.free_start else (self.starts[color],)

    def pieces_of(self, color: ColorLike) -> tuple[str, ...]:
        """Return the names of the pieces that a color starts with, in the set's order and once for each copy."""
        return self._full_hands[read_color(color, len(self.colors))]

    @cached_property
    def _full_hands(self) -> tuple[tuple[str, ...], ...]:
        copies = Counter({piece.name: piece.copies for piece in self.pieces})
        return tuple(tuple((copies - Counter(names)).elements()) for names in self.removed or [()] * len(self.colors))

    @property
    def move_count(self) -> int:
        """The number of placements on the empty board. Move ids run from 0 to one less."""
        return len(self._tables)

    def move(self, move: MoveLike) -> Move:
        """Return the `Move` with a given id, text or list of cells, whether or not it is legal in any position.

        Raises:
            InvalidMoveError: The text is unreadable or the id out of range.
            IllegalMoveError: The cells are off the board or form no piece.
        """
        return read_move(self._tables, move)

    @cached_property
    def _tables(self) -> Tables:
        return tables_of(self.board, self.pieces)

    @cached_property
    def _compiled(self) -> CompiledRules:
        ends = {
            Ending.NO_MOVES: (),
            Ending.FIRST_COLOR_OUT: tuple((color,) for color in self.colors),
            Ending.FIRST_SIDE_OUT: self.sides,
        }
        scattered = 0
        if self.obstacles and self.obstacles.layout is None:
            scattered = self.pieces.piece_count if self.obstacles.count is None else self.obstacles.count
        return CompiledRules(
            self._tables,
            starts=tuple(map(self.starts_of, self.colors)),
            copies=tuple(piece.copies for piece in self.pieces),
            seat_of=tuple(map(self.seat_of, self.colors)),
            sides=self.sides,
            ends=ends[self.ending],
            scoring=SCORING_TERMS[self.scoring],
            worst=self.combine is Combine.WORST,
            passing=self.passing,
            first=self.first,
            obstacles=scattered,
            rounds=self.rounds or 0,
            komi=tuple(
                sum(self.komi[mate] for mate in range(len(self.komi)) if self.sides[mate] == side)
                for side in self.sides
            ),
            first_pieces=tuple(map(self.pieces.index, self._first_pieces)),
            listed=tuple(map(self.pieces.index, self._listed_first_pieces)),
            removed=tuple(tuple(map(self.pieces.index, names)) for names in self.removed),
            deck=None if self.deck is None else tuple(getattr(self.deck, card) for card in Card),
            shared_hand=self.deck is not None and self.deck.shared_hand,
        )

    def _fields(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    def __str__(self) -> str:
        return self._full_name

    @cached_property
    def _full_name(self) -> str:
        from polyblok.rules.names import name_of  # which imports this module

        return name_of(self)

    @cached_property
    def _reduced(self) -> tuple[Any, ...]:
        from polyblok.rules import data  # which imports this module

        return data.reduce(self)

    def _repr_svg_(self) -> str:
        return notebook.picture(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._reduced

    def __copy__(self) -> Rules:
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> Rules:
        return self


def _restore_rules(fields: dict[str, Any]) -> Rules:
    """Open a pickle of version 1."""
    return Rules(**{**fields, "starts": KeptStarts(fields["starts"])})
