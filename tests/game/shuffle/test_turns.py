"""The deal, the course of a turn, who can place, and the games for three and for two."""

from collections import Counter

import pytest

import polyblok
from polyblok import Card, ShuffleGame
from polyblok.rules import Deck
from tests.support.diagrams import (
    BLUE,
    BLUE_STUCK,
    CORNERS,
    GREEN,
    RED,
    TWO_EACH,
    YELLOW,
    play,
    position,
    refusal,
    texts,
)

FIRST_ROUND = "a20", "t20", "t1", "a1"


def test_each_color_has_a_pile_of_one_skip_one_reverse_and_two_of_each_other_card():
    expected = {card: 1 if card in ("skip", "reverse") else 2 for card in Card}
    assert [Counter(pile) for pile in ShuffleGame().piles] == [expected] * 4


def test_the_decks_make_up_is_an_option():
    rules = polyblok.rules.get("shuffle").replace(deck=Deck(skip=3, warp=0))
    pile = Counter(ShuffleGame(rules).piles[0])
    assert (pile["skip"], pile["warp"], pile.total()) == (3, 0, 14)


def test_in_the_first_round_a_color_places_on_its_corner_with_no_card_and_draws_two():
    game = ShuffleGame(seed=1)
    pile = game.piles[0]
    assert (game.phase, game.hands) == ("place", ((),) * 4)
    assert refusal(game, "skip") == "wrong_phase"
    assert refusal(game, "b19") == "misses_start"
    game.push("a20")
    assert (sorted(game.hands[0]), game.piles[0], game.hands[1]) == (sorted(pile[:2]), pile[2:], ())


def test_a_later_turn_is_a_card_a_piece_and_a_draw():
    game = position("shuffle", CORNERS, hands={0: ["reverse", "warp"]}, piles={0: ["wild", "skip"]})
    assert (game.phase, game.legal_moves()) == ("card", ("reverse", "warp"))
    assert (play(game, "reverse").phase, game.hands[0]) == ("place", ("warp",))
    assert (play(game, "b5,b4").hands[0], game.piles[0]) == (("wild", "warp"), ("skip",))


def test_a_player_who_holds_a_card_must_play_one():
    game = position("shuffle", CORNERS, hands={0: ["warp"]})
    assert refusal(game, "b5,b4") == "wrong_phase"
    assert refusal(game, "skip") == "card_not_held"
    assert refusal(game, polyblok.PASS) == "cannot_pass"


def test_discards_are_face_up_and_never_reshuffled():
    game = play(position("shuffle", CORNERS, hands={0: ["skip"]}, piles={0: []}), "skip", "b5,b4")
    assert game.view(3).discards[0][-1] == "skip"
    assert (game.hands[0], game.piles[0]) == ((), ())


def test_without_cards_play_goes_on_as_in_the_plain_game():
    game, plain = position("shuffle", CORNERS, piles=[[]] * 4), position("classic", CORNERS)
    while not plain.is_over:
        assert (game.turn, game.legal_moves()) == (plain.turn, plain.legal_moves())
        game.push(plain.legal_moves()[0])
        plain.push(plain.legal_moves()[0])
    assert game.is_over


def test_a_color_that_cannot_place_does_nothing_at_all():
    game = position("shuffle", BLUE_STUCK, hands={0: ["recycle", "warp"]}, piles={0: ["wild"]})
    assert (game.turn, game.can_move(BLUE)) == (YELLOW, False)
    assert (game.hands[0], game.piles[0]) == (("warp", "recycle"), ("wild",))


def test_the_game_ends_when_no_color_can_place_whatever_cards_are_left():
    game = position("shuffle", "b . y\n. g g\ng . r", hands=[["warp", "recycle"]] * 4)
    assert game.is_over
    assert refusal(game, "warp") == "game_over"


@pytest.mark.parametrize("card", ["wild", "edge_to_edge"])
def test_a_color_that_only_a_card_gives_a_move_must_play_that_card_and_place(card):
    game = position("shuffle", BLUE_STUCK, hands={0: [card, "draw_2"]})
    assert (game.turn, game.legal_moves()) == (BLUE, (card,))
    assert refusal(game, "draw_2") == "no_placement"
    while game.turn == BLUE:
        game.push(game.legal_moves()[0])
    assert len(game.pieces_left(BLUE)) == 19


def test_a_card_that_would_give_no_move_does_not_give_a_turn():
    game = position("shuffle", "b g g . y\nr r . . .\n. . . . .\ng . . . r", hands={0: ["edge_to_edge"]})
    assert game.turn == YELLOW


def test_being_stuck_is_not_final():
    game = position("shuffle", BLUE_STUCK, GREEN, hands={0: ["skip"], 3: ["recycle"]})
    assert not game.can_move(BLUE)
    assert play(game, "recycle", "lift b5", "b2,c2").turn == BLUE


def test_a_color_with_every_piece_placed_takes_no_more_turns_and_its_bonus_stands():
    diagram = TWO_EACH.replace("y y", ". .")
    rules = {"pieces": "1 2", "scoring": "mattel"}
    game = position("shuffle", diagram, rules=rules, hands={0: ["recycle", "wild"], 1: ["warp"]})
    assert (game.turn, game.points(BLUE)) == (YELLOW, 20)
    play(game, "warp", "lift b6", "b6,c6", "e6,f6")
    assert (game.is_over, game.points(BLUE)) == (True, 20)


