import pickle
import random

import pytest

import polyblok
from polyblok import Color, sgf
from polyblok.sgf import node as node_module
from tests.support.playing import random_game

TREE = "(;GM[Blokus Duo](;B[e10](;W[j5])(;W[j5,j6]))(;B[e10,e11](;W[j5])(;W[j4,j5])(;W[i5,j5])))"


def moves(nodes):
    return [str(node.move) for node in nodes if node.move]


def test_a_child_is_found_by_any_form_of_its_move():
    root = sgf.loads(TREE).root
    second = root.children[1]
    assert root.variation("E11 E10") is root.variation(second.move) is root.variation(second.move.id, "blue") is second
    assert root.variation("e9,e10") is root.variation("e10", "yellow") is None


def test_play_adds_a_move_only_once_and_add_always():
    root = sgf.loads(TREE).root
    assert root.play("e10") is root.children[0]
    assert root.play("e9,e10") is root.play("e9,e10") is root.children[2]
    assert root.add("e10") is root.children[3]
    with pytest.raises(polyblok.IllegalMoveError):
        root.play("a1")


def test_promote_makes_the_main_line_and_keeps_the_order_of_the_rest():
    record = sgf.loads(TREE)
    record.root.variation("e10,e11").variation("i5,j5").promote()
    assert moves(sgf.loads(sgf.dumps(record)).walk()) == ["e10,e11", "i5,j5", "j5", "j4,j5", "e10", "j5", "j5,j6"]


def test_remove_takes_a_branch_out():
    record = sgf.loads(TREE)
    gone = record.root.children[0]
    gone.remove()
    assert moves(record.main_line()) == ["e10,e11", "j5"]
    assert gone.parent is record.root
    assert moves(pickle.loads(pickle.dumps(gone)).walk()) == ["e10", "j5", "j5,j6"]
    with pytest.raises(polyblok.ArgumentError, match="root"):
        record.root.remove()


def test_a_mark_is_one_of_sgfs_annotations():
    node = sgf.loads("(;GM[Blokus Duo];B[e10]TE[])").root.children[0]
    assert node.mark == "good"
    written = {"very good": "TE[2]", "good": "TE[1]", "interesting": "IT[]", "doubtful": "DO[]", "bad": "BM[1]"}
    for mark, text in (written | {"very bad": "BM[2]", None: ""}).items():
        node.mark = mark
        assert node.mark == sgf.loads(f"(;GM[Blokus Duo]B[e10]{text})").root.mark == mark
        assert "".join(f"{name}[{value}]" for name, [value] in node.properties.items()) == f"B[e10]{text}"
    with pytest.raises(polyblok.ArgumentError, match="'good'"):
        node.mark = "fine"


@pytest.mark.parametrize(
    ("placed", "nodes"),
    [
        ({"blue": ["e10"], "yellow": ["a1"]}, [{"AW": ["a1"], "PL": ["W"]}]),
        ({"blue": ["a1,a2"]}, [{"AE": ["e10"], "AB": ["a1,a2"], "PL": ["W"]}]),
        ({"yellow": ["e10"]}, [{"AE": ["e10"]}, {"AW": ["e10"], "PL": ["W"]}]),
    ],
)
def test_a_set_up_holds_the_difference_in_an_order_that_pentobi_reads(placed, nodes):
    record = sgf.Record("duo")
    last = record.root.add("e10").add_setup(placed)
    assert [node.properties for node in record.walk()][2:] == nodes
    assert last.game().key == polyblok.Game.from_position("duo", placed, "yellow").key


def test_a_set_up_gives_the_turn_and_refuses_an_overlap():
    root = sgf.Record("classic").root
    with pytest.raises(polyblok.IllegalMoveError, match="covered"):
        root.add_setup([("blue", "a1"), ("red", "a1")])
    assert root.children == []
    assert root.add_setup([], "red").game().turn is Color.RED


def test_a_node_made_by_hand_works_like_any_other():
    record = sgf.Record("duo")
    node = sgf.Node(record.root.add("e10"))
    assert (node.move, node.color, node.move_number, node.game().turn) == (None, None, 1, Color.YELLOW)
    node.add("j5")
    assert sgf.loads(sgf.dumps(record)).game().scores() == (1, 1)
    assert sgf.Node(None).add("a20").game().rules.name == "classic"
    with pytest.raises(polyblok.ArgumentError, match=r"record\.root"):
        sgf.Node(record)


@pytest.mark.parametrize("direction", [1, -1])
def test_stepping_along_a_line_replays_each_node_a_few_times_at_most(direction, monkeypatch):
    game = random_game("classic")
    nodes, applied = list(sgf.Record.from_game(game).main_line()), []
    apply = node_module.apply
    monkeypatch.setattr(node_module, "apply", lambda *arguments: applied.append(1) or apply(*arguments))
    for number, node in list(enumerate(nodes))[::direction]:
        assert node.game().history == game.history[:number]
        assert node.properties
    assert len(nodes) <= len(applied) <= 2 * len(nodes)


def test_a_nodes_game_is_the_same_in_any_order_of_asking_and_is_the_callers_own():
    text = "(;GM[Blokus Duo]AB[a1];B[b2,b3](;PL[B];B[c4,c5,c6];AE[a1];W[j5])(;W[j5](;AW[n1,n2]B[c1,d1,e1];)(;PL[W])))"
    nodes, rng = list(sgf.loads(text).walk()), random.Random(0)
    for number in rng.choices(range(len(nodes)), k=100):
        game = nodes[number].game()
        assert game.to_json() == list(sgf.loads(text).walk())[number].game().to_json()
        game.push(game.legal_moves()[0])


def test_a_nodes_game_follows_every_edit_on_the_way_to_it():
    _, first, last, _, other, *_ = sgf.loads(TREE).walk()
    assert last.game().scores() == (1, 1)
    cells = first.properties["B"]
    cells[0] = "e10,f10,g10"
    assert last.game().scores() == (3, 1)
    first.properties["B"][0] = "a1"
    with pytest.raises(polyblok.FormatError, match="move 1"):
        last.game()
    first.properties = {}
    assert last.game().scores() == (0, 1)
    last.parent = other
    assert last.game().scores() == (2, 1)
