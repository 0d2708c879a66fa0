"""Finds each piece of text on a board a place where it covers no other."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from polyblok._base.cells import Cell
from polyblok.kit.plane import Plane
from polyblok.svg.canvas import Canvas

_STEP, _MOST_STEPS = 0.25, 10  # by which a badge moves off its cell: in sides of a cell, and how often
_SHIFTS = sorted(
    (
        (_STEP * across, _STEP * down)
        for across, down in itertools.product(range(-_MOST_STEPS, _MOST_STEPS + 1), repeat=2)
        if 0 < math.hypot(across, down) <= _MOST_STEPS
    ),
    key=lambda shift: math.hypot(*shift),
)


class _Box(NamedTuple):
    x: float  # of its middle
    y: float
    width: float
    height: float

    def overlaps(self, other: _Box) -> bool:
        return 2 * abs(self.x - other.x) < self.width + other.width and (
            2 * abs(self.y - other.y) < self.height + other.height
        )


class Badge(NamedTuple):
    words: str
    center: tuple[float, float]
    room: float
    points_to: list[float] | None  # the middle of a cell, if the badge had to leave its cells


class Badges:
    """The places on a board that text and crosses have taken."""

    def __init__(self, canvas: Canvas, plane: Plane) -> None:
        self._canvas, self._plane = canvas, plane
        self._taken: list[_Box] = []
        self._crowded: set[_Box] = set()  # the places around which a search for room has failed

    def keep_clear(self, center: Sequence[float], radius: float) -> None:
        self._taken.append(_Box(center[0], center[1], 2 * radius, 2 * radius))

    def place(self, words: str, cells: Sequence[Cell], room: float) -> Badge | None:
        """Take the first of the cells that is clear, or else the nearest clear place. None if there is none nearby."""
        plane, edge = self._plane, self._canvas.line_width
        right, bottom = plane.size
        room = min(room, right - edge)
        width, height = (side + edge for side in self._canvas.badge_size(words, room))
        centers = [plane.center(*cell.xy) for cell in cells]
        first = _Box(centers[0][0], centers[0][1], width, height)
        reach = 2 * (_STEP * _MOST_STEPS + len(cells))
        near = list(filter(_Box(first.x, first.y, 2 * width + reach, height + reach).overlaps, self._taken))
        shifts = () if first in self._crowded else _SHIFTS
        for x, y in itertools.chain(centers, ((first.x + across, first.y + down) for across, down in shifts)):
            x, y = min(max(x, width / 2), right - width / 2), min(max(y, height / 2), bottom - height / 2)
            if not any(map((box := _Box(x, y, width, height)).overlaps, near)):
                self._taken.append(box)
                is_on_its_cells = plane.locate(x, y) in [cell.xy for cell in cells]
                nearest = min(centers, key=lambda center: math.dist(center, box[:2]))
                return Badge(words, (x, y), room, None if is_on_its_cells else nearest)
        self._crowded.add(first)
        return None


def draw_pointer(canvas: Canvas, badge: Badge, paint: str) -> None:
    """Draw a line from a badge that had to leave its cells to the nearest of them."""
    if badge.points_to is not None:
        canvas.layer("pointer", fill=paint)
        canvas.path([[list(badge.center), badge.points_to]], canvas.line_width, closed=False, stroke=paint)
        canvas.circle(badge.points_to, 2 * canvas.line_width)
