"""What a front end needs, so that it has no rule and no geometry of its own.

`snapshot` and `events` describe a whole game. The other functions help with drawing and pointer input. Every function
takes any game, on squares or triangles, changes nothing, and returns dicts, lists, strings and numbers that
`json.dumps` accepts. Colors, cells and moves are their names. The dicts are `TypedDict`s, so a type checker knows their
keys. They also work as types in pydantic and FastAPI.

Points are `[x, y]` as on a screen: from the top left, y downward, and a cell's side is 1.
"""

from polyblok.kit.data import (
    BoardData,
    CellContents,
    CellData,
    HandPiece,
    LastMove,
    OrientationData,
    PlacedPiece,
    Placement,
    Refusal,
    StartData,
    Status,
)
from polyblok.kit.geometry import board, cell_at, orientations, outline
from polyblok.kit.history import Event, events
from polyblok.kit.placing import corners, nearest, placement, placements
from polyblok.kit.prompts import Choice
from polyblok.kit.refusals import explain, explain_words
from polyblok.kit.scores import ScoreTerm, Tally, tally
from polyblok.kit.snapshots import CardFace, CardHolder, Cards, SeatData, Snapshot, snapshot
from polyblok.kit.state import cells, hand, pieces, status

__all__ = [
    "BoardData",
    "CardFace",
    "CardHolder",
    "Cards",
    "CellContents",
    "CellData",
    "Choice",
    "Event",
    "HandPiece",
    "LastMove",
    "OrientationData",
    "PlacedPiece",
    "Placement",
    "Refusal",
    "ScoreTerm",
    "SeatData",
    "Snapshot",
    "StartData",
    "Status",
    "Tally",
    "board",
    "cell_at",
    "cells",
    "corners",
    "events",
    "explain",
    "explain_words",
    "hand",
    "nearest",
    "orientations",
    "outline",
    "pieces",
    "placement",
    "placements",
    "snapshot",
    "status",
    "tally",
]
