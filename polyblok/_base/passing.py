"""The move that places nothing."""

from enum import Enum
from typing import Final


class Pass(Enum):
    """The type of `PASS`."""

    __module__ = "polyblok"

    PASS = "pass"

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return self.name


PASS: Final = Pass.PASS
"""Gives up a turn, where `game.can_pass`. Its text is "pass". It is never in `legal_moves()`."""


def is_pass(move: object) -> bool:
    """Tell whether a value is `PASS` or its text."""
    return move is PASS or (isinstance(move, str) and move.strip().lower() == PASS.value)