def test_an_early_ending_holds_with_cards():
    game = position("shuffle", CORNERS, rules={"pieces": "1 2", "ending": "first_color_out"}, hands={0: ["skip"]})
    assert play(game, "skip", "b5,b4").result().winners == (0,)


def test_for_three_green_is_unscored_and_has_a_pile_but_no_hand():
    game = play(ShuffleGame("shuffle_3"), *FIRST_ROUND)
    view = game.view(0)
    assert (game.scores(), view.hand_sizes, view.pile_sizes) == ((-88,) * 3, (2, 2, 2), (12, 12, 12, 14))


def test_for_three_whoever_plays_green_turns_up_its_top_card_and_must_play_that():
    game = position("shuffle_3", CORNERS, GREEN, hands={1: ["skip", "warp"]}, piles={3: ["reverse", "wild"]})
    assert (game.player, game.legal_moves(), game.view(2).drawn) == (1, ("reverse",), ("reverse",))
    assert refusal(game, "skip") == "card_not_held"
    play(game, "reverse", "b2,c2")
    assert (game.hands[1], game.piles[3]) == (("skip", "warp"), ("wild",))


def test_for_three_green_goes_to_each_player_in_turn_however_many_pieces_a_turn_places():
    rules = polyblok.rules.get("shuffle_3").replace(deck=Deck(**{**dict.fromkeys(Card, 0), "double_play": 9}))
    game, players = ShuffleGame(rules), []
    while len(players) < 5:
        if game.turn == GREEN and game.card is None:
            players.append(game.player)
        game.push(game.legal_moves()[0])
    assert players == [0, 1, 2, 0, 1]


def test_for_three_a_card_in_greens_pile_does_not_give_it_a_turn():
    game = position(
        "shuffle_3", CORNERS.replace(". . . . . .\n    g", ". b b . . .\n    g"), GREEN, piles={3: ["wild"]}
    )
    assert (game.turn, game.piles[3]) == (BLUE, ("wild",))


def test_for_three_greens_pieces_count_as_an_opponents():
    game = position("shuffle_3", TWO_EACH, hands={0: ["warp", "recycle"]})
    assert {lift.color for lift in game.preview("warp")} == {YELLOW, RED, GREEN}
    assert {lift.color for lift in game.preview("recycle")} == {BLUE}


def test_for_three_a_card_on_greens_turn_acts_for_green():
    game = position("shuffle_3", TWO_EACH, GREEN)
    assert {lift.color for lift in game.preview("warp")} == {BLUE, YELLOW, RED}
    assert {lift.color for lift in game.preview("recycle")} == {GREEN}


def test_for_two_each_has_one_pile_of_28_and_one_hand_of_two():
    game = ShuffleGame("shuffle_2")
    assert [Counter(pile) for pile in game.piles] == [Counter(Deck().cards * 2)] * 2
    view = play(game, *FIRST_ROUND).view(0)
    assert (view.hand_sizes, view.pile_sizes) == ((2, 2), (26, 26))


def test_for_two_the_second_colors_first_piece_needs_no_card_either():
    game = play(ShuffleGame("shuffle_2"), "a20", "t20")
    assert (game.turn, game.player, game.phase) == (RED, 0, "place")


@pytest.mark.parametrize("color", [BLUE, RED])
def test_for_two_any_card_is_played_for_either_color(color):
    game = position("shuffle_2", CORNERS, color, hands={0: ["skip", "wild"]})
    assert (game.player, texts(game.legal_moves())) == (0, {"skip", "wild"})


def test_for_two_recycle_takes_either_own_color_and_warp_moves_neither():
    game = position("shuffle_2", TWO_EACH, hands={0: ["warp", "recycle"]})
    assert {lift.color for lift in game.preview("recycle")} == {BLUE, RED}
    assert {lift.color for lift in game.preview("warp")} == {YELLOW, GREEN}


def test_for_two_the_color_on_turn_places_after_recycling_the_other():
    game = play(position("shuffle_2", TWO_EACH, hands={0: ["recycle"]}), "recycle", "lift f2")
    assert (game.placing, "2" in game.pieces_left(RED)) == (BLUE, True)


def test_for_two_recycle_leaves_alone_a_color_with_every_piece_placed():
    diagram = """
        b . . . y
        . . . . .
        . . . r .
        . . . r .
        g . . . r
    """
    game = play(position("shuffle_2", diagram, rules={"pieces": "1 2"}, hands={0: ["recycle"]}), "recycle")
    assert refusal(game, "lift e1") == "cannot_lift"


def test_for_two_a_player_with_5_and_10_squares_left_scores_the_10():
    diagram = """
        b b b b b . y
        . . . . . . .
        . . . . . . .
        g . . . . . .
    """
    game = position("shuffle_2", diagram, rules={"pieces": "1 I4 I5"})
    assert (game.points(BLUE), game.points(RED), game.scores()[0]) == (-5, -10, -10)
