"""Each card and its rulings."""

from polyblok import Lift
from polyblok.rules import Obstacles
from tests.support.diagrams import BLUE, CORNERS, GREEN, RED, TWO_EACH, YELLOW, play, position, refusal, texts

YELLOW_WALLED_IN = """
    b . . . . y
    . . . . r .
    . . . . r .
    . . . . . .
    . . . . . .
    g . . . . r
"""


def holding(card, diagram=CORNERS, **more):
    """Blue is to move with this card alone. The others hold none, and so play as in the plain game."""
    return position("shuffle", diagram, hands=[[card], [], [], []], **more)


def test_skip_makes_the_next_color_lose_its_turn():
    game = play(holding("skip"), "skip", "b5,b4")
    assert (game.skipped, game.turn) == (YELLOW, RED)


def test_skip_hits_the_next_color_that_could_have_taken_a_turn():
    game = play(holding("skip", YELLOW_WALLED_IN), "skip", "b5,b4")
    assert (game.skipped, game.turn) == (RED, GREEN)


def test_skip_follows_the_direction_of_play():
    game = play(holding("skip", direction=-1), "skip", "b5,b4")
    assert (game.skipped, game.turn) == (GREEN, RED)


def test_skip_never_ends_the_game():
    diagram = """
        b . . . . y
        . . . . . .
        . . . . . .
        . . . . . .
        . g g r r .
        g . . . . r
    """
    game = play(holding("skip", diagram, rules={"pieces": "1 2"}), "skip", "b5,b4")
    assert (game.skipped, game.turn) == (YELLOW, YELLOW)


def test_reverse_flips_the_direction_of_play_until_the_next_one():
    game = position("shuffle", CORNERS, hands=[["reverse"], [], ["reverse"], []])
    assert play(game, "reverse", "b5,b4").turn == GREEN
    assert play(game, "b2,c2").turn == RED
    assert play(game, "reverse", "e2,e3").turn == GREEN
    assert game.direction == 1


def test_draw_2_plays_one_of_two_cards_and_puts_the_other_under_the_pile():
    game = play(holding("draw_2", piles={0: ["wild", "reverse", "warp", "skip", "recycle"]}), "draw_2")
    assert (game.phase, texts(game.legal_moves())) == ("pick", {"wild", "reverse"})
    game.push("reverse")
    assert (game.direction, game.piles[0]) == (-1, ("warp", "skip", "recycle", "wild"))


def test_draw_2_does_not_let_a_card_from_the_hand_be_played():
    game = position("shuffle", CORNERS, hands={0: ["draw_2", "skip"]}, piles={0: ["wild", "warp"]})
    assert refusal(play(game, "draw_2"), "skip") == "card_not_held"


def test_draw_2_with_one_card_left_plays_that():
    game = play(holding("draw_2", piles={0: ["wild"]}), "draw_2")
    assert game.legal_moves() == ("wild",)
    assert play(game, "wild").piles[0] == ()


def test_draw_2_with_no_card_left_has_no_effect():
    assert play(holding("draw_2", piles={0: []}), "draw_2").phase == "place"


def test_draw_2_may_lead_to_another():
    game = play(holding("draw_2", piles={0: ["draw_2", "wild", "skip"]}), "draw_2", "draw_2")
    assert texts(game.legal_moves()) == {"skip", "wild"}


def test_wild_declares_any_color():
    assert play(holding("wild"), "wild").legal_moves() == (BLUE, YELLOW, RED, GREEN)


def test_wild_needs_a_corner_and_no_edge_of_the_declared_color():
    game = play(holding("wild"), "wild", "red")
    assert texts(game.legal_moves(piece="2")) == {"d2,e2", "e2,e3"}
    assert refusal(game, "b5,b4") == "no_corner"
    assert refusal(game, "e1,e2") == "own_edge"


BLUE_BESIDE_RED = """
    b . . . . y
    . . . . . .
    . . . . . .
    . . . b . .
    . . . b . .
    g . . . . r
"""


def test_wild_ignores_your_own_edges_unless_you_declare_your_own_color():
    game = play(holding("wild", BLUE_BESIDE_RED), "wild")
    assert play(game.copy(), "red").is_legal("e2,e3,e4")
    assert refusal(play(game, "blue"), "e2,e3,e4") == "own_edge"


