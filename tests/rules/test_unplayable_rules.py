"""Rules that cannot be played are refused when they are made, with the cause."""

import pytest

from polyblok import Board, Piece, Rules, RulesError
from polyblok.rules import JUNIOR_PIECES, POLYIAMONDS, POLYOMINOES, Deck, Obstacles, PieceSet

PLAYABLE = {"board": Board.rectangle(8, holes=["d4"]), "starts": "a8 h8 h1"}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"starts": "a8 h9"}, "the start cell h9 is off the board"),
        ({"starts": "a8 d4"}, "the start cell d4 is a hole"),
        ({"starts": "a8 a8"}, "the start cell a8 is given twice"),
        ({"starts": ""}, "0 start cells do not match a game"),
        ({"colors": 4}, "4 colors need as many start cells"),
        ({"colors": 5}, "the number of colors must be a whole number from 1 to 4"),
        (
            {"board": Board.rectangle(8, holes="a7 b8"), "pieces": [Piece("2", "##")]},
            "no piece fits on the start cell a8",
        ),
        ({"pieces": []}, "at least one piece"),
        ({"pieces": POLYIAMONDS}, "the board is made of squares, but the pieces of triangles"),
        ({"pieces": [Piece("a", "#"), Piece("A", "##")]}, "two pieces are named"),
        ({"pieces": [Piece("a", "##"), Piece("b", "#/#")]}, "the same shape"),
        ({"seats": [["blue"], ["yellow"]]}, "red has no seat"),
        ({"seats": [["blue", "red"], ["yellow", "red"]]}, "red is seated more than once"),
        ({"seats": [["blue", "yellow"]], "shared": "red"}, "at least two seats"),
        ({"seats": [["blue", "red"], ["yellow"], []]}, "seat 2 has no color"),
        ({"seats": [["blue"], ["yellow"], ["red"]], "shared": "red"}, "red is shared, so it cannot have a seat"),
        ({"first": "green"}, "'green' is not a color of this game"),
        ({"teams": [[0, 1]]}, "seat 2 must be in exactly one team"),
        ({"teams": [[0, 1, 2]]}, "at least two"),
        ({"teams": [[0, 1], [2, 3]]}, "a team names seat 3"),
        ({"scoring": "golf"}, "scoring must be one of"),
        ({"ending": "never"}, "ending must be one of"),
        ({"passing": "no"}, "passing must be True or False"),
        ({"deck": Deck(), "passing": True}, "a game with cards has no passing"),
        ({"obstacles": Obstacles(), "starts": "a8 h8 h1 a1"}, "at most three colors"),
        ({"obstacles": Obstacles(22)}, "more than the 21 pieces"),
        ({"obstacles": Obstacles(layout=["a8"])}, "covers a8, a start cell"),
        ({"obstacles": Obstacles(layout=["c3", "c3,c4"])}, "covers c3, like another"),
        ({"obstacles": Obstacles(layout=["c3", "c5"])}, "needs more copies of 1 than a set has"),
        ({"obstacles": Obstacles(layout=["d4"])}, "d4 is off the board"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_parts_that_do_not_fit_together_are_refused(changes, cause):
    Rules(**PLAYABLE)
    with pytest.raises(RulesError, match=cause):
        Rules(**PLAYABLE | changes)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Piece("split", "#.#"), "in more than one part"),
        (lambda: Piece("diagonal", "#./.#"), "in more than one part"),
        (lambda: Piece("long", "#######"), "has 7 cells"),
        (lambda: Piece("empty", ".."), "has 0 cells"),
        (lambda: Piece("mixed", "#^"), "use # for squares"),
        (lambda: Piece("twisted", "^^"), "must alternate"),
        (lambda: Board.rectangle(33), "from 1 to 32"),
        (lambda: Board.hexagon(10), "from 1 to 9"),
        (lambda: Board.rectangle(5, holes=["f1"]), "the hole f1 is off the board"),
        (lambda: Deck(wild=-1), "the number of wild cards"),
        (lambda: Obstacles(3, layout=["c3"]), "a count or a layout, not both"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_part_beyond_the_limits_is_refused(make, cause):
    with pytest.raises(RulesError, match=cause):
        make()


@pytest.mark.parametrize("pieces", [POLYOMINOES, JUNIOR_PIECES, POLYIAMONDS])
def test_the_built_in_piece_sets_pass_the_checks_that_import_skips(pieces):
    assert PieceSet(list(pieces)) == pieces
