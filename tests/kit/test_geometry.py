import json
import math

import pytest

import polyblok
from polyblok import Board, Rules, kit

HOLED = Rules(board=Board.rectangle(9, 7, holes="d4 e5 i1"), starts="a1 i7")
BOARDS = ["classic", "duo", "trigon", "trigon_3", HOLED]


def area(*paths):
    return sum(a[0] * b[1] - a[1] * b[0] for path in paths for a, b in zip(path, path[1:] + path[:1], strict=True)) / 2


def form(polygons):
    """The centers of the cells, from their own center, which is the same wherever a shape lies."""
    centers = [sum(complex(*vertex) for vertex in polygon) / len(polygon) for polygon in polygons]
    return [center - sum(centers) / len(centers) for center in centers]


def same_form(one, other):
    return all(min(abs(a - b) for b in other) < 0.01 for a in one)


@pytest.mark.parametrize("rules", BOARDS, ids=str)
def test_polygons_touch_as_the_rules_say_their_cells_do(rules):
    board = polyblok.rules.get(rules).board
    vertices = {cell["cell"]: set(map(tuple, cell["polygon"])) for cell in kit.board(rules)["cells"]}
    for cell in board.cells:
        shared = {other: len(vertices[cell] & vertices[other]) for other in board.cells if other != cell}
        assert tuple(other for other, count in shared.items() if count == 2) == board.edge_neighbors(cell)
        assert tuple(other for other, count in shared.items() if count == 1) == board.corner_neighbors(cell)


@pytest.mark.parametrize("rules", BOARDS, ids=str)
def test_the_outline_holds_the_cells_and_fills_the_drawing(rules):
    board = kit.board(rules)
    assert area(*board["outline"]) == pytest.approx(area(*(cell["polygon"] for cell in board["cells"])), abs=0.01)
    xs, ys = zip(*(vertex for path in board["outline"] for vertex in path), strict=True)
    assert (min(xs), min(ys), max(xs), max(ys)) == (0, 0, board["width"], board["height"])
    assert json.loads(json.dumps(board)) == board


def test_row_one_is_at_the_bottom_and_starts_name_their_colors():
    board = kit.board("duo")
    assert board["cells"][0]["polygon"] == [[0, 13], [1, 13], [1, 14], [0, 14]]
    assert board["starts"] == [{"cell": "e10", "colors": ["blue"]}, {"cell": "j5", "colors": ["yellow"]}]
    assert [start["colors"] for start in kit.board("trigon_3")["starts"]] == [["blue", "yellow", "red"]] * 6


@pytest.mark.parametrize("rules", ["duo", "trigon_3", HOLED], ids=str)
def test_a_point_just_inside_a_polygon_finds_its_cell(rules):
    for cell in kit.board(rules)["cells"]:
        x, y = cell["center"]
        for corner_x, corner_y in cell["polygon"]:
            assert kit.cell_at(rules, 0.05 * x + 0.95 * corner_x, 0.05 * y + 0.95 * corner_y) == cell["cell"]


def test_a_point_off_the_board_finds_no_cell():
    assert kit.cell_at("trigon", 0.2, 0.2) is None
    assert kit.cell_at("trigon", 0.01, 7.5) is None
    assert kit.cell_at(HOLED, 3.5, 3.5) is None
    assert kit.cell_at("duo", -0.1, 3) is None
    assert kit.cell_at("duo", 10**400, 3) is None
    for bad in math.nan, math.inf, "3", None:
        with pytest.raises(polyblok.ArgumentError, match="finite numbers"):
            kit.cell_at("duo", bad, 1)


def test_an_outline_has_only_the_bends():
    assert kit.outline("duo", "a14,b14,c14") == [[[0, 0], [3, 0], [3, 1], [0, 1]]]
    assert kit.outline("duo", []) == []


@pytest.mark.parametrize(("rules", "degrees"), [("classic", 90), ("trigon", 60)])
def test_turning_is_clockwise_on_the_screen_and_flipping_is_left_to_right(rules, degrees):
    clockwise = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    for piece in polyblok.rules.get(rules).pieces:
        shapes = kit.orientations(rules, piece)
        forms = [form(shape["polygons"]) for shape in shapes]
        for index, shape in enumerate(shapes):
            assert same_form([point * clockwise for point in forms[index]], forms[shape["turned"]])
            assert same_form([-point.conjugate() for point in forms[index]], forms[shape["flipped"]])
            assert shapes[shape["turned"]]["turned_back"] == index
            assert len(shape["outline"]) == 1
            assert area(*shape["outline"]) == pytest.approx(area(*shape["polygons"]), abs=0.01)
