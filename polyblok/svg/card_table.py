"""The picture of the cards, as one seat sees them."""

from __future__ import annotations

import math
import textwrap

from polyblok import kit
from polyblok._base.actions import Card
from polyblok._base.color import Color
from polyblok.game.base import BaseGame, read_game
from polyblok.kit.data import Polygon
from polyblok.svg.canvas import Canvas, contrasting, darker, fitted
from polyblok.svg.themes import Theme, read_theme

_CARD_WIDTH, _CARD_HEIGHT = 2.1, 2.7
_COLUMNS = 1.35, 3.65, 6.35, 8.65  # the middles of a hand's two cards, the pile and the last card played
_WIDTH, _HEADING_HEIGHT, _ROW_HEIGHT = 10.0, 0.6, 4.0


def _arc(start: int, end: int) -> Polygon:
    angles = map(math.radians, range(start, end + 1, 15))
    return [[4 * math.cos(angle), 4 * math.sin(angle)] for angle in angles]


def _square(left: float, top: float, side: float) -> Polygon:
    return [[left, top], [left + side, top], [left + side, top + side], [left, top + side], [left, top]]


# The lines of each card's sign, from -5 to 5 each way.
_SIGNS: dict[Card, list[Polygon]] = {
    Card.SKIP: [_arc(0, 360), [[-2.8, 2.8], [2.8, -2.8]]],
    Card.REVERSE: [[[-4, -1.5], [4, -1.5], [1.5, -4]], [[4, 1.5], [-4, 1.5], [-1.5, 4]]],
    Card.DRAW_2: [
        [[-1.5, -2], [-4, -2], [-4, 4.5], [1, 4.5], [1, 2]],
        [[-1.5, -4.5], [3.5, -4.5], [3.5, 2], [-1.5, 2], [-1.5, -4.5]],
    ],
    Card.WILD: [[[0, -4.5], [0, 4.5]], [[-3.9, -2.2], [3.9, 2.2]], [[-3.9, 2.2], [3.9, -2.2]]],
    Card.DOUBLE_PLAY: [_square(-4, 0, 4), _square(0, -4, 4)],
    Card.EDGE_TO_EDGE: [_square(-4.5, -2.25, 4.5), _square(0, -2.25, 4.5)],
    Card.WARP: [_square(-4.5, 1, 3.5), [[0.5, -0.5], [4, -4]], [[0.5, -4], [4, -4], [4, -0.5]]],
    Card.RECYCLE: [_arc(0, 300), [[1, -5.5], [2, -3.5], [-0.2, -2.2]]],
}


def cards(
    game: BaseGame,
    seat: int | None = None,
    *,
    theme: Theme | str = "default",
    size: int | None = None,
    title: str | None = None,
) -> str:
    """Draw each seat's hand, pile and last card played, and what the cards do in this turn.

    It shows only what `kit.snapshot(game, seat)` holds, so it is safe to send to that seat.

    Args:
        game: Any game. Without cards, the picture says so.
        seat: Whose cards are face up. By default nobody's are, as for a spectator.
        theme: A `Theme`, or a name from `THEMES`.
        size: The width in pixels. By default the theme's scale decides.
        title: A line of text above the cards.
    """
    canvas = Canvas(read_theme(theme))
    return canvas.finish((0, 0, *draw_cards(canvas, read_game(game), seat, 0, 0)), "the cards", size, title)


