import itertools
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


def boxes(picture):
    """Left, top, right and bottom of each badge, cross and coordinate."""
    for name in "label", "numbers", "cell-label":
        for box in (box for layer in layers(picture, name) for box in layer.iter(f"{SVG}rect")):
            x, y, width, height = (float(box.get(key)) for key in ("x", "y", "width", "height"))
            yield x, y, x + width, y + height
    for circle in layers(picture, "marked")[0].iter(f"{SVG}circle"):
        x, y, radius = (float(circle.get(key)) for key in ("cx", "cy", "r"))
        yield x - radius, y - radius, x + radius, y + radius
    for text in layers(picture, "coordinates")[0]:
        x, y, size = (float(text.get(key)) for key in ("x", "y", "font-size"))
        yield x - 0.28 * size * len(text.text), y - 0.7 * size, x + 0.28 * size * len(text.text), y


@pytest.mark.parametrize("theme", svg.THEMES)
@pytest.mark.parametrize(("rules", "moves"), [("duo", 0), ("classic", 0), ("classic", 30), ("trigon", 50)])
def test_no_text_on_a_board_covers_another(rules, moves, theme):
    game = random_game(rules, moves)
    labels = dict.fromkeys(game.legal_moves()[:6], "+12.5") | {move: "-3" for _, move in game.placed[-3:]}
    for marked in next(iter(labels)), {game.rules.board.cells[0]: "here"}:
        picture = svg.board(game, labels=labels, numbers=True, marked=marked, theme=theme)
        written = [text for name in ("label", "numbers") for layer in layers(picture, name) for text in layer]
        assert len(written) == 2 * (len(labels) + moves)
        for one, other in itertools.combinations(boxes(picture), 2):
            assert one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]


def test_a_label_that_must_leave_its_move_points_to_it():
    picture = svg.board(polyblok.Game("duo"), labels=["e10"], marked="e10")
    [dot] = layers(picture, "pointer")[0].iter(f"{SVG}circle")
    assert kit.cell_at("duo", float(dot.get("cx")) / 40, float(dot.get("cy")) / 40) == "e10"


def test_of_a_crowd_of_labels_the_first_are_written():
    game = polyblok.Game()
    written = [text.text for text in layers(svg.board(game, labels=game.legal_moves()), "label")[0].iter(f"{SVG}text")]
    assert written[:5] == list("ABCDE")
    assert len(written) < len(game.legal_moves())


def test_a_puzzle_has_letters_on_cells_and_one_whole_hand():
    game = random_game("duo", 20)
    picture = svg.board(game, hand="blue", marked={"e10": "A", (0, 0): "<b>"})
    assert texts_by_cell(game, picture, "cell-label") == {"e10": "A", "a1": "<b>"}
    assert [layer[0].text for layer in layers(picture, "name")] == list(game.pieces_left("blue"))
    assert not all(entry["fits"] for entry in kit.hand(game, "blue"))
    assert not any(layer.get("opacity") for layer in layers(picture, "piece"))
    assert len(layers(svg.board(game, hand=["blue", "yellow"]), "name")) == 2 * 21 - 20
    for options in {"hand": "red"}, {"hand": True}, {"marked": {"z99": "A"}}:
        with pytest.raises(polyblok.ArgumentError):
            svg.board(game, **options)
