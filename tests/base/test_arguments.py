import numpy as np
import pytest

import polyblok
from polyblok import batch, sgf, svg
from polyblok._base.arguments import as_integer


@pytest.mark.parametrize("value", [True, np.True_, np.False_, np.array(True), 1.0, "1"], ids=repr)
def test_a_truth_value_is_no_integer(value):
    assert as_integer(value) is None


@pytest.mark.parametrize("rules", ["duo", "shuffle"])
def test_a_numpy_truth_value_is_no_move(rules):
    with pytest.raises(polyblok.InvalidMoveError):
        polyblok.new_game(rules).push(np.True_)


def test_an_array_of_no_dimensions_is_the_number_in_it():
    game, duo = polyblok.new_game("duo"), polyblok.rules.get("duo")
    assert svg.board(game, hand=np.array(1)) == svg.board(game, hand=1)
    assert duo.replace(colors=np.array(2)) == duo


@pytest.mark.parametrize("value", [np.array(1), np.array("F"), b"F"], ids=repr)
def test_a_bare_value_is_refused_where_a_list_belongs(value):
    duo = polyblok.rules.get("duo")
    for call in (
        sgf.dumps,
        batch.dataset,
        lambda names: sgf.Record.from_game(polyblok.Game(duo), players=names),
        lambda komi: duo.replace(komi=komi),
        lambda pieces: duo.replace(first_piece=pieces),
        lambda hand: polyblok.ShuffleGame.from_position("shuffle", [], hands={0: hand}),
    ):
        with pytest.raises(polyblok.PolyblokError):
            call(value)
