"""The types of what a game gives and takes as a move."""

from __future__ import annotations

from typing import SupportsIndex, TypeAlias

from polyblok._base.cards import Card, Lift
from polyblok._base.color import Color
from polyblok._base.passing import Pass
from polyblok._core.move import Move

Action: TypeAlias = Move | Pass | Card | Color | Lift
"""One decision, as a game gives it. Without cards it is a `Move` or `PASS`."""

MoveLike: TypeAlias = Action | SupportsIndex | str
"""What `push` takes: an `Action`, its text, or a move's id. One that a call cannot use is an `InvalidMoveError`."""
