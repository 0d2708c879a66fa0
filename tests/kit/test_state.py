import random

import pytest

import polyblok
from polyblok import kit
from tests.support.playing import after, random_game


def is_plain(value):
    if type(value) is dict:
        return all(type(key) is str and is_plain(item) for key, item in value.items())
    return all(map(is_plain, value)) if type(value) is list else type(value) in (str, int, float, bool, type(None))


@pytest.mark.parametrize("rules", polyblok.rules.PRESETS)
def test_everything_is_plain_data_and_leaves_the_game_alone(rules):
    game = random_game(rules, 9)
    saved, piece = game.to_json(), game.rules.pieces[-1]
    for view in kit.board, kit.cells, kit.corners, kit.hand, kit.pieces, kit.placements, kit.status, kit.events:
        assert is_plain(view(game)), view
    assert is_plain([kit.orientations(game, piece), kit.placement(game, piece, 0, "j7"), kit.nearest(game, "2", "j7")])
    assert is_plain([kit.snapshot(game), kit.snapshot(game, game.player)])
    assert game.to_json() == saved


def test_each_cell_names_its_owner_and_piece():
    cells = {cell["cell"]: cell for cell in kit.cells(after("duo", "e10,f10"))}
    assert [cells["f10"][key] for key in ("owner", "piece", "move")] == ["blue", "2", "e10,f10"]
    assert [name for name, cell in cells.items() if cell["owner"]] == ["e10", "f10"]


def test_obstacles_belong_to_nobody_and_are_no_last_move():
    game = polyblok.Game("obstacles_3", seed=1)
    assert {piece["owner"] for piece in kit.pieces(game)} == {"obstacle"}
    assert kit.status(game)["last_move"] is None


def test_a_hand_counts_copies_and_tells_what_fits():
    assert [entry["piece"] for entry in kit.hand(polyblok.Game()) if not entry["fits"]] == ["X"]
    hand = kit.hand(after("junior", "e10"), "blue")
    assert [(entry["piece"], entry["copies"]) for entry in hand[:2]] == [("1", 1), ("2", 2)]
    assert kit.hand(random_game("duo")) == []


def test_the_skipped_colors_are_those_passed_over_and_they_are_out():
    game, rng, skips = polyblok.Game(), random.Random(1), 0
    while not game.is_over:
        mover, move = game.turn, rng.choice(game.legal_moves())
        game.push(move)
        status = kit.status(game)
        assert status["last_move"] == {"color": str(mover), "move": str(move)}
        assert set(status["skipped"]) <= set(status["out"])
        if not game.is_over:
            assert (mover + len(status["skipped"]) + 1) % 4 == game.turn
        skips += len(status["skipped"])
    assert skips > 3
    assert (status["turn"], status["winners"], len(status["out"])) == (None, list(game.result().winners), 4)


def test_a_pass_is_no_skip():
    status = kit.status(after("race", "a20", "pass"))
    assert (status["turn"], status["skipped"], status["last_move"]["move"]) == ("red", [], "a20")
