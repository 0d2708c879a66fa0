import math

import pytest

import polyblok
from polyblok import kit, svg
from tests.support.pictures import SVG, layers
from tests.support.playing import after, random_game


def texts_by_cell(game, picture, name):
    """What is written on each cell. The document has 40 units to a side, and a baseline is below a text's middle."""
    return {
        kit.cell_at(
            game, float(text.get("x")) / 40, (float(text.get("y")) - 0.35 * float(text.get("font-size"))) / 40
        ): text.text
        for layer in layers(picture, name)
        for text in layer.iter(f"{SVG}text")
    }


@pytest.mark.parametrize("rules", ["duo", "trigon", "obstacles_3"])
def test_each_played_piece_bears_its_move_number(rules):
    game = random_game(rules, 12)
    written = texts_by_cell(game, svg.board(game, numbers=True), "numbers")
    assert len(written) == 12
    assert all(cell in game.history[int(number) - 1][1].cells for cell, number in written.items())


def test_a_pass_counts_as_a_move_and_a_card_does_not():
    game = after("race", "a20", "t20", "t1", "a1", "pass", "s19,s18")
    assert texts_by_cell(game, svg.board(game, numbers=True), "numbers")["s18"] == "6"
    game = polyblok.ShuffleGame.from_position("shuffle", {"blue": ["a20"]}, hands={0: ["reverse"]})
    game.push("reverse")
    game.push("b19,c19")
    assert texts_by_cell(game, svg.board(game, numbers=True), "numbers") == {"b19": "1"}


@pytest.mark.parametrize("rules", ["duo", "trigon"])
def test_overlapping_candidates_are_labeled_on_different_cells_of_their_own(rules):
    game = polyblok.Game(rules)
    moves = game.legal_moves()[-3:]
    written = texts_by_cell(game, svg.board(game, labels=moves), "label")
    assert sorted(written.values()) == ["A", "B", "C"]
    assert all(cell in moves["ABC".index(letter)].cells for cell, letter in written.items())


def test_the_outlines_of_overlapping_candidates_nest():
    picture = svg.board(polyblok.Game(), labels={"a20": 1, "a20,b20": 2})
    corners = [layer[0].get("d")[1:].split("L")[0].split() for layer in layers(picture, "candidate")]
    assert 0 < math.hypot(*map(float, corners[0])) < math.hypot(*map(float, corners[1])) < 20


def test_only_actions_with_a_place_on_the_board_are_labeled():
    game = polyblok.ShuffleGame.from_position("shuffle", {"blue": ["a20"]})
    labels = {"wild": "1", polyblok.Color.RED: "2", polyblok.PASS: "3", "lift a20": "4", "b19": "5"}
    assert texts_by_cell(game, svg.board(game, labels=labels), "label") == {"a20": "4", "b19": "5"}
