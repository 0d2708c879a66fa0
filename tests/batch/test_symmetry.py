import pickle
import random

import numpy as np
import pytest
from hypothesis import given, settings

from polyblok import ArgumentError, Board, Game, Rules
from polyblok.batch import Batch, compact_observation, move_table, observation, symmetries
from polyblok.rules import PRESETS, Obstacles
from tests.support.batches import RULES_WITH_OPTIONS
from tests.support.playing import PLAIN_PRESETS
from tests.support.random_rules import custom_rules

TURNS = ["identity", "turn 90", "turn 180", "turn 270"]


def check_mapped_games_play_the_same(rules):
    game, rng, found = Game(rules, seed=0), random.Random(0), symmetries(rules)
    obstacles = [(color, move.id) for color, move in game.placed]
    twins = [
        Game.from_position(
            rules,
            [(color, each.moves[id]) for color, id in obstacles],
            each.colors[game.turn],
            first_piece=game.first_piece,
            round=game.round,
        )
        for each in found
    ]
    while not game.is_over:
        moves = game.legal_moves()
        move = rng.choice(moves)
        for each, twin in zip(found, twins, strict=True):
            assert (twin.turn, twin.player) == (each.colors[game.turn], each.seats[game.player])
            assert np.array_equal(np.sort(twin.legal_moves().ids), np.sort(each.moves[moves.ids]))
            assert np.array_equal(observation(twin), each.map_planes(observation(game)))
            boards, hands, state = compact_observation(game)
            assert all(
                map(np.array_equal, compact_observation(twin), [each.map_planes(boards), hands, each.map_states(state)])
            )
            twin.push(each.map_actions(move.id))
        game.push(move)
    for each, twin in zip(found, twins, strict=True):
        assert tuple(twin.result().scores[seat] for seat in each.seats) == game.result().scores


@pytest.mark.parametrize("name", PLAIN_PRESETS)
def test_a_mapped_game_plays_the_same(name):
    check_mapped_games_play_the_same(PRESETS[name])


@settings(max_examples=15)
@given(custom_rules())
def test_a_mapped_game_plays_the_same_under_custom_rules(rules):
    check_mapped_games_play_the_same(rules)


@pytest.mark.parametrize(
    ("rules", "names"),
    [
        (PRESETS["classic"], TURNS),
        (PRESETS["classic_2"], TURNS),
        (PRESETS["classic_teams"], TURNS),
        (PRESETS["classic"].replace(teams=[[0, 1], [2, 3]]), ["identity", "turn 180"]),
        (PRESETS["classic"].replace(seats=[[0], [1, 2, 3]]), ["identity"]),
        (PRESETS["classic_3"], ["identity"]),
        (PRESETS["classic"].replace(komi=[0, 1, 0, 1]), ["identity", "turn 180"]),
        (PRESETS["duo"].replace(rounds=5), ["identity", "flip, turn 270"]),
        (RULES_WITH_OPTIONS[0].replace(rounds=None), TURNS),
        (PRESETS["obstacles_3"], ["identity"]),
        (PRESETS["duo"], ["identity", "turn 180", "flip, turn 90", "flip, turn 270"]),
        (PRESETS["duo"].replace(obstacles=Obstacles(layout=["a1"])), ["identity", "flip, turn 90"]),
        (PRESETS["duo"].replace(board=Board.rectangle(14, holes="a14")), ["identity", "flip, turn 270"]),
        (Rules(board=Board.rectangle(6, 4), starts="a1 f1"), ["identity", "flip"]),
        (Rules(board=Board.rectangle(5, 1), starts="a1 e1"), ["identity", "turn 180"]),
        (Rules(board=Board.rectangle(4, 3, holes="d1 d2 d3"), starts="a1 c1"), ["identity", "flip"]),
        (Rules(board=Board.hexagon(2), starts="c1 a3 g3"), ["identity"]),
    ],
)
def test_rules_have_just_the_symmetries_that_keep_them(rules, names):
    assert [each.name for each in symmetries(rules)] == names
    check_mapped_games_play_the_same(rules)


