"""The published boards and piece sets."""

import json

import pytest

import polyblok
from polyblok import Cell, Game
from polyblok.rules import get
from tests.support.diagrams import play, refusal
from tests.support.playing import DATA


def test_columns_are_letters_from_the_left_and_rows_count_from_the_bottom():
    assert [Cell(name).xy for name in ("a1", "b1", "a2", "z1", "aa1")] == [(0, 0), (1, 0), (0, 1), (25, 0), (26, 0)]


@pytest.mark.parametrize(
    ("name", "size", "cells", "starts", "pieces", "area", "placements"),
    [
        ("classic", (20, 20), 400, "a20 t20 t1 a1", 21, 89, 30_433),
        ("duo", (14, 14), 196, "e10 j5", 21, 89, 13_729),
        ("junior", (14, 14), 196, "e10 j5", 24, 88, 7_217),
        ("trigon", (35, 18), 486, "r15 r4 j12 j7 z12 z7", 22, 110, 32_131),
        ("trigon_3", (31, 16), 384, "p14 p3 h11 h6 x11 x6", 22, 110, 24_859),
    ],
)
def test_each_board_has_its_size_start_cells_pieces_and_placements(name, size, cells, starts, pieces, area, placements):
    rules = get(name)
    assert ((rules.board.width, rules.board.height), len(rules.board.cells)) == (size, cells)
    assert rules.starts == tuple(starts.split())
    assert (rules.pieces.piece_count, rules.pieces.cell_count, rules.move_count) == (pieces, area, placements)


def test_the_polyominoes_have_their_names_and_91_orientations():
    pieces = get("classic").pieces
    assert " ".join(pieces.names) == "1 2 I3 V3 I4 L4 O T4 Z4 F I5 L5 N P T5 U V5 W X Y Z5"
    assert sum(len(piece.orientations) for piece in pieces) == 91


def test_input_also_takes_i1_i2_and_o4():
    game = Game()
    assert [game.legal_moves(piece=name)[0].piece for name in ("I1", "I2", "O4")] == ["1", "2", "O"]


def test_junior_has_two_each_of_twelve_pieces():
    pieces = get("junior").pieces
    assert (" ".join(pieces.names), {piece.copies for piece in pieces}) == ("1 2 I3 V3 I4 L4 O T4 Z4 I5 L5 P", {2})


def test_junior_lists_a_move_once_and_places_a_piece_twice():
    game = Game("junior")
    assert len(game.legal_moves(piece="1")) == 1
    assert refusal(play(game, "e10", "j5", "f11", "k6"), "g12") == "piece_used"


def test_the_polyiamonds_have_pentobis_names():
    rules = get("trigon")
    assert " ".join(rules.pieces.names) == "1 2 I3 I4 C4 A4 I5 L5 C5 P5 I6 L6 V S P6 F W A6 G Y X O"
    placements = json.loads((DATA / "reference" / "trigon-pieces.json").read_text())
    assert {name: rules.move(cells).piece for name, cells in placements.items()} == {n: n for n in rules.pieces.names}


@pytest.mark.parametrize("name", ["trigon", "trigon_3"])
def test_trigon_rows_are_centered_and_begin_pointing_down_below_the_middle_and_up_above(name):
    board = get(name).board
    for y in range(board.height):
        row = [cell for cell in board.cells if cell.y == y]
        assert row[0].x == board.width - 1 - row[-1].x
        assert board.points_up(row[0]) == (y >= board.height // 2)


def test_in_trigon_a_color_starts_on_any_free_start_cell():
    game = play(Game("trigon"), "j7")
    assert sorted(map(str, game.legal_moves(piece="1"))) == ["j12", "r15", "r4", "z12", "z7"]


def test_start_cells_are_fixed_by_color_unless_the_choice_is_free():
    assert refusal(Game("duo"), "j5") == "misses_start"
    game = play(Game(polyblok.rules.get("duo").replace(free_start=True)), "j5")
    assert list(map(str, game.legal_moves(piece="1"))) == ["e10"]
