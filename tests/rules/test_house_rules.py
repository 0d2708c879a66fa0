"""A choice of first pieces, removed pieces, one-sided pieces, and one seat."""

import json
import pickle
import re

import pytest

import polyblok
from polyblok import PASS, Board, Game, IllegalMoveError, Piece, Rules, RulesError, bots, kit, rules, svg, text
from polyblok.batch import Batch, symmetries
from polyblok.cli import main
from tests.support.batches import check_slots
from tests.support.playing import ROOT, after, json_engine, random_game

SMALL = "duo:width=10,height=10,pieces=[1,2,V3,L4,Z4,F]"
OPTIONS = ["first_piece=[2,L4]", "removed.blue=[1,F]", "flips=false", "colors=1", "seats=[[blue,yellow]]"]
TOGETHER = ",".join([*OPTIONS[:3], OPTIONS[4]])
every_option = pytest.mark.parametrize(
    "name", [f"{SMALL},{each}" for each in [*OPTIONS, TOGETHER]], ids=[*OPTIONS, "all"]
)


def test_the_four_smallest_pieces_give_eight_first_moves():
    game = Game(rules.get("classic").replace(first_piece=["V3", "1", "2", "I3"]))
    assert (len(game.legal_moves()), game.first_piece, str(game.rules)) == (8, None, "classic:first_piece=[1,2,I3,V3]")


def test_a_color_is_not_told_to_open_with_a_piece_that_it_plays_without():
    game = Game("race:first_piece=[1,2,V3],removed.blue=[1]")
    assert kit.snapshot(game, 0, parts=[])["prompt"] == "Place 2 or V3 on a starting point."
    assert game.explain(PASS).message == "blue cannot pass: it must open with 2 or V3"
    assert kit.explain(game, "a20,b20,c20")["rule"] == "The first piece must be 2 or V3."
    assert kit.explain_words(game, "I3")["message"] == "blue must open with 2 or V3"
    assert kit.explain_words(game, "1")["message"] == "blue plays without 1"


def test_each_color_chooses_its_own_first_piece_and_does_not_pass_before_it():
    game = after("race:first_piece=[1,2]", "a20")
    assert game.explain("t20,s20,r20").message.endswith("every color's first piece must be 1 or 2")
    assert game.explain(PASS).message == "yellow cannot pass: it must open with 1 or 2"
    assert kit.snapshot(game, 1)["prompt"] == "Place 1 or 2 on a starting point."
    game.push("t20,s20")
    assert len(game.legal_moves("red", piece="F")) == 0 < len(game.legal_moves("blue", piece="F"))


def test_a_list_of_one_first_piece_is_that_piece():
    assert rules.get("duo:first_piece=[X,x]") == rules.get("duo:first_piece=X")


def test_removed_pieces_count_neither_as_placed_nor_as_left():
    game = Game("duo:removed.blue=[X,F],scoring=remaining")
    assert (game.scores(), len(game.pieces_left("blue"))) == ((-79, -89), 19)
    assert game.explain("e9,d10,e10,f10,e11").message.endswith("it plays without X")
    assert rules.get("junior").replace(removed={"yellow": ["O", "O", "P"]}).pieces_of("yellow")[-5:] == (
        ("I5", "I5", "L5", "L5", "P")
    )


def test_a_color_that_has_placed_all_the_others_has_placed_every_piece():
    result = after("duo:pieces=[1,2],removed.blue=2,ending=first_color_out", "e10").result()
    assert (result.scores, result.reason) == ((21, 0), "first_color_out")


def test_a_first_piece_is_drawn_among_those_that_every_color_has():
    assert {Game("duo:pieces=[F,X],removed.blue=X,first_piece=random", seed=seed).first_piece for seed in range(9)} == {
        "F"
    }


def test_one_sided_polyominoes_have_63_orientations_and_lie_as_drawn():
    game = Game("duo:flips=false")
    assert sum(len(piece.orientations) for piece in game.rules.pieces) == 63
    assert game.is_legal("e10,f10,f9,g9")
    with pytest.raises(IllegalMoveError, match="no piece of this game has that shape"):
        game.push("e10,f10,f11,g11")
    assert game.rules.replace(flips=True) == rules.get("duo")
    assert [each["flipped"] for each in kit.orientations(game, "Z4")] == [0, 1]


def test_a_piece_and_its_mirror_image_are_two_pieces_only_without_flips():
    twins = [Piece("S", ".##/##."), Piece("Z", "##./.##")]
    one_sided = Rules(board=Board.rectangle(4), starts="a1 d4", pieces=twins, flips=False)
    assert pickle.loads(pickle.dumps(one_sided.pieces)) == one_sided.pieces
    assert rules.from_data(rules.to_data(one_sided)).move("a1,b1,b2,c2").piece == "S"
    with pytest.raises(RulesError, match="same shape"):
        one_sided.replace(flips=True)


@pytest.mark.parametrize(
    ("name", "count"), [("duo", 4), ("duo:flips=false", 2), ("duo:removed.blue=X", 2), ("classic:colors=1", 2)]
)
def test_a_symmetry_keeps_each_colors_pieces(name, count):
    assert len(symmetries(name)) == count


def test_blue_alone_has_58_first_moves():
    assert len(Game(Rules(board=Board.rectangle(20), starts="a20")).legal_moves()) == 58


