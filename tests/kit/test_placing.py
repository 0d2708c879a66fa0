import json
import math

import pytest

import polyblok
from polyblok import kit
from tests.support.playing import after, random_game

POSITIONS = [("duo", 0), ("duo", 9), ("junior", 14), ("trigon_3", 0), ("trigon_3", 20)]


@pytest.mark.parametrize(("rules", "plies"), POSITIONS)
def test_the_table_of_placements_holds_every_legal_move_and_agrees_with_each_verdict(rules, plies):
    game = random_game(rules, plies)
    table = kit.placements(game)
    listed = {move for by_orientation in table.values() for by_cell in by_orientation for move in by_cell.values()}
    assert listed == set(map(str, game.legal_moves()))
    for piece in "1", game.legal_moves()[-1].piece:
        orientation = len(game.rules.pieces[piece].orientations) - 1
        expected = table[piece][orientation] if piece in table else {}
        for cell in game.rules.board.cells:
            held = kit.placement(game, piece, orientation, cell)
            assert cell in held["cells"]
            assert (held["move"] if held["legal"] else None) == expected.get(cell)
            assert held["legal"] == (held["refusal"] is None)


@pytest.mark.parametrize("rules", ["duo", "trigon"])
def test_a_shape_moved_by_its_grip_lies_where_the_placement_does(rules):
    game = polyblok.Game(rules)
    for cell in [cell for cell in kit.board(game)["cells"] if cell["cell"] in ("j7", "k7", "a10")]:
        for piece in game.rules.pieces[1:]:
            for index, shape in enumerate(kit.orientations(game, piece)):
                shift = complex(*cell["center"]) - complex(*shape["grips"][cell["kind"]])
                held = kit.placement(game, piece, index, cell["cell"])
                moved = [complex(*vertex) + shift for vertex in shape["outline"][0]]
                assert moved == pytest.approx([complex(*vertex) for vertex in held["outline"][0]], abs=0.001)
                if held["move"]:
                    move = game.rules.move(held["move"])
                    assert (move.piece, move.orientation) == (piece.name, index)


def test_a_piece_that_sticks_out_has_no_move_but_keeps_its_shape():
    held = kit.placement(polyblok.Game("duo"), "X", 0, "a1")
    assert (held["move"], held["cells"], len(held["polygons"])) == (None, ["a1", "b1", "a2"], 5)
    assert held["refusal"]["reason"] == "off_board"
    assert json.loads(json.dumps(held)) == held


@pytest.mark.parametrize(
    ("move", "reason", "rule", "cells"),
    [
        ("e11,e12", "own_edge", "The piece cannot share an edge with blue.", ["e11"]),
        ("j5,k5", "overlap", "Pieces cannot overlap.", ["j5"]),
        ("a1,a2", "no_corner", "The piece must touch blue at a corner.", ["a1", "a2"]),
        ("f11", "piece_used", "That piece is on the board already.", ["f11"]),
        ("n1,o1", "off_board", "The whole piece must lie on the board.", ["o1"]),
        ("pass", "cannot_pass", "Blue cannot pass: in these rules a color must move if it can.", []),
    ],
)
def test_explain_gives_a_sentence_and_the_cells_to_mark(move, reason, rule, cells):
    game = after("duo", "e10", "j5")
    assert kit.explain(game, move) == {
        "reason": reason,
        "message": game.explain(move).message,
        "rule": rule,
        "cells": cells,
    }
    assert kit.explain(game, "f11,f12") is None


def test_corners_are_the_start_at_first_and_then_where_the_piece_fits():
    assert kit.corners(polyblok.Game("duo")) == ["e10"]
    assert kit.corners(polyblok.Game(), "X") == []
    assert len(kit.corners(polyblok.Game("trigon"), "O")) == 6
    game = after("classic", "a19,a20,b20", "t20", "t1", "a1")
    assert kit.corners(game) == ["b18", "c19"]
    assert kit.corners(game, "V3") == []
    game = after("classic", "a18,a19,b19,c19,a20", "t20", "t1", "a1")
    assert kit.corners(game, "I3", 0) == ["b17", "d18", "d20"]
    assert kit.corners(game, "I3", 1) == ["b17", "d18"]


@pytest.mark.parametrize(("rules", "plies"), POSITIONS)
def test_the_nearest_placement_is_legal_and_covers_the_cell_if_any_does(rules, plies):
    game = random_game(rules, plies)
    piece = game.legal_moves()[-1].piece
    for cell in game.rules.board.cells[::17] + game.legal_moves()[-1].cells:
        found = kit.nearest(game, piece, cell)
        assert found["move"] in game.legal_moves(piece=piece)
        assert (cell in found["cells"]) == bool(game.legal_moves(piece=piece, covering=cell))


def test_the_nearest_placement_keeps_the_orientation_and_none_is_nearer():
    game = random_game("duo", 4)
    piece, target = game.legal_moves()[-1].piece, polyblok.Cell("n14")
    for orientation, by_cell in enumerate(kit.placements(game)[piece]):
        found = kit.nearest(game, piece, target, orientation)
        distances = {cell: math.dist(polyblok.Cell(cell).xy, target.xy) for cell in by_cell}
        assert found["orientation"] == orientation
        assert distances[found["cell"]] == min(distances.values())


def test_nothing_fits_when_the_game_is_over():
    game = random_game("duo")
    piece = game.pieces_left("blue")[0]
    assert (kit.nearest(game, piece, "a1"), kit.corners(game), kit.placements(game)) == (None, [], {})
    assert kit.placement(game, piece, 0, "g7")["refusal"]["rule"] == "The game is over."


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda game: kit.placement(game, "Q", 0, "a1"), "not a piece"),
        (lambda game: kit.placement(game, 3, 0, "a1"), "not a piece"),
        (lambda game: kit.placement(game, "X", 1, "a1"), "orientation of X"),
        (lambda game: kit.placement(game, "X", 0, "z99"), "off the board"),
        (lambda game: kit.nearest(game, "X", None), "not a cell"),
        (lambda game: kit.corners(game, orientation=0), "needs its piece"),
        (lambda game: kit.status("duo"), "expected a game"),
        (lambda game: kit.hand(game, "green"), "not a color"),
        (lambda game: kit.outline(game, 7), "list of cells"),
        (lambda game: kit.board("chess"), "not a rule set"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(polyblok.PolyblokError, match=cause):
        call(polyblok.Game("duo"))
