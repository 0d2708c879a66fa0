"""Refuses rules whose parts do not fit together, with the cause."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from polyblok._base.cells import Cell
from polyblok._base.color import COLORS, Color
from polyblok._base.errors import IllegalMoveError, RulesError, brief
from polyblok._base.wording import counted
from polyblok.rules.pieces import Piece
from polyblok.rules.values import in_field

if TYPE_CHECKING:
    from polyblok.rules.ruleset import Rules


def check(rules: Rules) -> None:
    """Raise a RulesError unless the rules can be played."""
    checks = {
        "pieces": _check_pieces,
        "starts": _check_starts,
        "seats": _check_seats,
        "teams": _check_teams,
        "obstacles": _check_obstacles,
        "removed": _check_removed,
        "first_piece": _check_first_piece,
        "rounds": _check_rounds,
        "deck": _check_deck,
    }
    for field, check_field in checks.items():
        with in_field(field):
            check_field(rules)


def can_all_open_with(rules: Rules, piece: Piece) -> bool:
    """Tell whether every color can open with a piece."""
    return all(_can_open(rules, color, [piece]) for color in rules.colors)


def _can_open(rules: Rules, color: Color, pieces: Iterable[Piece]) -> bool:
    """Tell whether a color has one of these pieces that fits on its start, beside obstacles that the rules lay out."""
    layout = (rules.obstacles and rules.obstacles.layout) or ()
    taken = {(cell.x, cell.y) for text in layout for cell in rules.move(text).cells}
    own = rules.pieces_of(color)
    return any(
        _can_cover(rules, piece, cell, taken)
        for piece in pieces
        if piece.name in own
        for cell in rules.starts_of(color)
    )


def _check_pieces(rules: Rules) -> None:
    if rules.pieces.lattice is not rules.board.lattice:
        raise RulesError(f"the board is made of {rules.board.lattice}, but the pieces of {rules.pieces.lattice}")


def _check_starts(rules: Rules) -> None:
    if not rules.starts:
        raise RulesError("there is no start cell: give one for each color")
    if len(rules.starts) < len(rules.colors):
        raise RulesError(f"{len(rules.colors)} colors need as many start cells, not {len(rules.starts)}")
    for cell, count in Counter(rules.starts).items():
        if cell not in rules.board:
            raise RulesError(f"the start cell {cell} is {'a hole' if cell in rules.board.holes else 'off the board'}")
        if count > 1:
            raise RulesError(f"the start cell {cell} is given twice")
        if not any(_can_cover(rules, piece, cell) for piece in rules.pieces):
            raise RulesError(f"no piece fits on the start cell {cell}")


def _can_cover(rules: Rules, piece: Piece, cell: Cell, taken: Collection[tuple[int, int]] = ()) -> bool:
    board = rules.board
    placements = (
        [(cell.x + x - anchor[0], cell.y + y - anchor[1]) for x, y in shape.cells]
        for shape in piece.orientations
        for anchor in shape.cells
        if shape.points_up(*anchor) == board.points_up(cell)
    )
    return any(all(board._holds(*each) and each not in taken for each in cells) for cells in placements)


def _check_removed(rules: Rules) -> None:
    for color, names in zip(rules.colors, rules.removed, strict=False):
        for name, count in Counter(names).items():
            if count > rules.pieces[name].copies:
                raise RulesError(
                    f"{color} cannot play without {count} of the piece {name}: a set has {rules.pieces[name].copies}"
                )
        if names and not _can_open(rules, color, rules.pieces):
            raise RulesError(f"{color} is left with no piece that fits on its start cell")


def _check_first_piece(rules: Rules) -> None:
    if listed := rules._listed_first_pieces:
        for color in rules.colors:
            if not _can_open(rules, color, (rules.pieces[name] for name in listed)):
                raise RulesError(f"{color} cannot open with any of {', '.join(listed)} on its start cell")
    elif rules.first_piece is not None and not rules._first_pieces:
        piece = "any of the largest pieces" if rules._draws_first_piece else rules.first_piece
        cause = "which it must have, and " if rules.removed else ""
        raise RulesError(f"not every color can open with {piece}, {cause}which must fit on its start cell")


def _check_rounds(rules: Rules) -> None:
    if rules.rounds is not None and len(rules.colors) == 1:
        raise RulesError("a round limit needs at least two colors")


def _check_seats(rules: Rules) -> None:
    if not all(rules.seats):
        raise RulesError(f"seat {rules.seats.index(())} has no color")
    seated = Counter(color for seat in rules.seats for color in seat)
    for color in rules.colors:
        if color is rules.shared and seated[color]:
            raise RulesError(f"{color} is shared, so it cannot have a seat as well")
        if color is not rules.shared and not seated[color]:
            raise RulesError(f"{color} has no seat: give it one, or make it the shared color")
        if seated[color] > 1:
            raise RulesError(f"{color} is seated more than once")
    if rules.shared is not None and len(rules.seats) < 2:
        raise RulesError("a shared color needs at least two seats")


def _check_teams(rules: Rules) -> None:
    if not rules.teams:
        return
    members = Counter(seat for team in rules.teams for seat in team)
    if not all(rules.teams):
        raise RulesError("a team has no seat")
    if max(members) >= len(rules.seats):
        raise RulesError(f"a team names seat {max(members)}, but the seats run from 0 to {len(rules.seats) - 1}")
    for seat in range(len(rules.seats)):
        if members[seat] != 1:
            raise RulesError(f"seat {seat} must be in exactly one team, but is in {members[seat]}")
    if len(rules.teams) < 2:
        raise RulesError("a game with teams needs at least two")


def _check_obstacles(rules: Rules) -> None:
    if rules.obstacles is None:
        return
    if len(rules.colors) == len(COLORS):
        raise RulesError("obstacles are green's pieces, so they need a game of at most three colors: use holes instead")
    if (rules.obstacles.count or 0) > rules.pieces.piece_count:
        pieces = counted(rules.pieces.piece_count, "piece")
        raise RulesError(f"{brief(rules.obstacles.count)} obstacles are more than the {pieces} of a set")
    covered: set[Cell] = set()
    used: Counter[str] = Counter()
    for text in rules.obstacles.layout or ():
        try:
            move = rules.move(text)
        except IllegalMoveError as error:
            raise RulesError(f"in the obstacles' layout: {error}") from None
        used[move.piece] += 1
        if used[move.piece] > rules.pieces[move.piece].copies:
            raise RulesError(f"the obstacle on {move} needs more copies of {move.piece} than a set has")
        for cell in move.cells:
            if cell in covered or cell in rules.starts:
                raise RulesError(
                    f"the obstacle on {move} covers {cell}, {'like another' if cell in covered else 'a start cell'}"
                )
            covered.add(cell)


def _check_deck(rules: Rules) -> None:
    if rules.deck and rules.passing:
        raise RulesError("a game with cards has no passing: drop the deck or set passing=False")
    if rules.deck and rules.deck.shared_hand and rules.shared is None:
        raise RulesError("the deck has shared_hand, but no color is shared: set shared, or drop shared_hand")
