"""Reads those fields of `Rules` that may be given in several forms."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from itertools import zip_longest

from polyblok._base.arguments import is_list, read_count, read_list
from polyblok._base.cells import Cell
from polyblok._base.color import COLORS, Color
from polyblok._base.errors import RulesError, brief, did_you_mean
from polyblok._base.wording import counted
from polyblok._core.compiled_rules import MAX_KOMI
from polyblok.rules.pieces import Piece, PieceSet
from polyblok.rules.values import in_field, read_color_in, read_instance, read_items

RANDOM_PIECE = "random"
_FEW = 16  # A shorter list of colors or seats is read, so that its error can name the wrong one.


def read_pieces(pieces: Iterable[Piece], flips: bool) -> PieceSet:
    """Return a set whose pieces all may be flipped, or all may not."""
    with in_field("pieces"):
        if isinstance(pieces, PieceSet) and all(piece.flips is flips for piece in pieces):
            return pieces
        return PieceSet(read_instance(piece, Piece, "a piece")._sided(flips) for piece in read_items(pieces, "pieces"))


def read_first_piece(piece: object, pieces: PieceSet) -> str | tuple[str, ...]:
    """Return a piece's name as its set spells it, `RANDOM_PIECE`, or two or more names in the set's order."""
    if is_list(piece) and not isinstance(piece, Mapping):
        with in_field("first_piece"):
            names = tuple(dict.fromkeys(_read_names(piece, pieces, "first_piece")))
        if not names:
            raise RulesError("first_piece must list at least one piece")
        return names if len(names) > 1 else names[0]
    if piece in pieces:
        return pieces._named(piece).name
    if isinstance(piece, str) and piece.strip().lower() == RANDOM_PIECE:
        return RANDOM_PIECE
    raise RulesError(
        f"first_piece must be '{RANDOM_PIECE}' or one of {', '.join(pieces.names)}, "
        f"not {brief(piece)}{did_you_mean(piece, [RANDOM_PIECE, *pieces.names])}"
    )


def read_removed(removed: object, pieces: PieceSet, colors: int) -> tuple[tuple[str, ...], ...]:
    """Return by color the names of the pieces that it lacks, or nothing if none lacks any."""
    by_color: list[list[str]] = [[] for _ in range(colors)]
    with in_field("removed"):
        if not isinstance(removed, Mapping):  # as `Rules` hold it
            lists = read_list(removed, "removed must list pieces by color", error=RulesError)
            if any(isinstance(names, str | int | Piece) for names in lists):
                raise RulesError(f"removed must say which color lacks the pieces {brief(removed)}")
            removed = {color: names for color, names in zip_longest(COLORS, lists) if names}
        for color, names in read_items(removed.items(), "removed", _FEW):
            owner = read_color_in("removed", color, colors)
            named = [names] if isinstance(names, str | Piece) else read_items(names, f"what {owner} lacks")
            by_color[owner] = _read_names([*by_color[owner], *named], pieces, "removed")
    return tuple(map(tuple, by_color)) if any(by_color) else ()


def _read_names(listed: object, pieces: PieceSet, field: str) -> list[str]:
    return sorted((pieces._named(piece).name for piece in read_items(listed, field)), key=pieces.index)


def read_komi(komi: object, seats: int) -> tuple[int, ...]:
    """Return the points by seat, or nothing if all are 0."""
    if isinstance(komi, Mapping | Set):
        raise RulesError(f"komi must be a list in the order of the seats, not {brief(komi)}")
    points = tuple(read_count(each, "komi", -MAX_KOMI, MAX_KOMI, error=RulesError) for each in read_items(komi, "komi"))
    if len(points) not in (0, seats):
        raise RulesError(f"komi must have {counted(seats, 'number')}, one for each seat, not {len(points)}")
    return points if any(points) else ()


def read_seats(seats: object, colors: int) -> tuple[tuple[Color, ...], ...]:
    """Return each seat's colors."""
    with in_field("seats"):
        listed = [read_items(seat, "a seat", _FEW) for seat in read_items(seats, "seats", _FEW)]
    return tuple(tuple(sorted(read_color_in("seats", color, colors) for color in seat)) for seat in listed)


def read_teams(teams: object) -> tuple[tuple[int, ...], ...]:
    """Return each team's seats."""
    with in_field("teams"):
        listed = [read_items(team, "a team", _FEW) for team in read_items(teams, "teams", _FEW)]
        return tuple(
            tuple(sorted(read_count(seat, "a seat in a team", error=RulesError) for seat in team)) for team in listed
        )


def read_color_count(colors: object, starts: tuple[Cell, ...]) -> int:
    """Return the number of colors, given itself, the colors, or None for one on each start cell."""
    if colors is None:
        if not 1 <= len(starts) <= len(COLORS):
            advice = "give fewer, or set colors and free_start" if starts else "give more"
            raise RulesError(f"{len(starts)} start cells do not match a game of 1 to 4 colors: {advice}")
        return len(starts)
    if is_list(colors):
        listed = tuple(read_color_in("colors", color, len(COLORS)) for color in read_items(colors, "colors", _FEW))
        if listed != COLORS[: len(listed)]:
            raise RulesError(
                "colors are always the first one or more of blue, yellow, red and green: give their number"
            )
        colors = len(listed)
    return read_count(colors, "the number of colors", 1, len(COLORS), error=RulesError)