@pytest.mark.parametrize(
    ("moves", "winners", "status"),
    [
        (["a1", "b2,c2"], (0,), "blue wins"),
        (["a1,a2", polyblok.Resignation(0)], (), "blue resigned"),
        (["a1,b1", PASS], (), "blue did not place every piece"),
    ],
)
def test_one_seat_has_no_rival_and_wins_only_with_every_piece_placed(moves, winners, status):
    game = after("duo:colors=1,starts=[a1],pieces=[1,2],passing=true", *moves)
    assert (game.rivals(0), game.lead(0), game.result().winners) == ((), game.scores()[0], winners)
    assert (game.result().rewards, text.status(game)) == ((1.0 if winners else -1.0,), status)


def test_champion_knows_whether_it_can_place_every_piece_alone():
    game = after("duo:colors=1,width=5,height=2,starts=[a1],pieces=[1,2,V3]")
    chances = {str(each.move): each.win_chance for each in bots.analyze(game, 20, level=3)}
    assert (chances["a1,a2"], chances["a1"]) == (0, 1)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("duo:first_piece=[]", "at least one piece"),
        ("duo:first_piece=[1,V]", "first_piece: 'V' is not a piece"),
        ("classic:first_piece=[1,X],removed.red=1", "red cannot open with any of 1, X on its start cell"),
        ("duo:first_piece=X,removed.blue=X", "not every color can open with X, which it must have"),
        ("duo:removed=[X,F]", "removed must say which color"),
        ("duo:removed.red=X", "removed: 'red' is not a color of this game"),
        ("duo:removed.blue=[X,X]", "blue cannot play without 2 of the piece X: a set has 1"),
        ("duo:pieces=[1],removed.blue=1", "blue is left with no piece"),
        ("duo:flips=no", "flips must be True or False"),
        ("duo:flips=false,obstacles.layout=['a1,b1,b2,c2']", "no piece of this game has that shape"),
        ("duo:seats=[[blue]],shared=yellow", "a shared color needs at least two seats"),
        ("duo:colors=1,rounds=5", "a round limit needs at least two colors"),
    ],
)
def test_options_that_do_not_fit_together_are_refused(name, message):
    with pytest.raises(RulesError, match=re.escape(message)):
        rules.get(name)


@every_option
@pytest.mark.parametrize("cards", ["", ",deck=true"])
def test_champion_plays_it_and_every_position_is_shown_and_saved(name, cards):
    game, bot = polyblok.new_game(name + cards, seed=1), bots.create("champion:level=2", seed=1)
    while True:
        assert kit.snapshot(game, 0)["rules"] == str(game.rules)
        assert str(svg.board(game)).startswith("<svg")
        assert polyblok.from_json(game.to_json()).key == pickle.loads(pickle.dumps(game)).key == game.key
        assert game.lifted or polyblok.from_text(game.to_text()).scores() == game.scores()
        if game.is_over:
            break
        game.push(bots.decide(bot, game))
    assert kit.events(game)[-1]["text"].endswith(text.status(game))


@every_option
def test_a_batch_gives_the_rewards_of_its_games(name):
    batch = Batch(name, 8, seed=1, restart=False)
    while not (step := batch.step(batch.random_actions())).ended.all():
        pass
    assert step.rewards.tolist() == [list(batch.game(slot).result().rewards) for slot in range(8)]


@every_option
def test_rows_hold_a_game_before_its_first_piece_and_after_a_resignation(name):
    games = [Game(name), after(name, polyblok.Resignation(0))]
    packed, unpacked = (Batch(name, 2, restart=False) for _ in range(2))
    for slot, game in enumerate(games):
        packed.set_game(slot, game)
    unpacked.unpack(packed.pack())
    check_slots(unpacked, games)
    assert [unpacked.game(slot).result() for slot in range(2)] == [game.result() for game in games]


@every_option
def test_an_engine_is_checked_under_it(name):
    assert polyblok.check(f"json:{json_engine()}", f"{name},passing=true", games=1) > 10


def test_the_terminal_game_seats_one_player_and_a_match_refuses_to(capsys, monkeypatch):
    lines = iter(["e10", "resign", "resign", "quit", "quit"])
    monkeypatch.setattr("builtins.input", lambda *_: next(lines))
    assert main(["play", "--rules", "duo:colors=1"]) == 0
    assert re.search(r"(?s)You are blue; you play alone\..*is over: blue resigned", capsys.readouterr().out)
    assert main(["match", "pip", "random", "--rules", "duo:colors=1"]) == 2
    assert "is a one-player game" in capsys.readouterr().err


@every_option
def test_only_the_new_options_make_a_stored_game_one_of_version_2(name):
    for each, version in (SMALL, 1), (name, 2):
        game = Game(each)
        assert (json.loads(game.to_json())["version"], game.to_text()[:4]) == (version, f"pb{version}.")


def test_the_samples_of_version_2_open():
    game = random_game(f"{SMALL},{TOGETHER}", 4)
    for sample in "games/house-rules-v2.json", "positions-2.txt":
        opened = polyblok.load(ROOT / "tests/data" / sample)
        assert (opened.rules, opened.key) == (game.rules, game.key)


def test_a_match_file_of_version_4_is_resumed(tmp_path):
    (out := tmp_path / "match.jsonl").write_bytes(sample := (ROOT / "tests/data/match-4.jsonl").read_bytes())
    report = polyblok.arena.Match(["pip", "random"], f"{SMALL},{','.join(OPTIONS[:3])}", games=2).run(out=out)
    assert (len(report.outcomes), out.read_bytes(), json.loads(sample.splitlines()[0])["version"]) == (2, sample, 4)
