"""A batch as the nodes of a tree: chosen slots, parents, and games that stay when they end."""

import pickle
import random

import numpy as np
import pytest

from polyblok import PASS, ArgumentError, Game, IllegalMoveError, InvalidMoveError
from polyblok.batch import Batch
from tests.support.batches import READERS, RULES_WITH_OPTIONS, check_slots, played, played_out
from tests.support.playing import random_game


def random_action(game, rng):
    if game.is_over:
        return -1
    return game.rules.move_count if game.can_pass and rng.random() < 0.2 else rng.choice(game.legal_moves()).id


def after_action(game, action):
    game = game.copy()
    if action >= 0:
        game.push(PASS if action == game.rules.move_count else action)
    return game


@pytest.mark.parametrize("rules", ["duo", "classic_3", "obstacles_3", *RULES_WITH_OPTIONS], ids=str)
def test_children_are_their_parents_after_an_action_also_where_a_parent_is_overwritten(rules):
    batch, rng = Batch(rules, 6, seed=0, threads=2, restart=False), random.Random(0)
    games = [batch.game(slot) for slot in range(6)]
    while not all(game.is_over for game in games):
        slots = rng.sample(range(6), rng.randint(3, 6))
        parents = rng.choices(range(6), k=len(slots))
        actions = [random_action(games[parent], rng) for parent in parents]
        children = [after_action(games[parent], action) for parent, action in zip(parents, actions, strict=True)]
        step = batch.step(actions, slots=slots, parents=parents)
        for slot, child, rewards, scores, ended in zip(slots, children, *step, strict=True):
            games[slot] = child
            assert (tuple(scores), ended) == (child.scores(), child.is_over)
            assert tuple(rewards) == (child.result().rewards if ended else (0,) * len(rewards))
        check_slots(batch, games)
    assert [batch.game(slot).to_json() for slot in range(6)] == [game.to_json() for game in games]


def test_parents_alone_rearrange_all_the_slots():
    batch = played("duo", 4, 3, restart=False)
    keys = batch.keys()
    batch.step([-1] * 4, parents=[1, 2, 3, 0])
    assert batch.keys().tolist() == np.roll(keys, -1).tolist()


@pytest.mark.parametrize("slots", [[3, 1], np.array([3, 1], np.uint8), range(3, 0, -2), slice(3, 0, -2)], ids=repr)
def test_a_step_leaves_the_other_slots_alone(slots):
    batch = played("duo", 5, 2)
    batch.step(batch.random_actions(slots=slots), slots=slots)
    assert [len(batch.game(slot).history) for slot in range(5)] == [2, 3, 2, 3, 2]
    batch.reset(slots=slots)
    assert [len(batch.game(slot).history) for slot in range(5)] == [2, 0, 2, 0, 2]


@pytest.mark.parametrize("method", READERS)
@pytest.mark.parametrize("slots", [[4, 0, 4, 4, 2], np.array([True, False, False, True, True]), []], ids=repr)
def test_chosen_slots_give_the_rows_of_the_whole_array(method, slots):
    batch = played("race", 5, 9, threads=3)
    call = getattr(batch, method)
    options = {"out": np.empty((len(np.arange(5)[slots]), call().shape[1]), np.int32)} if method == "legal_ids" else {}
    batch.step([], slots=[])  # The lists of moves are made again.
    assert np.array_equal(call(slots=slots, **options), call()[slots])
    ids, offsets = batch.ragged_ids(slots=slots)
    padded = batch.legal_ids()[slots]
    assert (ids.tolist(), np.diff(offsets).tolist()) == (padded[padded >= 0].tolist(), (padded >= 0).sum(1).tolist())


def test_an_ended_game_stays_and_gives_its_rewards_again():
    batch = played_out("duo", 3)
    games = [batch.game(slot) for slot in range(3)]
    assert batch.step(batch.random_actions()).rewards.tolist() == [list(game.result().rewards) for game in games]
    assert batch.final_game(2).history == games[2].history
    assert np.array_equal(batch.boards(final=True), batch.boards())
    with pytest.raises(IllegalMoveError, match=r"^slot 1: .*over"):
        batch.step([-1, 130, -1])
    batch.reset(slots=[0])
    assert batch.final_game(0) is None
    assert not batch.states(final=True)[0].any()


@pytest.mark.parametrize("name", ["classic_3", "race"])
def test_a_pickle_keeps_ended_games_and_that_they_stay(name):
    batch = played_out(name, 3)
    batch.unpack(batch.pack(slots=[0]), slots=[1])
    twin = pickle.loads(pickle.dumps(batch))
    assert np.array_equal(twin.pack(), batch.pack())
    assert twin.step([-1] * 3).ended.all()


def test_a_slot_takes_a_finished_game_and_one_with_a_resignation():
    resigned = random_game("classic_3", 10)
    resigned.resign(1)
    games = [random_game("classic_3"), resigned]
    batch = Batch("classic_3", 2, seed=0, restart=False)
    for slot, game in enumerate(games):
        batch.set_game(slot, game)
    check_slots(batch, games)
    assert batch.game(1).to_json() == resigned.to_json()
    while not (step := batch.step(batch.random_actions())).ended.all():
        assert batch.players()[1] != 1
    assert tuple(step.rewards[1]) == batch.game(1).result().rewards


def test_a_refused_action_is_judged_in_its_parent_and_copies_nothing():
    batch = Batch("duo", 3, restart=False)
    batch.step([batch.rules.move("e10").id], slots=[1])
    keys = batch.keys()
    with pytest.raises(IllegalMoveError, match=r"^slot 2: yellow cannot place") as caught:
        batch.step([-1, batch.rules.move("e10,e11").id], slots=[0, 2], parents=[1, 1])
    assert (caught.value.slot, batch.keys().tolist()) == (2, keys.tolist())
    for action in -2, np.uint64(2**64 - 1):
        with pytest.raises(InvalidMoveError, match="not an action"):
            batch.step([action], slots=[0])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"slots": [0, 3]}, "slots must be from 0 to 2, but one is 3"),
        ({"slots": [0, -1]}, "slots must be from 0 to 2, but one is -1"),
        ({"slots": [1, 1]}, "slot 1 is listed twice"),
        ({"slots": [0.0, 1.0]}, "slots must be whole numbers"),
        ({"slots": 1}, "slots must be whole numbers"),
        ({"slots": slice("a")}, "slots must be whole numbers"),
        ({"slots": [[0, 1]]}, "slots must have shape"),
        ({"slots": [True, True]}, r"must have shape \(3,\)"),
        ({"slots": [0]}, r"actions must have shape \(1,\)"),
        ({"slots": [0, 1], "parents": [0, 2**40]}, "parents must be from 0 to 2"),
        ({"slots": [0, 1], "parents": [0]}, "expected 2 parents, one for each slot, not 1"),
    ],
)
def test_wrong_slots_are_refused_and_no_game_moves(options, message):
    batch = Batch("duo", 3)
    with pytest.raises(ArgumentError, match=message):
        batch.step([130, 130], **options)
    assert batch.keys().tolist() == [Game("duo").key] * 3


def test_a_seed_is_not_for_some_slots():
    with pytest.raises(ArgumentError, match="either a seed or slots"):
        Batch("duo", 2).reset(1, slots=[0])
