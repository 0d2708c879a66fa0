"""Rules by name and from files."""

import json
import re

import pytest
from hypothesis import given, settings

import polyblok
from polyblok import Board, Piece, RulesError, rules, svg
from polyblok.rules import PRESETS, Deck, Obstacles
from tests.support.playing import ROOT
from tests.support.random_rules import custom_rules, rules_with_cards, with_options

RING_FILE = ROOT / "tests/data/rules/ring.toml"
RING = PRESETS["duo"].replace(
    name="ring",
    board=Board.rectangle(4, holes="b2 c2 b3 c3"),
    starts="a4 d1",
    pieces=[Piece("dot", "#", copies=3), Piece("hook", "#./##")],
)
NAMES = {
    "duo:komi=[0,3]": {"komi": [0, 3]},
    "shuffle:first=red,scoring=mattel_shuffle": {"first": "red", "scoring": "mattel_shuffle"},
    "shuffle:deck.wild=4,deck.warp=0": {"deck": Deck(wild=4, warp=0)},
    "shuffle:deck=none": {"deck": None},
    "trigon:deck=true": {"deck": Deck()},
    "duo:obstacles.count=3": {"obstacles": Obstacles(3)},
    "duo:obstacles.layout=['g7,h7',a1]": {"obstacles": Obstacles(layout=["g7,h7", "a1"])},
    "duo:removed.blue=[1,X],flips=false": {"removed": {"blue": ["X", "1"]}, "flips": False},
    "classic:colors=1": {"colors": 1},
    "duo:first_piece=1": {"first_piece": "1"},
    "classic_2:colors=3": {"colors": 3},
    "classic:seats=[[blue,red],[yellow,green]]": {"seats": [["blue", "red"], ["yellow", "green"]]},
    "duo:holes=[g7,h8]": {"board": Board.rectangle(14, holes="g7 h8")},
    "duo:width=10,height=12": {"board": Board.rectangle(10, 12)},
    "duo:hexagon=4,starts=[f7,j2]": {"board": Board.hexagon(4), "starts": "f7 j2", "pieces": None},
    "duo:pieces=[1,V3]": {"pieces": [Piece("1", "#"), Piece("V3", "#./##")]},
    "duo:pieces=junior": {"pieces": rules.JUNIOR_PIECES},
    "software_challenge:first_piece=none,rounds=none": {"first_piece": None, "rounds": None},
}


@pytest.mark.parametrize("name", NAMES)
def test_a_changed_preset_is_named_as_it_is_read(name):
    changed = PRESETS[name.partition(":")[0]].replace(**NAMES[name])
    assert rules.get(name) == changed
    assert str(changed) == name


@pytest.mark.parametrize(
    "name",
    ["Travel: KOMI = [0, 3] ,", "duo:komi=(0,3)", "duo:komi=[0,3],passing=false", "duo:komi=[0,3],name='duo'"],
)
def test_other_spellings_of_a_name(name):
    assert str(rules.get(name)) == "duo:komi=[0,3]"


@settings(max_examples=40)
@given(with_options(custom_rules()) | rules_with_cards())
def test_any_rules_under_a_presets_name_are_read_back_from_it(drawn):
    for preset in "duo", "shuffle_3":
        named = drawn.replace(name=preset)
        assert rules.get(str(named)) == named


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("clasic", "'clasic' is not a rule set (did you mean 'classic'?)"),
        ("duo:komy=[0,3]", "'komy' is not a field of the rules (did you mean 'komi'?)"),
        ("duo:komi", "field=value, not 'komi'"),
        ("duo:komi=[0,3", "komi must be a list, not '[0,3'"),
        ("duo:rounds=3,rounds=4", "'rounds' is given twice"),
        ("duo:deck=true,deck.warp=0", "'deck.warp' is given twice"),
        ("duo:scoring=matel", "(did you mean 'mattel'?)"),
        (
            "duo:first=yelow",
            "first: 'yelow' is not a color of this game, which has blue, yellow (did you mean 'yellow'?)",
        ),
        ("shuffle:deck.wrap=0", "deck: 'wrap' is not a field of the deck (did you mean 'warp'?)"),
        ("duo:pieces=[1,V]", "pieces: 'V' is not a piece"),
        ("duo:first_piece=0x" + "f" * 5000, "not a huge int"),
        ("duo:width=8", "give both width and height"),
        ("duo:starts=[a1,b2,c3]", "starts: none of the 2 colors would start on c3"),
        ("duo:komi=" + "[" * 5000 + "]" * 5000, "komi must be a whole number"),
    ],
    ids=lambda text: text[:30],
)
def test_a_wrong_name_is_refused_with_the_cause(name, message):
    with pytest.raises(RulesError, match=re.escape(message)):
        rules.get(name)


