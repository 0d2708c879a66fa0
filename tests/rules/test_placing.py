"""Placing a piece, the order of play, and the end of the game."""

import polyblok
from polyblok import Game
from tests.support.diagrams import BLUE, GREEN, RED, YELLOW, play, position, refusal, small, texts

OPENED = """
    b b . . . y
    . . . . . .
    . . . r . .
    . . . . . .
    g . . . . .
"""


def test_a_first_piece_covers_the_colors_start_cell():
    game = Game()
    assert all("a20" in move.cells for move in game.legal_moves())
    assert refusal(game, "b19") == refusal(game, "t20") == "misses_start"


def test_a_later_piece_touches_its_own_color_at_a_corner():
    game = position("classic", OPENED)
    assert texts(game.legal_moves(piece="1")) == {"c4"}
    assert refusal(game, "e2") == "no_corner"  # red's corner does not count


def test_a_later_piece_shares_no_edge_with_its_own_color():
    assert refusal(position("classic", OPENED), "b4,c4,d4") == "own_edge"


def test_other_colors_may_be_touched_in_any_way():
    assert position("classic", OPENED).is_legal("c4,d4,e4,e3")  # along two of red's edges, and at yellow's corner


def test_pieces_lie_on_the_board():
    assert refusal(position("classic", OPENED), "c4,d4,e4,f4,g4") == "off_board"


def test_pieces_never_overlap():
    assert refusal(position("classic", OPENED), "c4,d4,d3") == "overlap"


def test_pieces_may_be_turned_and_flipped():
    moves = Game("duo").legal_moves(piece="F")
    assert (len({move.orientation for move in moves}), len(moves)) == (8, 8 * 5)


def test_a_piece_is_placed_once():
    assert refusal(position("classic", OPENED), "c4,c3") == "piece_used"


def test_cells_that_form_no_piece_are_refused():
    assert refusal(position("classic", OPENED), "c4,e4") == "not_a_piece"


def test_colors_move_in_the_order_blue_yellow_red_green():
    game = play(Game(), "a20", "t20", "t1", "a1")
    assert [color for color, _ in game.history] == [BLUE, YELLOW, RED, GREEN] == [0, 1, 2, 3]
    assert game.turn == BLUE


def test_a_color_with_no_move_is_skipped():
    diagram = """
        b . . . y
        . . . r .
        . . . . .
        g . . . .
    """
    assert play(position("classic", diagram), "b3,b2").turn == RED


def test_a_color_that_can_move_must():
    assert refusal(Game(), polyblok.PASS) == "cannot_pass"


def test_the_game_ends_when_no_color_can_move_and_the_highest_score_wins():
    game = play(Game(small("classic", 3, 2, colors=2, starts="a2 c2")), "a2,a1")
    assert game.result() is None
    game.push("c2")
    assert (game.turn, game.result().winners, refusal(game, "b1")) == (None, (0,), "game_over")


def test_equal_scores_share_the_win():
    result = position("classic", "b b y\ng r y").result()
    assert (result.scores, result.winners) == ((2, 2, 1, 1), (0, 1))


def test_on_triangles_any_contact_at_a_point_is_a_corner():
    game = Game.from_position("trigon", {BLUE: ["q10,r10"]})
    # The rhombus has four vertices. Of the 14 other triangles that meet them, 4 share an edge with it.
    assert len(game.legal_moves(piece="1")) == 14 - 4


def test_on_triangles_a_tip_against_the_side_of_a_piece_is_a_corner():
    game = Game.from_position("trigon", {BLUE: ["q10,r10,s10"]})
    board = game.rules.board
    # q10 and s10 stand on the line between rows 9 and 10, and the tip of r9 meets it between them.
    assert board.points_up("q10") == board.points_up("s10") == board.points_up("r9")
    assert game.is_legal("r9")
