"""Pictures of pieces off the board."""

from __future__ import annotations

from polyblok import kit
from polyblok._base.color import Color, ColorLike, read_color
from polyblok._base.errors import ArgumentError
from polyblok.game.base import BaseGame, read_game
from polyblok.kit.arguments import read_orientation, read_piece, read_rules
from polyblok.kit.geometry import drawing
from polyblok.rules import Piece, Rules
from polyblok.svg.canvas import Canvas, fitted
from polyblok.svg.themes import Theme, read_theme

_HAND_WIDTH = 23
_GAP = 0.7


def piece(
    piece: Piece | str,
    color: ColorLike = "blue",
    *,
    rules: BaseGame | Rules | str = "classic",
    orientation: int | None = None,
    theme: Theme | str = "default",
    size: int | None = None,
) -> str:
    """Draw one piece.

    Args:
        piece: A `Piece`, or the name of one of the pieces of `rules`.
        color: Its color.
        rules: Where to look the name up: a game, its rules or a preset's name.
        orientation: An index into `piece.orientations`. By default it lies as its set draws it.
        theme: A `Theme`, or a name from `THEMES`.
        size: The width in pixels. By default the theme's scale decides.
    """
    color, canvas = read_color(color), Canvas(read_theme(theme))
    piece = piece if isinstance(piece, Piece) else read_piece(read_rules(rules), piece)
    shape = drawing(piece.shape if orientation is None else piece.orientations[read_orientation(piece, orientation)])
    canvas.layer(f"piece {color}")
    canvas.piece(shape["polygons"], shape["outline"], color)
    return canvas.finish((-0.2, -0.2, shape["width"] + 0.2, shape["height"] + 0.2), f"{color}'s {piece}", size)


def hand(
    game: BaseGame,
    color: ColorLike | None = None,
    *,
    theme: Theme | str = "default",
    size: int | None = None,
    title: str | None = None,
) -> str:
    """Draw the pieces that a color has left, with their names. Those that fit nowhere are pale.

    Args:
        game: Any game.
        color: By default the color that places next. It is required for a finished game.
        theme: A `Theme`, or a name from `THEMES`.
        size: The width in pixels. By default the theme's scale decides.
        title: A line of text above the pieces.
    """
    rules, canvas = read_game(game).rules, Canvas(read_theme(theme))
    if color is None and (color := game.next_to_place) is None:
        raise ArgumentError("the game is over, so nobody is to move: say which color's hand to draw")
    color = read_color(color, len(rules.colors))
    height = draw_hand(canvas, game, color, (0, 0), _HAND_WIDTH, fades=not game.is_over)
    return canvas.finish((-0.5, -0.5, _HAND_WIDTH + 0.5, height - 0.2), f"{color}'s hand", size, title)


def draw_hand(
    canvas: Canvas, game: BaseGame, color: Color, corner: tuple[float, float], width: float, *, fades: bool
) -> float:
    """Draw a color's pieces in rows from a top left corner, and return their height."""
    held = [(entry, drawing(game.rules.pieces[entry["piece"]].shape)) for entry in kit.hand(game, color)]

    rows, used = [held[:0]], 0.0
    for entry, shape in held:
        if used + shape["width"] > width:
            rows, used = [*rows, []], 0
        rows[-1].append((entry, shape))
        used += shape["width"] + _GAP

    bottom = corner[1]
    for row in rows:
        bottom += max((shape["height"] for _, shape in row), default=0)
        left = corner[0] + (width + _GAP - sum(shape["width"] + _GAP for _, shape in row)) / 2
        for entry, shape in row:
            pale = fades and not entry["fits"]
            canvas.layer(f"piece {color}", (left, bottom - shape["height"]), opacity=0.3 if pale else None)
            canvas.piece(shape["polygons"], shape["outline"], color)
            name = entry["piece"] + (f" \N{MULTIPLICATION SIGN}{entry['copies']}" if entry["copies"] > 1 else "")
            canvas.layer("name")
            size_of_name = fitted(name, canvas.text_size, shape["width"] + _GAP)
            canvas.text(name, left + shape["width"] / 2, bottom + 0.5, size_of_name)
            left += shape["width"] + _GAP
        bottom += 1.3
    return bottom - corner[1]
