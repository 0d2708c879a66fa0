"""What a notebook is given when it asks a value for its picture."""

import base64
import pickle

import pytest

import polyblok
from polyblok import Board, svg
from tests.support.pictures import layers


@pytest.mark.parametrize("name", polyblok.rules.PRESETS)
def test_rules_show_their_start_and_their_pieces(name):
    rules = polyblok.rules.get(name)
    picture = rules._repr_svg_()
    assert layers(picture, "title")[0][0].text == name
    assert [layer[0].text.split()[0] for layer in layers(picture, "name")] == list(rules.pieces.names)


def test_a_piece_shows_itself():
    piece = polyblok.Piece("mine", "#./##")
    assert piece._repr_svg_() == svg.piece(piece)


@pytest.mark.parametrize(
    ("preset", "board"), [("duo", Board.rectangle(14, 12, holes="a1 n12")), ("trigon", Board.hexagon(9, holes="r9"))]
)
def test_a_board_shows_its_cells_and_a_move_its_place_on_them(preset, board):
    game = polyblok.Game(polyblok.rules.get(preset).replace(board=board))
    game.push(move := game.legal_moves()[-1])

    def paths(value, name):
        return [path.get("d") for layer in layers(value._repr_svg_(), name) for path in layer]

    assert paths(board, "board") == paths(move, "board") == paths(game, "board") != []
    assert paths(move, "piece") == paths(game, "piece") != paths(board, "piece")


def test_a_png_and_a_gif_show_themselves_and_are_still_bytes():
    pytest.importorskip("PIL")
    game = polyblok.Game("duo")
    for kind, data in ("image/png", svg.png(svg.board(game, size=40))), ("image/gif", svg.gif(game, size=40)):
        assert data._repr_mimebundle_(include=None, exclude=None) == {kind: base64.b64encode(data).decode()}
        assert repr(data) == f"<{kind}, {len(data):,} bytes>"
        stored = pickle.loads(pickle.dumps(data))
        assert (type(stored), stored) == (bytes, data)