def test_a_wild_piece_is_yours_again_afterwards():
    game = play(holding("wild"), "wild", "red", "e2,e3")
    assert (game.color_at("e2"), game.points(BLUE), game.points(RED)) == (BLUE, -86, -88)
    assert "d4,d5,d6" in game.legal_moves(BLUE)
    assert not game.legal_moves(RED)


def test_wild_cannot_declare_a_color_that_gives_no_placement():
    game = play(holding("wild", YELLOW_WALLED_IN), "wild")
    assert refusal(game, "yellow") == "no_placement"


def test_wild_as_a_color_with_nothing_on_the_board_needs_its_start_cell():
    game = play(holding("wild", CORNERS.replace("r", ".")), "wild", "red")
    assert texts(game.legal_moves(piece="2")) == {"e1,f1", "f1,f2"}


def test_double_play_places_two_pieces_one_after_the_other_by_the_plain_rule():
    game = play(holding("double_play"), "double_play", "b5,b4")
    assert (game.turn, game.phase) == (BLUE, "place")
    assert refusal(game, "c4,d4,e4") == "own_edge"
    assert play(game, "c3,d3,e3").turn == YELLOW  # on a corner of the first


def test_double_play_places_the_second_only_if_one_fits():
    game = holding("double_play", rules={"pieces": "1 2"})
    assert play(game, "double_play", "b5,b4").turn == YELLOW


def test_edge_to_edge_lets_the_piece_share_an_edge_with_its_color():
    game = play(holding("edge_to_edge"), "edge_to_edge")
    assert texts(game.legal_moves(piece="2")) == {"b6,c6", "b5,b6", "a5,b5", "a4,a5", "b5,c5", "b4,b5"}


def test_edge_to_edge_must_touch_its_color_at_an_edge_or_a_corner():
    assert refusal(play(holding("edge_to_edge"), "edge_to_edge"), "c4,d4") == "no_corner"


def test_edge_to_edge_lasts_for_one_turn():
    game = play(holding("edge_to_edge"), "edge_to_edge", "b6,c6")
    assert refusal(game, "f4,f5") == "own_edge"


def test_warp_moves_an_opponents_piece_and_then_you_place_yours():
    game = play(holding("warp", TWO_EACH), "warp", "lift e6,f6")
    assert (game.phase, game.turn, game.placing) == ("relocate", BLUE, YELLOW)
    play(game, "f5,f6")
    assert (game.color_at("e6"), game.color_at("f5"), game.placing) == (None, YELLOW, BLUE)
    assert play(game, "c4,d4,e4").turn == YELLOW


def test_warp_cannot_move_your_own_piece():
    assert refusal(play(holding("warp", TWO_EACH), "warp"), "lift b6") == "cannot_lift"


def test_warp_puts_the_same_piece_on_other_cells_by_the_plain_rule_against_the_rest_of_its_color():
    game = play(holding("warp", TWO_EACH), "warp", "lift e6")
    assert texts(game.legal_moves()) == {"f5,f6"}
    assert refusal(game, "e6,f6") == "same_cells"
    assert refusal(game, "f4,f5,f6") == "wrong_piece"
    assert refusal(game, "f6,f7") == "own_edge"
    assert refusal(game, "d4,d5") == "no_corner"


def test_warp_cannot_move_a_colors_only_piece():
    diagram = """
        b . . . . y y
        . . . . . . .
        . . . . . r .
        . g g . . r .
        g . . . . . r
    """
    game = play(holding("warp", diagram), "warp")
    assert {lift.color for lift in game.legal_moves()} == {RED, GREEN}
    assert "only piece" in game.explain("lift g5").message


def test_warp_cannot_lift_a_piece_that_fits_nowhere_else():
    diagram = """
        b . . . . y
        . . . y y .
        . . . . r .
        . . . . r .
        . . . . . .
        g . . . . r
    """
    assert refusal(play(holding("warp", diagram), "warp"), "lift e5") == "no_placement"