def test_a_name_opens_no_file():
    with pytest.raises(RulesError, match="to read a file, use rules"):
        polyblok.new_game(str(RING_FILE))


def test_pictures_and_games_name_the_changes():
    game = polyblok.new_game("duo:komi=[0,3]")
    assert "duo:komi=[0,3], 0 placed" in str(svg.board(game))
    assert repr(game) == "<Game duo:komi=[0,3], 0 placed, blue to move>"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_toml_file_draws_its_board_and_pieces(tmp_path, encoding):
    (path := tmp_path / "ring.toml").write_text(RING_FILE.read_text(), encoding, newline="\r\n")
    assert rules.load(path) == RING


def test_a_files_contents_are_read_without_its_name():
    assert rules.loads(RING_FILE.read_bytes()) == rules.loads(f"\n{json.dumps(rules.to_data(RING))}") == RING
    with pytest.raises(RulesError, match=r"^it is not valid JSON"):
        rules.loads("{")


def test_the_first_row_of_a_drawn_board_is_its_top(tmp_path):
    (path := tmp_path / "step.toml").write_text('starts = ["a1", "c1"]\nboard = "..#/..."')
    assert rules.load(path).board == Board.rectangle(3, 2, holes="c2")


@pytest.mark.parametrize("each", [RING, *PRESETS.values()], ids=str)
def test_the_data_of_rules_is_a_json_file(tmp_path, each):
    (path := tmp_path / "rules.JSON").write_text(json.dumps(rules.to_data(each)))
    assert rules.load(path) == each


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("starts", "start", "'start' is not a field of the rules (did you mean 'starts'?)"),
        ('"duo"', '"dou"', "base: 'dou' is not a rule set (did you mean 'duo'?)"),
        ('"ring"', "ring", "it is not valid TOML: Invalid value (at line 2"),
        ('"d1"', '"b2"', "starts: the start cell b2 is a hole"),
        ('"d1"', "4", "starts: 4 is not a cell"),
        ("copies", "copy", "pieces: 'copy' is not a field of piece 'dot' (did you mean 'copies'?)"),
        ("= 3", '= "3"', "pieces: the copies of piece dot must be a whole number"),
        ("hook", 'scoring = "squares"\nhook', "pieces: scoring is a field of the rules, not a piece"),
        (".##.", ".##", "board: row 2 of the board has 3 marks, but the first has 4"),
        (".##.", ".#o.", "board: row 2 of the board has 'o'"),
        ("board =", "hexagon = 3\nboard =", "board and hexagon both give the board"),
    ],
)
def test_a_wrong_file_gets_one_line_with_the_file_and_the_field(tmp_path, old, new, message):
    (path := tmp_path / "ring.toml").write_text(RING_FILE.read_text().replace(old, new, 1))
    with pytest.raises(RulesError, match=f"^{re.escape(f'{path}: {message}')}[^\n]*$"):
        rules.load(path)


@pytest.mark.parametrize("value", [None, True, 7, 1.5, "x", [], [[]], [None], {}, {"x": []}], ids=repr)
def test_a_value_of_any_type_in_any_field_gives_rules_or_a_rules_error(tmp_path, value):
    path = tmp_path / "any.json"
    for field in [*PRESETS["duo"]._fields(), "base", "width", "hexagon", "holes"]:
        path.write_text(json.dumps({"base": "duo", field: value}))
        try:
            outcome = rules.load(path).describe()[-1]
        except RulesError as error:
            outcome = str(error)
        assert outcome.startswith((str(path), "The highest score wins", "The player wins"))
