"""The picture of a position."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from polyblok import kit
from polyblok._base.arguments import is_list
from polyblok._base.cells import Cell, CellsLike, column_name
from polyblok._base.color import Color, ColorLike, read_color
from polyblok._base.errors import ArgumentError
from polyblok._core.move import Move
from polyblok.game.base import BaseGame, read_game, read_seat
from polyblok.game.notation import read_any_cells
from polyblok.kit import turns
from polyblok.kit.arguments import read_board_cells
from polyblok.kit.plane import Plane
from polyblok.kit.state import drawn
from polyblok.rules import Board
from polyblok.rules.actions import MoveLike
from polyblok.svg.canvas import Canvas, center_of, darker, inner_radius, shrunk
from polyblok.svg.card_table import draw_cards
from polyblok.svg.hands import draw_hand
from polyblok.svg.labels import Box, cell_labels, draw_candidates, draw_labels, numbers_of
from polyblok.svg.themes import Theme, read_theme

_MOST_RINGS = 8  # More start cells than this are shaded as one area.
_LEAST_HAND_WIDTH = 12


def board(
    game: BaseGame,
    *,
    theme: Theme | str = "default",
    size: int | None = None,
    title: str | None = None,
    coordinates: bool = True,
    last_move: bool = True,
    dots: Move | CellsLike = (),
    ghost: MoveLike | Mapping[str, Any] | None = None,
    marked: Move | CellsLike | Mapping[Any, object] = (),
    numbers: bool = False,
    labels: Mapping[Any, object] | Iterable[MoveLike] = (),
    hand: ColorLike | Iterable[ColorLike] | None = None,
    cards: bool = False,
    seat: int | None = None,
) -> str:
    """Draw a position, with the start cells that are still empty and a dashed outline where a piece was lifted.

    Args:
        game: Any game.
        theme: A `Theme`, or a name from `THEMES`.
        size: The width in pixels. By default the theme's scale decides.
        title: A line of text above the board.
        coordinates: Write the columns and rows around the board.
        last_move: Draw a heavy line around the piece that was placed last.
        dots: Cells to put a dot on, such as `kit.corners(game)`.
        ghost: A move to show as not yet made, or a `kit.placement`, which may stick out over the edge.
            If it is not legal it is red and dashed, with a cross on the cells at fault.
        marked: Cells to put a cross on, such as those of an `Explanation`. Those may be off the board, and then
            get no cross. Or a mapping from the board's cells to a short text for each, such as `{"e10": "A"}`.
        numbers: Write on each piece the number of the move that put it there.
        labels: Candidate moves to outline, best first: a mapping from each to its label, or a list, which gets
            A, B, C and so on. A pass, a card or a color has no place on the board, and is left out. No label
            covers another: one that finds no room on its move stands beside it, with a line to it. Where dozens
            crowd one place, those that find no room nearby are left out.
        hand: A color, or a list of colors, whose remaining pieces to draw below the board. Unlike `svg.hand`, it
            does not show which of them fit, so it gives no puzzle away.
        cards: Draw the cards beside the board, as `svg.cards` does, if the game has any.
        seat: Whose cards are face up. By default nobody's are.
    """
    rules, canvas = read_game(game).rules, Canvas(read_theme(theme))
    theme, plane = canvas.theme, Plane.of(rules.board)
    dotted, hands = read_board_cells(rules.board, dots), _read_hands(game, hand)
    if isinstance(marked, Mapping):
        crossed, texts = [], cell_labels(theme, rules.board, marked)
    else:
        crossed, texts = [cell for cell in read_any_cells(marked) if cell in rules.board], []
    seat, placing, lifted = read_seat(game, seat), game.placing, game.lifted
    paint = theme.obstacle if placing is None else theme.colors[placing]

    _draw_empty_board(canvas, rules.board, plane)
    _draw_starts(canvas, game, plane)
    taken = []
    if coordinates:
        _draw_coordinates(canvas, rules.board, plane)
        side = 1.2 * canvas.text_size  # A hexagon's row names are within its frame, where a label could go.
        taken += [Box(x, y, side, side) for _, (x, y) in _row_names(rules.board, plane)]
    if lifted is not None:
        tint = theme.colors[lifted.color]
        canvas.layer("lifted", fill=tint, fill_opacity=0.25, stroke=darker(tint), stroke_dasharray="5 7")
        canvas.path(drawn(plane, lifted.move.cells)[1], canvas.line_width + 0.02)
    for color, move in game.placed:
        owner = color if color in rules.colors else None
        canvas.layer(f"piece {'obstacle' if owner is None else owner}")
        canvas.piece(*drawn(plane, move.cells), owner)
    if last_move and (last := turns.last_placement(game)):
        canvas.layer("last-move", fill="none")
        canvas.path(drawn(plane, last[1].cells)[1], 4 * canvas.line_width + 0.02, stroke=theme.background)
        canvas.path(drawn(plane, last[1].cells)[1], 2.4 * canvas.line_width, stroke=theme.ink)
    if numbers:
        texts += numbers_of(theme, game, plane)
    if ghost is not None:
        crossed += _draw_ghost(canvas, game, plane, ghost, placing)
    canvas.layer("dots", fill=paint, stroke=theme.ink if theme.bold else darker(paint))
    for cell in dotted:
        canvas.circle(plane.center(*cell.xy), 0.06 + 0.2 * inner_radius(plane.polygon(*cell.xy)), canvas.line_width / 2)
    texts += draw_candidates(canvas, game, plane, labels)
    canvas.layer("marked")
    for cell in dict.fromkeys(crossed):
        center, radius = plane.center(*cell.xy), 0.75 * inner_radius(plane.polygon(*cell.xy))
        canvas.cross(center, radius)
        taken.append(Box(center[0], center[1], 2 * radius, 2 * radius))
    draw_labels(canvas, plane, texts, taken)

    left, top, right, bottom = _frame(plane, coordinates)
    if hands:
        spare = max(_LEAST_HAND_WIDTH + 1 - (right - left), 0) / 2
        left, right = left - spare, right + spare
    for color in hands:
        bottom += 0.3 + draw_hand(canvas, game, color, (left + 0.5, bottom + 0.3), right - left - 1, fades=False)
    if cards and game.has_hidden_cards:
        table_width, table_height = draw_cards(canvas, game, seat, right, -0.2)
        right, bottom = right + table_width, max(bottom, table_height - 0.2)
    return canvas.finish((left, top, right, bottom), f"{rules}, {len(game.placed)} placed", size, title)


def bare_board(shape: Board, move: Move | None = None) -> str:
    """Draw a board that belongs to no game, with a move on it in blue."""
    canvas, plane = Canvas(read_theme("default")), Plane.of(shape)
    _draw_empty_board(canvas, shape, plane)
    _draw_coordinates(canvas, shape, plane)
    if move is not None:
        canvas.layer("piece")
        canvas.piece(*drawn(plane, move.cells), Color.BLUE)
    return canvas.finish(_frame(plane, True), "a board" if move is None else f"{move.piece} on {move}", None)


def _read_hands(game: BaseGame, hand: ColorLike | Iterable[ColorLike] | None) -> list[Color]:
    given = hand if is_list(hand) else () if hand is None else [hand]
    return list(dict.fromkeys(read_color(color, len(game.rules.colors)) for color in given))


def _frame(plane: Plane, coordinates: bool) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    width, height = plane.size
    margin = 0.6 + 0.4 * plane.geometry.cell_columns if coordinates else 0.2
    return -margin, -margin, width + margin, height + margin


def _draw_empty_board(canvas: Canvas, shape: Board, plane: Plane) -> None:
    theme, outline = canvas.theme, plane.outline(cell.xy for cell in shape.cells)
    canvas.layer("board")
    for path in outline:  # Each path is filled alone, so the holes are dark too.
        canvas.path([path], fill=darker(theme.grid))
    canvas.path([plane.polygon(*cell.xy) for cell in shape.cells], 0.03, fill=theme.cell, stroke=theme.grid)
    canvas.path(outline, canvas.line_width, fill="none", stroke=theme.ink if theme.bold else darker(theme.grid))


def _draw_starts(canvas: Canvas, game: BaseGame, plane: Plane) -> None:
    theme, rules = canvas.theme, game.rules
    if len(rules.starts) > _MOST_RINGS:
        canvas.layer("start", fill=theme.obstacle, fill_opacity=0.25, stroke=theme.obstacle)
        canvas.path(plane.outline(cell.xy for cell in rules.starts), canvas.line_width)
        return
    for cell in rules.starts:
        colors = [color for color in rules.colors if cell in rules.starts_of(color)]
        if not colors or game.color_at(cell) is not None:
            continue
        polygon = plane.polygon(*cell.xy)
        center, radius = center_of(polygon), inner_radius(polygon)
        color = colors[0] if len(colors) == 1 else None
        canvas.layer("start", fill="none")
        if theme.bold:
            canvas.circle(center, 0.7 * radius, 0.42 * radius, stroke=theme.ink)
        canvas.circle(
            center, 0.7 * radius, 0.24 * radius, stroke=theme.obstacle if color is None else theme.colors[color]
        )
        if theme.bold and color is not None:
            canvas.pattern(color, center, 0.27 * radius, theme.ink)


def _draw_coordinates(canvas: Canvas, shape: Board, plane: Plane) -> None:
    _, height = plane.size
    canvas.layer("coordinates")
    for x in range(plane.columns):
        # Columns of triangles are half a side apart, so their names take two lines in turn.
        across, distance = plane.center(x, 0)[0], 0.45 + 0.55 * (x % plane.geometry.cell_columns)
        for down in -distance, height + distance:
            canvas.text(column_name(x), across, down, canvas.text_size)
    for name, center in _row_names(shape, plane):
        canvas.text(name, *center, canvas.text_size)


def _row_names(shape: Board, plane: Plane) -> Iterator[tuple[str, tuple[float, float]]]:
    width, height = plane.size
    for y in range(plane.rows):
        indent = shape._columns(y).start * plane.geometry.column_width
        for across in indent - 0.5, width - indent + 0.5:
            yield str(y + 1), (across, height * (1 - (y + 0.5) / plane.rows))


def _draw_ghost(
    canvas: Canvas, game: BaseGame, plane: Plane, ghost: MoveLike | Mapping[str, Any], placing: Color | None
) -> list[Cell]:
    """Return the cells at fault."""
    if isinstance(ghost, Mapping):
        if not ghost.keys() >= {"piece", "orientation", "cell"}:
            raise ArgumentError("a ghost is a move, or a placement with its piece, orientation and cell")
        held = kit.placement(game, ghost["piece"], ghost["orientation"], ghost["cell"])
        polygons, outline, refusal = held["polygons"], held["outline"], held["refusal"]
    else:
        move = game.rules.move(ghost)
        (polygons, outline), refusal = drawn(plane, move.cells), kit.explain(game, move)
    if refusal is None and placing is not None:
        canvas.layer("ghost", opacity=0.6)
        canvas.piece(polygons, outline, placing)
        return []
    paint = canvas.theme.refused
    canvas.layer("ghost refused", fill=paint, fill_opacity=0.25)
    canvas.path(outline, canvas.line_width + 0.03, stroke=paint, stroke_dasharray="6 7")
    canvas.path([shrunk(polygon, 0.68) for polygon in polygons])
    return read_board_cells(game.rules.board, refusal["cells"] if refusal else ())
