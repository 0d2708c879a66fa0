"""What the environments' `render` does."""

from __future__ import annotations

import functools
import math

import numpy as np
from gymnasium import logger
from numpy.typing import NDArray

from polyblok import kit, text
from polyblok._base.errors import ArgumentError, brief
from polyblok.game.base import BaseGame
from polyblok.rules import Rules
from polyblok.svg import THEMES

MODES = ("human", "ansi", "rgb_array")
METADATA = {"render_modes": list(MODES), "render_fps": 2}


def read_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        raise ArgumentError(f"render_mode must be None or one of {', '.join(MODES)}, not {brief(mode)}")
    return mode


def render(game: BaseGame, mode: str | None) -> str | NDArray[np.uint8] | None:
    """Return text for "ansi" and pixels for "rgb_array", or print the text for "human". Cards stay hidden."""
    if mode is None:
        logger.warn("render() does nothing without a render_mode: give one when you make the environment")
        return None
    if mode == "rgb_array":
        return _pixels(game)
    page = "\n".join([text.board(game), text.scores(game), text.status(game)])
    if mode == "ansi":
        return page
    print(page, end="\n\n")
    return None


THEME = THEMES["default"]
MARGIN = 6  # pixels
START_RADIUS = 0.17  # of a cell's side

# A pixel's region is one of these, or FIRST_CELL + the index of its cell in `board.cells`.
BACKGROUND, GRID, START, FIRST_CELL = range(4)


def _pixels(game: BaseGame) -> NDArray[np.uint8]:
    """Return the board in RGB, shape `(height, width, 3)`, with its top row first."""
    regions, starts = _regions(game.rules)
    paints = [THEME.background, THEME.grid, THEME.ink]
    empty = [False] * FIRST_CELL
    for cell in game.rules.board.cells:
        owner = game.color_at(cell)
        paints.append(
            THEME.cell if owner is None else THEME.colors[owner] if owner in game.rules.colors else THEME.obstacle
        )
        empty.append(owner is None)
    palette = np.array([list(bytes.fromhex(paint[1:])) for paint in paints], np.uint8)
    return palette.take(np.where(starts & np.take(empty, regions), START, regions), axis=0)


@functools.lru_cache(maxsize=4)
def _regions(rules: Rules) -> tuple[NDArray[np.int16], NDArray[np.bool]]:
    """Return each pixel's region, and whether it is in the dot on a start cell."""
    board, scale = kit.board(rules), THEME.scale
    # Video encoders want even sizes.
    xs, ys = (
        (np.arange(2 * math.ceil(board[extent] * scale / 2) + 2 * MARGIN) - MARGIN) / scale
        for extent in ("width", "height")
    )
    regions = np.full((len(ys), len(xs)), BACKGROUND, np.int16)
    starts = np.zeros(regions.shape, bool)
    start_cells = {start["cell"] for start in board["starts"]}
    for region, cell in enumerate(board["cells"], FIRST_CELL):
        center, corners = complex(*cell["center"]), np.array([complex(*point) for point in cell["polygon"]])
        near = np.ix_(abs(ys - center.imag) < 0.7, abs(xs - center.real) < 0.7)
        offsets = 1j * ys[near[0]] + xs[near[1]] - center
        # In a regular polygon, the way from the center to the middle of a side is at a right angle to it.
        middles = (corners + np.roll(corners, 1)) / 2 - center
        depth = (abs(middles) - (offsets[..., None] * middles.conj()).real / abs(middles)).min(axis=-1) * scale
        regions[near] = np.select([depth > 0.5, depth > -0.5], [region, GRID], regions[near])
        if cell["cell"] in start_cells:
            starts[near] |= abs(offsets) < START_RADIUS
    return regions, starts
