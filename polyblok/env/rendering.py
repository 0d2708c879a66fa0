"""What the environments' `render` does."""

from __future__ import annotations

import numpy as np
from gymnasium import logger
from numpy.typing import NDArray

from polyblok import text
from polyblok._base.errors import ArgumentError, brief
from polyblok.env import picture
from polyblok.game.base import BaseGame

MODES = ("human", "ansi", "rgb_array")
METADATA = {"render_modes": list(MODES), "render_fps": 2}


def read_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        raise ArgumentError(f"render_mode must be None or one of {', '.join(MODES)}, not {brief(mode)}")
    return mode


def render(game: BaseGame, mode: str | None) -> str | NDArray[np.uint8] | None:
    """Return text for "ansi" and pixels for "rgb_array", or print the text for "human". No hidden card shows."""
    if mode is None:
        logger.warn("render() does nothing without a render_mode: give one when you make the environment")
        return None
    if mode == "rgb_array":
        return picture.draw(game)
    page = "\n".join([text.board(game), text.scores(game), text.status(game)])
    if mode == "ansi":
        return page
    print(page, end="\n\n")
    return None