def test_what_warp_leaves_behind_need_not_stay_connected():
    diagram = """
        b . . . . . y
        . . . . y y .
        . . . y . . .
        . . . y . . .
        . . . y . . .
        . . . . . . .
        g . . . . . r
    """
    game = play(holding("warp", diagram), "warp", "lift e6", "e2,f2")
    assert (game.color_at("g7"), game.color_at("f6"), game.color_at("f2")) == (YELLOW, None, YELLOW)


def test_a_warped_piece_does_not_count_as_its_colors_last_placement():
    game = holding("warp", TWO_EACH, rules={"scoring": "mattel_shuffle"})
    assert (game.points(YELLOW), game.points(RED)) == (-86 + 5, -86)  # only yellow placed its single last
    assert play(game.copy(), "warp", "lift e6", "f5,f6").points(YELLOW) == -86 + 5
    assert play(game.copy(), "warp", "lift g1", "e4").points(RED) == -86


def test_warp_with_no_piece_to_move_is_discarded_without_effect():
    game = play(holding("warp"), "warp")
    assert (game.phase, game.view(0).discards[0]) == ("place", ("warp",))


def test_warp_moves_no_teammates_piece():
    game = play(holding("warp", TWO_EACH, rules={"teams": [[0, 2], [1, 3]]}), "warp")
    assert {lift.color for lift in game.legal_moves()} == {YELLOW, GREEN}


def test_warp_moves_no_obstacle():
    rules = {"colors": 3, "obstacles": Obstacles()}
    game = play(position("shuffle", TWO_EACH, rules=rules, hands={0: ["warp"]}), "warp")
    assert {lift.color for lift in game.legal_moves()} == {YELLOW, RED}
    assert "obstacle" in game.explain("lift a1").message


def test_a_warp_that_leaves_its_player_no_placement_goes_on_to_the_draw():
    diagram = """
        b . y y
        . . . .
        . . y .
        g . . r
    """
    game = play(holding("warp", diagram, piles={0: ["skip", "wild"]}), "warp", "lift c2", "b3")
    assert (game.turn, game.hands[0], len(game.placed)) == (YELLOW, ("skip", "wild"), 5)


def test_recycle_takes_one_of_your_pieces_back_and_then_you_place_any():
    game = play(holding("recycle", TWO_EACH), "recycle")
    assert texts(game.legal_moves()) == {"lift a7", "lift b5,b6"}
    assert refusal(game, "lift g7") == "cannot_lift"
    assert "2" in play(game, "lift b5,b6").pieces_left(BLUE)
    assert play(game, "b4,b5,b6").turn == YELLOW


def test_a_recycled_piece_may_go_down_now_but_on_other_cells():
    game = play(holding("recycle", TWO_EACH), "recycle", "lift b6")
    assert texts(game.legal_moves(piece="2")) == {"b6,c6"}
    assert refusal(game, "b5,b6") == "same_cells"


def test_a_recycled_piece_may_go_down_later_even_where_it_was():
    game = holding("recycle", TWO_EACH, piles=[[], [], [], []])
    play(game, "recycle", "lift a7", "c4,d4,e4")
    while game.turn != BLUE:
        game.push(game.legal_moves()[0])
    assert game.is_legal("a7")


def test_a_color_left_with_nothing_on_the_board_starts_from_its_corner_again():
    game = play(holding("recycle"), "recycle", "lift a6")
    assert texts(game.legal_moves(piece="2")) == {"a5,a6", "a6,b6"}
    assert refusal(game, "b4,b5") == "misses_start"


def test_a_recycle_that_leaves_its_player_no_placement_goes_on_to_the_draw():
    diagram = """
        b y y .
        y . . .
        . . . .
        g . . r
    """
    game = play(holding("recycle", diagram, piles={0: ["skip"]}), "recycle", "lift a4")
    assert game.turn != BLUE
    assert (game.hands[0], len(game.pieces_left(BLUE))) == (("skip",), 21)


def test_recycling_the_one_cell_piece_gives_up_its_bonus():
    game = holding("recycle", TWO_EACH, rules={"scoring": "mattel_shuffle"})
    assert game.points(BLUE) == -86 + 5
    assert play(game, "recycle", Lift(BLUE, game.rules.move("a7"))).points(BLUE) == -87
