import zlib

import numpy as np
import pytest

from polyblok.batch import move_table
from polyblok.rules import PRESETS


@pytest.mark.parametrize("name", ["classic", "junior", "trigon_3"])
def test_the_table_tells_each_moves_piece_and_cells(name):
    rules, table = PRESETS[name], move_table(name)
    shapes = [(piece.name, index) for piece in rules.pieces for index in range(len(piece.orientations))]
    assert len(table.pieces) == len(table.orientations) == len(table.cells) == rules.move_count
    for move in map(rules.move, range(0, rules.move_count, 13)):
        cells = [cell.y * rules.board.width + cell.x for cell in move.cells]
        assert table.cells[move.id].tolist() == cells + [-1] * (table.cells.shape[1] - move.size)
        assert rules.pieces[table.pieces[move.id]].name == move.piece
        assert table.orientations[move.id] == move.orientation
        assert shapes[table.shapes[move.id]] == (move.piece, move.orientation)
        assert table.anchors[move.id] == cells[0]
    assert len(np.unique([table.shapes, table.anchors], axis=1).T) == rules.move_count


@pytest.mark.parametrize("name", ["classic", "junior", "trigon"])
def test_ids_run_by_piece_then_orientation_then_row_then_column(name):
    table, width = move_table(name), PRESETS[name].board.width
    columns = np.where(table.cells < 0, width, table.cells % width).min(axis=1)
    order = np.lexsort([columns, table.cells[:, 0] // width, table.orientations, table.pieces])
    assert order.tolist() == list(range(len(order)))


# Trained models depend on the order. If this fails, mend the code and not these.
CHECKSUMS = {
    "classic": 0x47CCE5DA,
    "duo": 0x90251984,
    "junior": 0xF71619EF,
    "trigon": 0x63099BB0,
    "trigon_3": 0x8ABA9F57,
}


@pytest.mark.parametrize("name", CHECKSUMS)
def test_the_order_of_move_ids_never_changes(name):
    assert zlib.crc32(move_table(name).cells.astype("<i4")) == CHECKSUMS[name]