def test_free_starts_allow_every_turn_and_flip():
    assert len(symmetries(PRESETS["classic"].replace(free_start=True))) == 8
    assert len(symmetries("trigon")) == len(symmetries("trigon_3")) == 12


def test_a_turn_is_clockwise():
    rules, turn = PRESETS["classic"], symmetries("classic")[1]
    assert str(rules.move(turn.moves[rules.move("a20,b20").id])) == "t19,t20"


@pytest.mark.parametrize("name", ["classic", "trigon_3"])
def test_symmetries_are_a_group_of_permutations_that_agree(name):
    found, covered = symmetries(name), move_table(name).cells
    assert {a.moves[b.moves].tobytes() for a in found for b in found} == {each.moves.tobytes() for each in found}
    for each in found:
        assert sorted(each.cells) == list(range(len(each.cells)))
        assert np.array_equal(np.sort(np.where(covered < 0, -1, each.cells[covered])), np.sort(covered[each.moves]))


def test_masks_and_actions_map_alike_and_a_pass_or_padding_stays():
    batch, turn = Batch("race", 3, seed=0), pickle.loads(pickle.dumps(symmetries("race")[1]))
    for _ in range(6):
        batch.step(batch.random_actions())
    for mask, ids in zip(turn.map_masks(batch.masks()), turn.map_actions(batch.legal_ids()), strict=True):
        assert np.flatnonzero(mask).tolist() == sorted(ids[ids >= 0])
    passing = batch.rules.move_count
    assert turn.map_actions([passing, -1]).tolist() == [passing, -1]
    assert turn.map_masks(np.arange(passing + 1))[-1] == passing


SMALLEST_AND_LARGEST = [
    Rules(board=Board.rectangle(3, 1), starts="a1 c1"),
    Rules(board=Board.rectangle(32), starts="a1 af32"),
]


@pytest.mark.parametrize("rules", ["classic", "trigon", *SMALLEST_AND_LARGEST], ids=str)
@pytest.mark.parametrize(("dtype", "values"), [(bool, 2), ("u1", 4), ("i1", 128), ("f2", 9), (">f4", 9), (object, 9)])
@pytest.mark.parametrize("shape", [(0, 2), (1, 1), (9, 9), (3, 23), (2, 150)])
def test_planes_of_any_kind_map_as_their_cells_do_with_the_channels_first_or_last(rules, dtype, values, shape):
    turn, board = symmetries(rules)[1], Game(rules).rules.board
    flat = np.random.default_rng(0).integers(values, size=(*shape, board.height * board.width))
    flat[:1] %= 2  # Larger values come after the first planes are done.
    expected = np.empty_like(flat)
    expected[..., turn.cells] = flat
    planes, expected = (each.reshape(*shape, board.height, board.width).astype(dtype) for each in (flat, expected))
    assert turn.map_planes(planes).dtype == dtype
    assert np.array_equal(turn.map_planes(planes), expected)
    assert np.array_equal(turn.map_planes(planes[:, ::2]), expected[:, ::2])
    for last in np.moveaxis(planes, 1, -1), np.moveaxis(planes, 1, -1).copy():
        assert np.array_equal(turn.map_planes(last, channels_last=True), np.moveaxis(expected, 1, -1))


def test_arrays_of_another_board_are_refused():
    turn, batch = symmetries("duo")[1], Batch("classic", 1)
    with pytest.raises(ArgumentError, match="last two axes"):
        turn.map_planes(batch.observations())
    with pytest.raises(ArgumentError, match="two axes before the last"):
        turn.map_planes(Batch("duo", 1).boards(), channels_last=True)
    with pytest.raises(ArgumentError, match="last axis of states"):
        turn.map_states(batch.turns())
    with pytest.raises(ArgumentError, match="last axis"):
        turn.map_masks(batch.masks())
    with pytest.raises(ArgumentError, match="whole numbers from -1 to 13729"):
        turn.map_actions([30000])


def test_the_shared_arrays_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        symmetries("duo")[0].moves[0] = 1
