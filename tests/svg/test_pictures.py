import dataclasses
import pickle
from xml.etree import ElementTree

import pytest

import polyblok
from polyblok import Board, Piece, Rules, kit, svg
from tests.support.pictures import SVG, layers, words
from tests.support.playing import after, random_game


@pytest.mark.parametrize("theme", svg.THEMES)
@pytest.mark.parametrize("rules", polyblok.rules.PRESETS)
def test_every_board_shows_its_cells_pieces_and_coordinates(rules, theme):
    game = random_game(rules, 3)
    picture, board = svg.board(game, theme=theme), game.rules.board
    assert len(layers(picture, "piece")) == len(game.placed)
    assert max(path.get("d").count("M") for path in layers(picture, "board")[0]) == len(board.cells)
    assert {"a", "n", "1", str(board.height)} <= set(words(picture))
    assert len(layers(picture, "last-move")) == 1


def test_a_piece_is_drawn_on_its_cells_in_its_color():
    outline = layers(svg.board(after("classic", "a20,b20")), "blue")[0][0]
    assert (outline.get("d"), outline.get("fill")) == ("M0 0L80 0L80 40L0 40Z", svg.THEMES["default"].colors[0])


def test_start_rings_go_when_they_are_covered():
    assert len(layers(svg.board(polyblok.Game("trigon")), "start")) == 6
    assert len(layers(svg.board(after("duo", "e10")), "start")) == 1


def test_a_border_of_start_cells_is_one_band():
    board = Board.rectangle(20)
    border = [cell for cell in board.cells if {0, 19} & {cell.x, cell.y}]
    [[band]] = layers(svg.board(polyblok.Game(Rules(board=board, starts=border, colors=4, free_start=True))), "start")
    assert sorted(path.count("L") for path in band.get("d").split("M")[1:]) == [3, 3]


def test_options_add_and_remove_their_layers():
    game = after("duo", "e10", "j5")
    bare = svg.board(game, coordinates=False, last_move=False)
    assert (words(bare), layers(bare, "last-move"), layers(bare, "ghost")) == ([], [], [])
    assert len(layers(svg.board(game, dots=kit.corners(game)), "dots")[0]) == 4
    assert ElementTree.fromstring(svg.board(game, size=300)).get("width") == "300"


def test_a_ghost_that_is_refused_is_marked_where_it_is_at_fault():
    game = after("duo", "e10", "j5")
    assert [group.get("class") for group in layers(svg.board(game, ghost="f11,f12"), "ghost")] == ["ghost"]
    refused = svg.board(game, ghost="e11,e12")
    assert len(layers(refused, "refused")) == 1
    marks = [ElementTree.tostring(layers(each, "marked")[0]) for each in (refused, svg.board(game, marked=["e11"]))]
    assert marks[0] == marks[1]
    assert b"circle" in marks[0]
    assert layers(svg.board(game, ghost=kit.placement(game, "X", 0, "a1")), "refused")


def test_the_giant_theme_is_large_and_tells_colors_apart_without_hue():
    default, giant = (ElementTree.fromstring(svg.board(polyblok.Game(), theme=name)) for name in ("default", "giant"))
    assert int(giant.get("width")) >= 2 * int(default.get("width"))
    signs = [layers(svg.piece("1", color, theme="giant"), "piece")[0][1] for color in polyblok.Color]
    assert len({(sign.tag, sign.get("d")) for sign in signs}) == 4


def test_a_hand_shows_what_is_left_and_pales_what_does_not_fit():
    assert words(svg.hand(after("junior", "e10"), "blue"))[:2] == ["1", "2 \N{MULTIPLICATION SIGN}2"]
    assert sum(bool(group.get("opacity")) for group in layers(svg.hand(polyblok.Game()), "piece")) == 1
    game = polyblok.Game(Rules(board=Board.rectangle(4), starts="a1 d4", pieces=[Piece("dot", "#")]))
    game.push("a1")
    assert layers(svg.hand(game, "blue"), "piece") == []


def test_a_piece_alone_lies_as_asked():
    sizes = [ElementTree.fromstring(svg.piece("I5", orientation=index)).attrib for index in (0, 1)]
    assert sizes[0]["width"] == sizes[1]["height"] != sizes[0]["height"]
    assert svg.piece("O", rules="trigon") == svg.piece(polyblok.rules.POLYIAMONDS["O"]) != svg.piece("O")


def test_text_from_users_stays_text():
    name, title = '<b>&"x', "</text><script>alert(1)</script>]]>"
    game = polyblok.Game(Rules(title, board=Board.rectangle(4), starts="a1 d4", pieces=[Piece(name, "#")]))
    assert title in words(svg.board(game, title=title))
    assert words(svg.hand(game)) == [name]
    labeled = svg.board(game, labels={"a1": title})
    assert title in words(labeled)
    for picture in labeled, svg.hand(game, title=title), svg.piece(name, rules=game):
        tags = {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(picture).iter()}
        assert tags <= {"svg", "title", "rect", "g", "path", "circle", "text"}
    assert "a\ufffd\ufffd\ufffdé" in words(svg.board(game, title="a\x00\x1b\ud800é").encode())


def test_a_picture_shows_itself_in_a_notebook_and_is_a_string():
    picture = svg.piece("X")
    assert isinstance(picture, str)
    assert picture._repr_svg_() == picture == pickle.loads(pickle.dumps(picture))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda game: svg.board(game, theme="neon"), "not a theme"),
        (lambda game: svg.board(game, size=0), "size"),
        (lambda game: svg.board(game, title=3), "title"),
        (lambda game: svg.board(game, dots=["z99"]), "off the board"),
        (lambda game: svg.board(game, ghost="nonsense"), "not a move"),
        (lambda game: svg.board(game, ghost={}), "a ghost is"),
        (lambda game: svg.board(game, labels="e10"), "labels are a list"),
        (lambda game: svg.board(game, labels=["nonsense"]), "not a move"),
        (lambda game: svg.board(game, seat=2), "seat must be"),
        (lambda game: svg.cards(game, 2), "seat must be"),
        (lambda game: svg.png(game), "expected a picture"),
        (lambda game: svg.png("<svg/>"), "expected a picture"),
        (lambda game: svg.png(svg.board(game, size=100_000)), "give a smaller size"),
        (lambda game: svg.gif(random_game("classic"), size=8000), "give a smaller size"),
        (lambda game: svg.gif(game, seconds=0), "seconds must be"),
        (lambda game: svg.board("duo"), "expected a game"),
        (lambda game: svg.piece("X", "pink"), "not a color"),
        (lambda game: svg.hand(random_game("duo")), "game is over"),
        (lambda game: dataclasses.replace(svg.THEMES["giant"], ink='red" onload="x'), "written like"),
        (lambda game: svg.Theme(colors=("#000000",)), "four colors"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(polyblok.PolyblokError, match=cause):
        call(polyblok.Game("duo"))


@pytest.mark.parametrize("rules", ["duo", "shuffle"])
def test_a_game_shows_itself_in_a_notebook(rules):
    game = random_game(rules, 3)
    assert game._repr_svg_() == svg.board(game)
