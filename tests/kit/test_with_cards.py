import random

import pytest

import polyblok
from polyblok import ShuffleGame, kit, svg

CORNERS = {"blue": ["a20"], "yellow": ["t20", "s19,s18"], "red": ["t1"], "green": ["a1"]}
SMALL_TRIGON = polyblok.Rules(board=polyblok.Board.hexagon(4), starts="h2 h7", deck=polyblok.rules.Deck())


def holding(card, *actions):
    game = ShuffleGame.from_position("shuffle", CORNERS, "blue", hands={0: [card]}, seed=0)
    for action in actions:
        game.push(action)
    return game


def test_nothing_can_be_placed_while_a_card_is_due():
    game = holding("wild")
    assert (kit.corners(game), kit.placements(game), kit.nearest(game, "2", "b19")) == ([], {}, None)
    assert kit.placement(game, "2", 0, "b19")["refusal"]["reason"] == "wrong_phase"
    assert (kit.status(game)["turn"], kit.status(game)["placing"]) == ("blue", None)
    assert kit.explain(game, "skip", seat=0)["reason"] == "card_not_held"


def test_wild_moves_the_corners_to_the_declared_color():
    game = holding("wild", "wild", "red")
    assert kit.corners(game) == ["s2"]
    assert kit.placement(game, "2", 0, "b19")["refusal"]["rule"] == "The piece must touch red at a corner."


def test_edge_to_edge_adds_the_edges_to_the_corners():
    assert kit.corners(holding("edge_to_edge", "edge_to_edge")) == ["a19", "b19", "b20"]


def test_warp_puts_the_opponents_piece_in_hand():
    game = holding("warp", "warp", "lift s18,s19")
    assert [entry["piece"] for entry in kit.hand(game) if entry["fits"]] == ["2"]
    held = kit.nearest(game, "2", "s18")
    assert (held["color"], held["move"]) == ("yellow", "r19,s19")
    game.push(held["move"])
    assert kit.status(game)["last_move"] == {"color": "yellow", "move": "r19,s19"}
    assert kit.status(game)["skipped"] == []


@pytest.mark.parametrize(("card", "turn", "skipped"), [("skip", "red", ["yellow"]), ("reverse", "green", [])])
def test_skipped_colors_follow_the_cards(card, turn, skipped):
    status = kit.status(holding(card, card, "b18,b19"))
    assert (status["turn"], status["skipped"], status["out"]) == (turn, skipped, [])


def test_being_out_gives_no_hidden_card_away():
    placed = {"blue": ["a20"], "yellow": ["t20"], "red": ["s19"], "green": ["a1"]}
    games = [ShuffleGame.from_position("shuffle", placed, "blue", hands={1: [card]}) for card in ("wild", "skip")]
    assert [game.can_move("yellow") for game in games] == [True, False]
    assert kit.status(games[0]) == kit.status(games[1])


@pytest.mark.parametrize("rules", ["shuffle_3", SMALL_TRIGON], ids=["shuffle_3", "triangles"])
def test_the_kit_can_make_every_placement_of_a_game(rules):
    game, rng = polyblok.new_game(rules, seed=2), random.Random(2)
    while not game.is_over:
        action = rng.choice(game.legal_moves())
        if isinstance(action, polyblok.Move):
            assert set(action.cells) & set(kit.corners(game, action.piece))
            held = kit.nearest(game, action.piece, action.cells[0], action.orientation)
            assert held["legal"]
            game.push(held["move"])
            assert kit.status(game)["last_move"] == {"color": held["color"], "move": held["move"]}
        else:
            game.push(action)
            assert svg.hand(game, "blue").startswith("<svg")
