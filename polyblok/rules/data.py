"""Rules as plain data for JSON, and back. docs/formats.md describes the fields."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeVar

from polyblok._base.errors import RulesError, brief
from polyblok.rules.board import Board
from polyblok.rules.cards import Card, Deck
from polyblok.rules.options import Obstacles
from polyblok.rules.piece_sets import PIECE_SETS, name_of
from polyblok.rules.pieces import Piece
from polyblok.rules.presets import CLASSIC, PRESETS, get
from polyblok.rules.ruleset import KeptStarts, Rules
from polyblok.rules.values import read_items

Value = TypeVar("Value")


def to_data(rules: Rules | str) -> dict[str, Any]:
    """Return a rule set as plain data that goes straight into JSON."""
    rules = get(rules)
    board, obstacles = rules.board, rules.obstacles
    drawn = [{"name": piece.name, "drawing": piece.drawing, "copies": piece.copies} for piece in rules.pieces]
    # Written only where set: packed rows and position texts hold a checksum of this data, so its form never changes.
    rare = {"first_piece": rules.first_piece, "rounds": rules.rounds, "komi": list(rules.komi)}
    return {
        "name": rules.name,
        "board": {
            "lattice": str(board.lattice),
            "width": board.width,
            "height": board.height,
            "holes": list(map(str, board.holes)),
        },
        "pieces": name_of(rules.pieces) or drawn,
        "starts": list(map(str, rules.starts)),
        "colors": len(rules.colors),
        "seats": [list(map(str, seat)) for seat in rules.seats],
        "shared": None if rules.shared is None else str(rules.shared),
        "teams": list(map(list, rules.teams)),
        "first": str(rules.first),
        "free_start": rules.free_start,
        "scoring": str(rules.scoring),
        "combine": str(rules.combine),
        "ending": str(rules.ending),
        "passing": rules.passing,
        "obstacles": obstacles
        and {"count": obstacles.count, "layout": None if obstacles.layout is None else list(obstacles.layout)},
        "deck": rules.deck and {key: value for key, value in asdict(rules.deck).items() if value is not False},
        **{key: value for key, value in rare.items() if value},
    }


def from_data(data: object) -> Rules:
    """Return the rules that `to_data` wrote. Fields with a default may be left out; a preset's name will do too."""
    if isinstance(data, str):
        return get(data)
    fields: dict[str, Any] = _build(dict, data, "the rules", ("board", "starts"), tuple(CLASSIC._fields()))
    fields["board"] = _build(Board, fields["board"], "the board", ("lattice", "width", "height"), ("holes",))
    pieces = fields.get("pieces")
    if isinstance(pieces, str):
        if pieces not in PIECE_SETS:
            raise RulesError(f"{brief(pieces)} is not a piece set: list the pieces, or name {', '.join(PIECE_SETS)}")
        fields["pieces"] = PIECE_SETS[pieces]
    elif pieces is not None:
        fields["pieces"] = [
            _build(Piece, piece, "a piece", ("name", "drawing"), ("copies",)) for piece in read_items(pieces, "pieces")
        ]
    if fields.get("obstacles") is not None:
        fields["obstacles"] = _build(Obstacles, fields["obstacles"], "the obstacles", (), ("count", "layout"))
    if fields.get("deck") is not None:
        fields["deck"] = _build(Deck, fields["deck"], "the deck", (), (*Card, "shared_hand"))
    if isinstance(fields["starts"], list) and fields.keys() >= to_data(CLASSIC).keys():  # as it was stored
        fields["starts"] = KeptStarts(fields["starts"])
    rules = Rules(**fields)
    return PRESETS[rules.name] if PRESETS.get(rules.name) == rules else rules


def reduce(rules: Rules) -> tuple[Any, ...]:
    """Return the pickle of a rule set: one string, so that opening the same rules again takes no work."""
    import json

    return _restore, (json.dumps(rules.name if PRESETS.get(rules.name) == rules else to_data(rules)),)


@functools.lru_cache(maxsize=8)
def _restore(text: str) -> Rules:
    import json

    return from_data(json.loads(text))


def _build(
    kind: Callable[..., Value], data: object, name: str, needed: tuple[str, ...], more: tuple[str, ...]
) -> Value:
    if not isinstance(data, dict):
        raise RulesError(f"{name} must be an object, not {brief(data)}")
    for key in needed:
        if key not in data:
            raise RulesError(f"'{key}' is missing from {name}")
    for key in data:
        if key not in needed + more:
            raise RulesError(
                f"{brief(key)} is not a field of {name}: there are {', '.join(dict.fromkeys(needed + more))}"
            )
    return kind(**data)
