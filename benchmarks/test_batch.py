"""A batch's calls on Classic games in every phase, and a game of the environment. Each checks its answer."""

import numpy as np
import pytest

import polyblok
from polyblok.batch import Batch


@pytest.fixture(params=[256, 2560])
def batch(request):
    """After so many steps, the slots' games are no longer in step with each other."""
    batch = Batch("classic", request.param, seed=0)
    for _ in range(600):
        batch.step(batch.random_actions())
    return batch


def last_slots_moves(batch):
    return batch.game(len(batch) - 1).legal_moves().ids.tolist()


def afresh(batch, call, out):
    """Any change drops the lists of moves that a batch keeps, so the call generates them again."""
    batch.reset(slots=[])
    return call(out)


def test_masks(benchmark, batch):
    masks = benchmark(afresh, batch, batch.masks, batch.masks())
    assert np.flatnonzero(masks[-1]).tolist() == sorted(last_slots_moves(batch))


def test_packed_masks(benchmark, batch):
    packed = benchmark(afresh, batch, batch.packed_masks, batch.packed_masks())
    assert np.flatnonzero(np.unpackbits(packed[-1])).tolist() == sorted(last_slots_moves(batch))


def test_legal_ids(benchmark, batch):
    ids = benchmark(afresh, batch, batch.legal_ids, batch.legal_ids())[-1]
    assert ids[ids >= 0].tolist() == last_slots_moves(batch)


def test_observations(benchmark, batch):
    planes = benchmark(batch.observations, batch.observations())
    assert np.array_equal(planes[-1], polyblok.batch.observation(batch.game(len(batch) - 1)))


def test_ragged_ids(benchmark, batch):
    ids, offsets = benchmark(afresh, batch, batch.ragged_ids, None)
    assert ids[offsets[-2] :].tolist() == last_slots_moves(batch)


def test_boards(benchmark, batch):
    assert np.array_equal(benchmark(batch.boards, batch.boards()), batch.observations()[:, :9])


@pytest.mark.parametrize("channels_last", [False, True])
@pytest.mark.parametrize("layout", ["observations", "boards"])
def test_map_planes(benchmark, batch, layout, channels_last):
    planes, half_turn = getattr(batch, layout)(), polyblok.batch.symmetries("classic")[2]
    given = np.moveaxis(planes, 1, -1).copy() if channels_last else planes
    image = benchmark(half_turn.map_planes, given, channels_last=channels_last)
    assert np.array_equal(np.moveaxis(image, -1, 1) if channels_last else image, planes[..., ::-1, ::-1])


@pytest.mark.parametrize("layout", ["observations", "boards"])
def test_making_planes_with_the_channels_last(benchmark, batch, layout):
    make = getattr(batch, layout)
    assert np.array_equal(benchmark(lambda: np.moveaxis(make(), 1, -1).copy())[..., 0], make()[:, 0])


@pytest.mark.parametrize("layout", ["observations", "boards"])
def test_a_plain_copy_of_planes(benchmark, batch, layout):
    """No symmetry can take less."""
    planes = getattr(batch, layout)()
    assert np.array_equal(benchmark(planes.copy), planes)


def test_pack(benchmark, batch):
    assert len(np.unique(benchmark(batch.pack, batch.pack()), axis=0)) == len(set(batch.keys()))


def test_unpack(benchmark, batch):
    twin = Batch("classic", len(batch))
    benchmark(twin.unpack, batch.pack())
    assert np.array_equal(twin.keys(), batch.keys())


def test_random_step(benchmark, batch):
    actions = batch.random_actions()
    step = batch.step(actions)
    benchmark(lambda: batch.step(batch.random_actions(actions), step))
    game = batch.final_game(0) if step.ended[0] else batch.game(0)
    assert (game.history[-1][1].id, game.scores()) == (actions[0], tuple(step.scores[0]))


@pytest.mark.parametrize("rules", ["classic", "shuffle"])
def test_environment_game(benchmark, rules):
    env, actions = polyblok.env.make(rules), []
    env.reset(seed=0)
    while not env.game.is_over:
        actions.append(int(env.last()[0]["action_mask"].argmax()))
        env.step(actions[-1])

    def replay():
        env.reset(seed=0)
        for action in actions:
            env.last()
            env.step(action)
        return env.infos

    scores = env.infos
    assert benchmark(replay) == scores
