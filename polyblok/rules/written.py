"""The fields of rules as people write them in a name or a file: those of `to_data`, and shorter forms."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from polyblok._base.cells import cell_at
from polyblok._base.errors import RulesError, brief
from polyblok._base.lattice import Lattice
from polyblok._base.wording import counted
from polyblok.rules.board import Board
from polyblok.rules.cards import Deck
from polyblok.rules.data import FIELDS, build_rules, data_of, read_parts
from polyblok.rules.piece_sets import POLYIAMONDS, POLYOMINOES
from polyblok.rules.pieces import PieceSet
from polyblok.rules.ruleset import Rules
from polyblok.rules.values import check_keys, in_field, with_field

_OF_THE_BOARD = ("width", "height", "hexagon", "holes")
_OPTIONAL = ("seats", "shared", "obstacles", "deck", "first_piece", "rounds", "komi", "removed")  # TOML has no None.


def read(fields: Mapping[str, Any], base: Rules | None, also: tuple[str, ...] = ()) -> Rules:
    """Return the rules with these fields, and any others as in `base`. `also` are fields that the caller has read."""
    check_keys(fields, (*also, *FIELDS, *_OF_THE_BOARD), "the rules")
    try:
        data = _spelled_out(fields, base)
        return build_rules(data) if base is None else base.replace(**read_parts(data))
    except RulesError as error:
        raise RulesError(with_field(error)) from None


def changes(rules: Rules, base: Rules) -> dict[str, object]:
    """Return the fields that `read` needs to make these rules of `base`. A key with a dot is an entry of a table."""
    data, usual = data_of(rules), data_of(base)
    if rules.board.lattice is not base.board.lattice:
        usual["pieces"] = "polyominoes" if rules.board.lattice is Lattice.SQUARES else "polyiamonds"
    if rules.colors != base.colors:
        usual |= {"seats": [[str(color)] for color in rules.colors], "shared": None, "teams": []}
    fields: dict[str, object] = {}
    for field in FIELDS:
        value = data.get(field)
        if value == usual.get(field):
            continue
        if field == "board":
            fields |= _board_changes(rules.board, base.board)
        elif (
            field == "pieces"
            and not isinstance(value, str)
            and {piece._sided(True) for piece in rules.pieces} <= set(base.pieces)
        ):
            fields[field] = _as_numbers(list(rules.pieces.names))
        elif field == "deck" and rules.deck:
            fields |= _entries(field, asdict(rules.deck), asdict(base.deck or Deck())) or {field: True}
        elif field == "removed" and isinstance(value, dict):
            fields |= {f"{field}.{color}": _as_numbers(names) for color, names in value.items()}
        elif isinstance(value, dict):
            fields |= _entries(field, value, {}) or {field: True}
        else:
            fields[field] = _as_numbers(value) if field == "first_piece" else value
    return fields


def _entries(field: str, table: Mapping[str, object], usual: Mapping[str, object]) -> dict[str, object]:
    return {f"{field}.{key}": value for key, value in table.items() if value != usual.get(key)}


def _board_changes(board: Board, usual: Board) -> dict[str, object]:
    fields: dict[str, object] = {}
    if (board.lattice, board.width, board.height) != (usual.lattice, usual.width, usual.height):
        squares = board.lattice is Lattice.SQUARES
        fields = {"width": board.width, "height": board.height} if squares else {"hexagon": board.height // 2}
    return fields | ({"holes": list(map(str, board.holes))} if board.holes else {})


def _spelled_out(fields: Mapping[str, Any], base: Rules | None) -> dict[str, Any]:
    """Return the fields as `read_parts` takes them."""
    data = {field: value for field, value in fields.items() if field not in _OF_THE_BOARD}
    for field in data.keys() & _OPTIONAL:
        if data[field] is False or data[field] in ("none", "null"):
            data[field] = None
    with in_field("board"):
        board = _read_board(fields, base.board if base else None)
    if board is not None:
        data["board"] = board
    if base and (board or base.board).lattice is base.board.lattice:
        usual = base.pieces
    else:
        usual = POLYIAMONDS if board and board.lattice is Lattice.TRIANGLES else POLYOMINOES
    with in_field("pieces"):
        data["pieces"] = _read_pieces(data["pieces"], usual) if "pieces" in data else usual
    if data.get("first_piece") is not None:
        data["first_piece"] = _as_names(data["first_piece"])
    if isinstance(removed := data.get("removed"), dict):
        data["removed"] = {color: _as_names(names) for color, names in removed.items()}
    if isinstance(obstacles := data.get("obstacles"), int):
        data["obstacles"] = {} if obstacles is True else {"count": obstacles}
    if (deck := data.get("deck")) is True or isinstance(deck, dict):
        data["deck"] = asdict((base and base.deck) or Deck()) | ({} if deck is True else deck)
    return data


def _as_names(value: object) -> object:
    """Two pieces are named 1 and 2, which are numbers unless they have quotes."""
    return list(map(_as_name, value)) if isinstance(value, list | tuple) else _as_name(value)


def _as_name(value: object) -> object:
    return str(value) if type(value) is int and 0 <= value < 10**20 else value


def _as_numbers(names: object) -> object:
    if isinstance(names, list):
        return list(map(_as_numbers, names))
    return int(str(names)) if names in ("1", "2") else names


def _read_board(fields: Mapping[str, Any], base: Board | None) -> Board | None:
    """Return the board that the fields give, or None if they say nothing of it."""
    outline = [field for field in ("board", "hexagon", "width", "height") if field in fields]
    if len(outline) > 1 and outline[0] != "width":
        raise RulesError(f"{outline[0]} and {outline[1]} both give the board: keep one")
    board: Board | None
    if isinstance(fields.get("board"), str):
        board = _read_drawing(fields["board"])
    elif "board" in fields:
        board = read_parts({"board": fields["board"]})["board"]
    elif "hexagon" in fields:
        board = Board.hexagon(fields["hexagon"])
    elif len(outline) == 1:
        raise RulesError("give both width and height")
    else:
        board = Board.rectangle(fields["width"], fields["height"]) if outline else None
    if "holes" in fields and (board := board or base):
        more = Board(board.lattice, board.width, board.height, fields["holes"]).holes
        return Board(board.lattice, board.width, board.height, board.holes + more)
    return board


def _read_drawing(drawing: str) -> Board:
    """Rows go from the top down, as in the drawing of a piece. Spaces between the marks count for nothing."""
    rows = [row for line in drawing.replace("/", "\n").splitlines() if (row := "".join(line.split()))]
    for number, row in enumerate(rows, 1):
        if stray := row.strip(".#"):
            raise RulesError(f"row {number} of the board has {brief(stray[0])}: draw a cell as . and a hole as #")
        if len(row) != len(rows[0]):
            raise RulesError(
                f"row {number} of the board has {counted(len(row), 'mark')}, but the first has {len(rows[0])}"
            )
    whole = Board.rectangle(len(rows[0]) if rows else 0, len(rows))
    holes = [cell_at(x, y) for y, row in enumerate(reversed(rows)) for x, mark in enumerate(row) if mark == "#"]
    return Board.rectangle(whole.width, whole.height, holes=holes)


def _read_pieces(pieces: object, usual: PieceSet) -> object:
    """A table has a drawing, or a drawing and copies, by name. A list may name pieces of the `usual` set."""
    if isinstance(pieces, dict):
        tables = {
            _as_name(name): piece if isinstance(piece, dict) else {"drawing": piece} for name, piece in pieces.items()
        }
        for name, table in tables.items():
            # In TOML a field that is written below [pieces] belongs to that table.
            if name in (*FIELDS, *_OF_THE_BOARD, "base"):
                raise RulesError(f"{name} is a field of the rules, not a piece: move it above [pieces]")
            check_keys(table, ("drawing", "copies"), f"piece {brief(name)}", needed=("drawing",))
        return [{"name": name, **table} for name, table in tables.items()]
    if isinstance(listed := _as_names(pieces), list):
        return [usual._named(piece) if isinstance(piece, str) else piece for piece in listed]
    return pieces
