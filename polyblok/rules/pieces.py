"""Pieces drawn as text, and the sets that a color starts with."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, overload

from polyblok._base import notebook
from polyblok._base.arguments import read_count
from polyblok._base.errors import ArgumentError, RulesError, brief, did_you_mean
from polyblok._base.lattice import Lattice
from polyblok._base.orientation import MAX_PIECE_CELLS, Orientation, is_connected, orient, orientations_of
from polyblok._core.compiled_rules import MAX_COPIES, MAX_PIECES
from polyblok.rules.values import freeze, read_instance, read_items, read_name

_OTHER_SPELLINGS = {"I1": "1", "I2": "2", "O4": "O"}
_MARK = re.compile(r"[#xX^vV]")


def _read_drawing(name: str, drawing: str) -> Orientation:
    cells = "".join(drawing.lower().split()).replace(".", "").replace("/", "")
    kinds = set(cells)
    if not (kinds <= {"#", "x"} or kinds <= {"^", "v"}):
        raise RulesError(
            f"piece {name} is drawn with {brief(''.join(sorted(kinds)))}: "
            "use # for squares, or ^ and v for triangles, and . for gaps"
        )
    if not 1 <= len(cells) <= MAX_PIECE_CELLS:
        raise RulesError(f"piece {name} has {len(cells)} cells, but a piece has 1 to {MAX_PIECE_CELLS}")
    lines = [line.strip() for line in drawing.split("/")] if "/" in drawing else drawing.expandtabs().splitlines()
    marks = {(mark.start(), -y): mark[0].lower() for y, line in enumerate(lines) for mark in _MARK.finditer(line)}
    if kinds <= {"#", "x"}:
        shape = orient(Lattice.SQUARES, marks)
    else:
        origin_up = {(mark == "^") == ((x + y) % 2 == 0) for (x, y), mark in marks.items()}
        if len(origin_up) > 1:
            raise RulesError(f"the triangles of piece {name} must alternate between ^ and v in rows and columns")
        shape = orient(Lattice.TRIANGLES, marks, origin_up.pop())
    if not is_connected(shape):
        raise RulesError(f"piece {name} is in more than one part: its cells must be joined by their edges")
    return shape


@dataclass(frozen=True, init=False)
class Piece:
    """A named shape of up to six cells: `Piece("V3", "#./##")`.

    Draw squares as `#`, triangles as `^` and `v`, and gaps as `.`. Rows go from the top down, on
    lines of their own or with `/` between them.

    Attributes:
        name: What `move.piece` calls it.
        drawing: The shape as given, tidied, with `/` between the rows.
        copies: How many of it a color has, up to 64.
        shape: The drawing as one of `orientations`.
        flips: Whether it may be flipped. `Rules` set it on their pieces.
    """

    name: str
    drawing: str
    copies: int
    shape: Orientation = field(init=False, repr=False, compare=False)
    flips: bool = field(default=True, init=False, repr=False)

    def __init__(self, name: str, drawing: str, copies: int = 1) -> None:
        name = read_name(name, "a piece's name", 20)
        if any(mark.isspace() or mark == "," for mark in name):
            raise RulesError(f"a piece's name cannot hold a space or a comma, as {brief(name)} does")
        shape = _read_drawing(name, read_instance(drawing, str, f"the drawing of piece {name}"))
        copies = read_count(copies, f"the copies of piece {name}", 1, MAX_COPIES, error=RulesError)
        freeze(self, name=name, drawing=str(shape).replace("\n", "/"), copies=copies, shape=shape)

    @property
    def size(self) -> int:
        """The number of cells."""
        return len(self.shape.cells)

    @property
    def orientations(self) -> tuple[Orientation, ...]:
        """The distinct ways that it can lie, in the order that move ids follow."""
        return orientations_of(self.shape, self.flips)

    def _sided(self, flips: bool) -> Piece:
        """Return this piece as one that may be flipped, or that may not."""
        if flips == self.flips:
            return self
        piece = Piece(self.name, self.drawing, self.copies)
        freeze(piece, flips=flips)
        return piece

    def __str__(self) -> str:
        return self.name

    def _repr_svg_(self) -> str:
        return notebook.picture(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Piece, (self.name, self.drawing, self.copies), None if self.flips else {"flips": False}


@dataclass(frozen=True, init=False, repr=False)
class PieceSet(Sequence[Piece]):
    """The distinct pieces that each color starts with, in order. Index it by position or by name, in any case."""

    _pieces: tuple[Piece, ...]

    def __init__(self, pieces: Iterable[Piece]) -> None:
        freeze(self, _pieces=tuple(read_instance(piece, Piece, "a piece") for piece in read_items(pieces, "pieces")))
        if not self._pieces:
            raise RulesError("a piece set needs at least one piece")
        if len(self) > MAX_PIECES:
            raise RulesError(f"a piece set has at most {MAX_PIECES} kinds of piece, not {len(self)}")
        seen: dict[object, Piece] = {}
        for piece in self:
            if piece.shape.lattice is not self.lattice:
                raise RulesError(f"piece {self[0]} is made of {self.lattice}, but {piece} of {piece.shape.lattice}")
            if piece.name.upper() in seen:
                raise RulesError(f"two pieces are named {piece}: for several of one piece, set its copies")
            if twin := seen.get(piece.orientations[0]):
                raise RulesError(f"pieces {twin} and {piece} have the same shape: keep one, and set its copies")
            seen[piece.name.upper()] = seen[piece.orientations[0]] = piece

    @classmethod
    def _unchecked(cls, pieces: Iterable[Piece]) -> PieceSet:
        """For the built-in sets. The checks turn every piece every way, which would slow each import."""
        made = cls.__new__(cls)
        freeze(made, _pieces=tuple(pieces))
        return made

    @property
    def lattice(self) -> Lattice:
        """Squares or triangles."""
        return self._pieces[0].shape.lattice

    @property
    def names(self) -> tuple[str, ...]:
        """The pieces' names."""
        return tuple(piece.name for piece in self)

    @cached_property
    def piece_count(self) -> int:
        """The number of pieces in a full hand, copies included."""
        return sum(piece.copies for piece in self)

    @cached_property
    def cell_count(self) -> int:
        """The number of cells in a full hand."""
        return sum(piece.copies * piece.size for piece in self)

    @cached_property
    def _positions(self) -> dict[str, int]:
        positions = {piece.name.upper(): index for index, piece in enumerate(self)}
        for spelling, name in _OTHER_SPELLINGS.items():
            if name in positions and self[positions[name]].size == int(spelling[1]):
                positions.setdefault(spelling, positions[name])
        return positions

    def _find(self, piece: object) -> int | None:
        if isinstance(piece, str):
            return self._positions.get(piece.strip().upper())
        if isinstance(piece, Piece):
            index = self._positions.get(piece.name.upper())
            return index if index is not None and self[index].shape in piece.orientations else None
        return None

    def _named(self, piece: object) -> Piece:
        """Return the piece that a field of the rules names."""
        index = self._find(piece)
        if index is None:
            raise RulesError(
                f"{brief(piece)} is not a piece{did_you_mean(piece, self.names)}: there are {', '.join(self.names)}"
            )
        return self[index]

    def index(self, value: Piece | str, start: int = 0, stop: int | None = None) -> int:
        """Return the position of a piece, given itself or its name."""
        index = self._find(value)
        if index is None or index not in range(len(self))[start:stop]:
            raise ArgumentError(f"{brief(value)} is not a piece of this set, which has {', '.join(self.names)}")
        return index

    def __contains__(self, value: object) -> bool:
        return self._find(value) is not None

    @overload
    def __getitem__(self, key: int | str) -> Piece: ...
    @overload
    def __getitem__(self, key: slice) -> tuple[Piece, ...]: ...
    def __getitem__(self, key: int | str | slice) -> Piece | tuple[Piece, ...]:
        return self._pieces[self.index(key) if isinstance(key, str) else key]

    def __iter__(self) -> Iterator[Piece]:
        return iter(self._pieces)

    def __len__(self) -> int:
        return len(self._pieces)

    def __repr__(self) -> str:
        return f"<PieceSet {' '.join(f'{p}*{p.copies}' if p.copies > 1 else p.name for p in self)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return PieceSet, (self._pieces,)
