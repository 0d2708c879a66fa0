"""The order of move ids never changes: trained models depend on it."""

import hashlib

import pytest

import polyblok

PINNED = {
    "classic": "c1fc1b244c27cdee",
    "duo": "1a727a6e441bd8c5",
    "junior": "a706ae48ba32d311",
    "trigon": "80825f05ac9688ab",
    "trigon_3": "7c78720d57ef0a51",
}


def every_move(name):
    rules = polyblok.rules.get(name)
    return rules, [rules.move(id) for id in range(rules.move_count)]


@pytest.mark.parametrize("name", PINNED)
def test_ids_are_as_released(name):
    _, moves = every_move(name)
    assert hashlib.sha256(" ".join(map(str, moves)).encode()).hexdigest()[:16] == PINNED[name]


@pytest.mark.parametrize("name", PINNED)
def test_ids_go_by_piece_then_orientation_then_row_then_column(name):
    rules, moves = every_move(name)
    places = []
    for move in moves:
        left, bottom = min(cell.x for cell in move.cells), min(cell.y for cell in move.cells)
        shape = rules.pieces[move.piece].orientations[move.orientation]
        assert tuple((cell.x - left, cell.y - bottom) for cell in move.cells) == shape.cells
        places.append((rules.pieces.index(move.piece), move.orientation, bottom, left))
    assert places == sorted(set(places))