def draw_cards(canvas: Canvas, game: BaseGame, seat: int | None, left: float, top: float) -> tuple[float, float]:
    """Draw the cards from a top left corner. Return their width and height, which are the same all game long."""
    rules, seen = game.rules, kit.snapshot(game, seat)["cards"]
    canvas.layer("cards", (left, top))
    if seen is None:
        canvas.text("No cards", _WIDTH / 2, _HEADING_HEIGHT, canvas.text_size)
        return _WIDTH, 2 * _HEADING_HEIGHT
    for words, x in ("Hand", sum(_COLUMNS[:2]) / 2), ("Pile", _COLUMNS[2]), ("Played", _COLUMNS[3]):
        canvas.text(words, x, _HEADING_HEIGHT / 2, canvas.text_size)

    groups = rules.seats if rules.shared is None else (*rules.seats, (rules.shared,))
    for index, (colors, holder) in enumerate(zip(groups, seen["holders"], strict=True)):
        canvas.layer("cards holder", (left, top + _HEADING_HEIGHT + index * _ROW_HEIGHT))
        paint = canvas.theme.colors[colors[0]]
        _draw_name(canvas, holder["label"], colors, game.turn in colors)
        face_up = {seat: seen["hand"], len(rules.seats): seen["shared_hand"]}.get(index)
        face_down = [None] * holder["hand_size"]
        for x, card in zip(_COLUMNS, face_up or face_down, strict=False):
            _draw_card(canvas, x, card, paint)
        if holder["pile_size"]:
            _draw_card(canvas, _COLUMNS[2], None, paint, str(holder["pile_size"]))
        if holder["discards"]:
            _draw_card(canvas, _COLUMNS[3], holder["discards"][-1], paint)

    last_row = _HEADING_HEIGHT + len(groups) * _ROW_HEIGHT
    canvas.layer("cards turn", (left, top + last_row))
    if seen["drawn"] and game.turn is not None:
        canvas.text("Drawn", sum(_COLUMNS[:2]) / 2, 0.5, canvas.text_size)
        for x, card in zip(_COLUMNS, seen["drawn"], strict=False):
            _draw_card(canvas, x, card, canvas.theme.colors[game.turn])
    for line, words in enumerate(_notes(game)):
        canvas.text(words, sum(_COLUMNS[2:]) / 2, 1.3 + 0.7 * line, fitted(words, canvas.text_size, 5.6))
    return _WIDTH, last_row + _ROW_HEIGHT


def _notes(game: BaseGame) -> list[str]:
    notes = {
        "In effect: {}": game.card and game.card.label,
        "Declared: {}": game.declared,
        "Skipped: {}": game.skipped,
        "Direction: {}": "reversed" if game.direction < 0 else None,
    }
    return [note.format(value) for note, value in notes.items() if value is not None]


def _draw_name(canvas: Canvas, name: str, colors: tuple[Color, ...], is_on_turn: bool) -> None:
    """Write a holder's name on a bar of its color."""
    paint = canvas.theme.colors[colors[0]] if is_on_turn else canvas.theme.cell
    canvas.box((_WIDTH / 2, 0.45), _WIDTH - 0.6, 0.7, 0.2, fill=paint, stroke=canvas.theme.grid)
    canvas.text(f"{name}, to play" if is_on_turn else name, _WIDTH / 2, 0.45, canvas.text_size, contrasting(paint))


def _draw_card(canvas: Canvas, x: float, name: str | None, paint: str, count: str = "") -> None:
    """Draw a card's face, or without a name its back."""
    theme, y = canvas.theme, 1 + _CARD_HEIGHT / 2
    canvas.box((x, y), _CARD_WIDTH, _CARD_HEIGHT, 0.22, fill=paint, stroke=theme.ink if theme.bold else darker(paint))
    inner = _CARD_WIDTH - 0.26, _CARD_HEIGHT - 0.26, 0.12
    if name is None:
        canvas.box((x, y), *inner, fill="#ffffff", fill_opacity=0.2)
        if count:
            canvas.text(count, x, y, fitted(count, 0.9, inner[0]), contrasting(paint))
        return
    card = Card(name)
    canvas.box((x, y), *inner, fill=theme.background)
    sign = [[[x + across / 10, y - 0.5 + down / 10] for across, down in line] for line in _SIGNS[card]]
    canvas.path(sign, canvas.line_width + 0.04, closed=False, fill="none", stroke=theme.ink)
    lines = textwrap.wrap(card.label, 7)
    for index, words in enumerate(lines):
        canvas.text(words, x, y + 0.85 + 0.5 * (index - len(lines) / 2), 0.42)
