import random
from xml.etree import ElementTree

import pytest

import polyblok
from polyblok import Card, ShuffleGame, svg
from tests.support.pictures import SVG, layers, words
from tests.support.playing import random_game

PLACED = {"blue": ["a20"], "yellow": ["t20", "s19,r19"]}
SHARED_HAND = polyblok.rules.get("shuffle_3").replace(deck=polyblok.rules.Deck(shared_hand=True))


def rows(picture):
    return [[text.text for text in row.iter(f"{SVG}text")] for row in layers(picture, "holder")]


def test_a_seat_sees_its_own_hand_and_a_spectator_none():
    game = ShuffleGame.from_position("shuffle", PLACED, hands={0: ["wild", "skip"], 1: ["warp", "recycle"]})
    game.push("wild")
    game.push("blue")
    assert rows(svg.cards(game))[:2] == [["blue, to play", "12", "Wild"], ["yellow", "12"]]
    assert rows(svg.cards(game, 0))[:2] == [["blue, to play", "Skip", "12", "Wild"], ["yellow", "12"]]
    assert sorted(rows(svg.board(game, cards=True, seat=1))[1]) == ["12", "Recycle", "Warp", "yellow"]
    assert words(svg.cards(game))[-2:] == ["In effect: Wild", "Declared: blue"]


def test_a_shared_hand_is_face_up_only_for_the_seat_that_plays_it():
    game = random_game(SHARED_HAND, 4)
    while game.turn is not polyblok.Color.GREEN:
        game.push(game.legal_moves()[0])
    labels = [card.label for card in game.view(game.player).shared_hand]
    assert " ".join(rows(svg.cards(game, game.player))[3]) == f"green, to play {labels[0]} {labels[1]} 12"
    assert rows(svg.cards(game, (game.player + 1) % 3))[3] == ["green, to play", "12"]


def test_every_card_has_a_sign_of_its_own():
    games = [ShuffleGame.from_position("shuffle", PLACED, hands={0: [card]}) for card in Card]
    assert len({layers(svg.cards(game, 0), "holder")[0].find(f"{SVG}path").get("d") for game in games}) == len(Card)


@pytest.mark.parametrize("rules", ["shuffle_2", "shuffle_3", SHARED_HAND], ids=["two", "three", "shared hand"])
def test_the_picture_depends_on_no_hidden_card_and_keeps_its_size(rules):
    game, rng, sizes = polyblok.new_game(rules, seed=1), random.Random(1), set()
    for step in range(50):
        seat = rng.choice([None, *range(len(game.rules.seats))])
        picture = svg.cards(game, seat)
        assert picture == svg.cards(game.redeal(seat, step), seat)
        sizes.add(ElementTree.fromstring(picture).get("viewBox"))
        game.push(rng.choice(game.legal_moves()))
    assert len(sizes) == 1


def test_a_game_without_cards_shows_none():
    game = polyblok.Game("duo")
    assert svg.board(game, cards=True, seat=0) == svg.board(game)
    assert words(svg.cards(game)) == ["No cards"]


def test_a_lifted_piece_leaves_its_outline():
    game = ShuffleGame.from_position("shuffle", PLACED, hands={0: ["warp"]})
    game.push("warp")
    before = svg.board(game)
    game.push("lift s19")
    [lifted] = layers(svg.board(game), "lifted")
    assert layers(before, "lifted") == []
    assert lifted[0].get("d") == layers(before, "yellow")[1][0].get("d")
    assert lifted.get("fill") == svg.THEMES["default"].colors[1]
