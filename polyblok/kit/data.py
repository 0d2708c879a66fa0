"""The dicts that the kit returns. Colors, cells, pieces and moves are their names, and points are `[x, y]`."""

from __future__ import annotations

from typing import NotRequired, TypeAlias

from polyblok._base.lattice import KindName
from polyblok._base.typed import TypedDict
from polyblok.kit.names import ColorName, EndReasonName, OwnerName, ReasonName

Polygon: TypeAlias = list[list[float]]


class StartData(TypedDict):
    """A start `cell`, and the `colors` that may start there."""

    cell: str
    colors: list[ColorName]


class CellData(TypedDict):
    """A cell of the empty board: its name `cell`, and its column `x` and row `y` from the bottom left."""

    cell: str
    x: int
    y: int
    kind: KindName
    center: list[float]
    polygon: Polygon


class BoardData(TypedDict):
    """The empty board. Its `width` and `height` are measured in cell sides."""

    lattice: str
    width: float
    height: float
    outline: list[Polygon]
    starts: list[StartData]
    cells: list[CellData]


class Drawing(TypedDict):
    width: float
    height: float
    polygons: list[Polygon]
    outline: list[Polygon]
    grips: dict[KindName, list[float]]


class OrientationData(Drawing):
    """One way that a piece can lie.

    Attributes:
        turned: Its index when turned clockwise.
        turned_back: Its index when turned counterclockwise.
        flipped: Its index when flipped left to right, or its own index if the rules allow no flips.
        grips: The center of the cell that lies under the pointer, by the `kind` of the board's cell there.
    """

    turned: int
    turned_back: int
    flipped: int


class PlacedPiece(TypedDict):
    """A piece on the board. Its `owner` is a color, or "obstacle".

    It lacks `cells`, `polygons` and `outline` only in a snapshot without the part "polygons".
    """

    owner: OwnerName
    piece: str
    move: str
    cells: NotRequired[list[str]]
    polygons: NotRequired[list[Polygon]]
    outline: NotRequired[list[Polygon]]


class CellContents(TypedDict):
    """A cell, with the `owner`, `piece` and `move` of the `PlacedPiece` on it. These are None on an empty cell."""

    cell: str
    polygon: Polygon
    owner: OwnerName | None
    piece: str | None
    move: str | None


class HandPiece(TypedDict):
    """A piece that a color has left.

    Attributes:
        copies: How many are left.
        orientation: The index of the orientation in which the piece is defined.
        fits: Whether it can be placed. This turn's card applies only if the color is placing now.
    """

    piece: str
    size: int
    copies: int
    orientation: int
    fits: bool


class LastMove(TypedDict):
    """The piece that was put down last."""

    color: ColorName
    move: str


class Standing(TypedDict):
    """The part of a `Status` that follows from the position alone, and that a `Snapshot` has too."""

    turn: ColorName | None
    player: int | None
    placing: ColorName | None
    out: list[ColorName]
    points: dict[ColorName, int]
    scores: list[int]
    winners: list[int] | None
    reason: EndReasonName | None
    resigned: list[int]
    round: int | None


class Status(Standing):
    """The turn, the scores and any result of a game.

    Attributes:
        turn: The color whose turn it is; None at the end.
        player: The seat to move; None at the end.
        placing: The color of the piece to place now, if any.
        out: The colors with no move. Hidden cards do not count, so in Shuffle one may come back with a card.
        skipped: The colors skipped since the last move.
        points: By color.
        scores: By seat.
        winners: The winning seats; None while the game runs.
        reason: Why it ended, as the value of an `EndReason`; None while it runs.
        resigned: The seats that have resigned. Their colors are `out`.
        round: From 1; None unless the rules limit the rounds.
    """

    skipped: list[ColorName]
    last_move: LastMove | None


class Refusal(TypedDict):
    """Why a move is refused.

    Attributes:
        reason: The value of a `Reason`.
        message: The full sentence.
        rule: A short sentence that names no cell, for a board without coordinates.
        cells: The cells to highlight.
    """

    reason: ReasonName
    message: str
    rule: str
    cells: list[str]


class Placement(TypedDict):
    """A piece held over a cell, legal or not.

    Attributes:
        cell: The cell under the pointer.
        color: The color that would be placed, or None if it is not the time to place a piece.
        move: What to push, or None if the piece is partly off the board.
        cells: Those of its cells that are on the board.
        polygons: All its cells, including those off the board. Its `outline` includes them too.
    """

    piece: str
    orientation: int
    cell: str
    color: ColorName | None
    move: str | None
    cells: list[str]
    polygons: list[Polygon]
    outline: list[Polygon]
    legal: bool
    refusal: Refusal | None
