"""Wherever cells are expected, one cell will do."""

import pytest

import polyblok
from polyblok import Board, Cell, Game, kit, svg, text

GAME = Game("duo")
TAKERS = {
    "text": lambda cells: text.board(GAME, marked=cells),
    "marked": lambda cells: svg.board(GAME, marked=cells),
    "dots": lambda cells: svg.board(GAME, dots=cells),
    "outline": lambda cells: kit.outline(GAME, cells),
    "holes": lambda cells: Board.rectangle(14, holes=cells),
    "starts": lambda cells: polyblok.Rules(board=GAME.rules.board, pieces=GAME.rules.pieces, starts=cells),
    "from_cells": lambda cells: Game.from_cells("duo", {"blue": cells}).placed,
}


@pytest.mark.parametrize("take", TAKERS.values(), ids=TAKERS)
def test_one_cell_counts_as_a_list_of_one(take):
    assert take("e10") == take(Cell("e10")) == take((4, 9)) == take([4, 9]) == take(["e10"]) != take(["e11"])
    assert take("e10, f10") == take([(4, 9), (5, 9)]) == take(("e10", "f10"))
    for wrong in 7, "e", (4, 9, 1), (True, False):
        with pytest.raises(polyblok.PolyblokError):
            take(wrong)


def test_a_move_marks_its_cells():
    assert text.board(GAME, marked=GAME.rules.move("e10,f10")).count("*") == 2


@pytest.mark.parametrize("draw", [text.board, svg.board])
def test_the_cells_of_an_explanation_can_be_marked_even_if_they_are_off_the_board(draw):
    off = GAME.explain("n1,o1").cells
    assert off == ("o1",)
    assert draw(GAME, marked=[*off, "n1"]) == draw(GAME, marked="n1") != draw(GAME)
