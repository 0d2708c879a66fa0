import copy
import pickle
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import polyblok
import polyblok.env
from polyblok import PASS, ArgumentError, Board, InvalidMoveError, Piece, PolyblokError, Rules, RulesError
from polyblok.rules import PRESETS, Deck
from tests.support.batches import FORCED, RULES_WITH_CARDS, RULES_WITH_OPTIONS
from tests.support.plain_planes import plain_hands, plain_planes, plain_state

ID = "polyblok/Blokus-v0"
# Blue's only piece covers yellow's start cell.
NO_SECOND_TURN = Rules(board=Board.rectangle(2, 1), starts="a1 b1", pieces=[Piece("2", "##")])


def make(rules, **options):
    return gymnasium.make(ID, rules=rules, **options)


def make_vec(rules, games=4, **options):
    return gymnasium.make_vec(ID, games, rules=rules, **options)


def episode(env, seed=0):
    """Take random legal actions, and return what each step gave."""
    rng, steps = random.Random(0), [(*env.reset(seed=seed),)]
    while "score" not in steps[-1][-1]:
        steps.append(env.step(rng.choice(np.flatnonzero(steps[-1][-1]["action_mask"]))))
    return steps


def first_legal(envs):
    return envs.action_masks().argmax(axis=1)


class Lowest:
    """Plays the lowest id, and notes its seats."""

    def __init__(self):
        self.seats = set()

    def choose(self, game):
        self.seats.add(game.player)
        return min(game.legal_moves().ids)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", PRESETS)
def test_gymnasiums_check_env_passes(name):
    compact = list(PRESETS).index(name) % 3 == 0
    check_env(make(name, seat="random", compact=compact), skip_render_check=name != "duo")


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize(
    "rules",
    ["classic_3", "shuffle_2", PRESETS["shuffle_3"].replace(deck=Deck(shared_hand=True)), *RULES_WITH_OPTIONS],
    ids=str,
)
def test_an_episode_stays_in_its_space_and_pays_by_the_result(rules, compact):
    env = make(rules, seat=1, compact=compact)
    steps = episode(env)
    assert all(observation in env.observation_space for observation, *_ in steps)
    assert [step[1:4] for step in steps[1:-1]] == [(0, False, False)] * (len(steps) - 2)
    _, reward, terminated, _, info = steps[-1]
    result = env.game.result()
    assert (reward, terminated, info["score"], tuple(info["scores"])) == (
        result.rewards[1],
        True,
        result.scores[1],
        result.scores,
    )


def test_the_last_observation_is_the_finished_game_from_the_learners_side():
    dense, compact = (make("classic", seat=2, opponent="pip", compact=compact) for compact in (False, True))
    planes, parts = episode(dense)[-1][0], episode(compact)[-1][0]
    game = dense.game
    assert game.history[-1][0] != 2
    assert np.array_equal(planes, plain_planes(game, 2, 2))
    assert np.array_equal(parts["boards"], planes[:9])
    assert (parts["hands"].tolist(), parts["state"].tolist()) == (plain_hands(game, 2), plain_state(game, 2, 2))


def test_opponents_sit_in_order_after_the_learner_and_may_be_objects_classes_or_names():
    after, before = Lowest(), Lowest()
    episode(polyblok.env.GymEnvironment("classic", seat=2, opponent=[after, "tests.support.entrants:First", before]))
    assert (after.seats, before.seats) == ({3}, {1})
    assert episode(make("duo", opponent=Lowest))[-1][2]


def test_a_seed_fixes_the_seats_the_deals_and_the_bots_of_all_that_follows():
    def run(seed):
        env = make("obstacles_3", seat="random")
        return [episode(env, seed), *(env.reset() for _ in range(12))]

    assert data_equivalence(run(1), run(1))
    assert not data_equivalence(run(1)[0][0], run(2)[0][0])
    assert {info["seat"] for _, info in run(1)[1:]} == {0, 1, 2}


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_environment_would(clone):
    for env, choose in (make("duo"), lambda env: env.action_masks().argmax()), (make_vec("duo"), first_legal):
        env.reset(seed=0)
        twin = clone(env)
        for _ in range(3):
            assert data_equivalence(twin.step(choose(twin)), env.step(choose(env)))


def test_an_illegal_action_loses_and_one_outside_the_space_is_an_error():
    env = make("duo")
    env.reset()
    with pytest.raises(InvalidMoveError, match="not an action"):
        env.step(13729)
    _, reward, terminated, _, info = env.step(env.encode("a1"))
    assert (reward, terminated, info["illegal"][:17], env.action_masks().all()) == (
        -1,
        True,
        "blue cannot place",
        True,
    )
    with pytest.raises(PolyblokError, match="call reset"):
        env.step(130)


def test_a_pass_is_masked_while_the_first_piece_is_due():
    env, envs = make(RULES_WITH_OPTIONS[0], seat=1), make_vec(RULES_WITH_OPTIONS[0], 1, seat=1)
    passing, seen = env.encode(PASS), []
    env.reset(seed=0)
    envs.reset(seed=0)
    for _ in range(3):
        seen.append((env.action_masks()[passing], envs.action_masks()[0, passing]))
        env.step(env.action_masks().argmax())
        envs.step(first_legal(envs))
    assert seen == [(False, False), (False, False), (True, True)]


def test_an_opponent_that_fails_is_named():
    class Illegal:
        def choose(self, game):
            return "a1"

    with pytest.raises(PolyblokError, match="opponent in seat 0 failed at move 1"):
        make("duo", seat=1, opponent=Illegal).reset()


@pytest.mark.parametrize("maker", [make, make_vec])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seat": 2}, "from 0 to 1"),
        ({"seat": "first"}, "seat"),
        ({"opponent": "nobody"}, "nobody"),
        ({"opponent": "builder:depth=2"}, "no option 'depth'"),
        ({"opponent": ["pip", "pip"]}, "a list of 1, not 2"),
        ({"opponent": 3}, "3"),
    ],
)
def test_wrong_arguments_are_named_at_once(maker, options, message):
    with pytest.raises(ArgumentError, match=message):
        maker("duo", **options)


@pytest.mark.parametrize("maker", [make, make_vec])
def test_a_seat_that_never_gets_a_turn_is_refused_unless_it_is_drawn(maker):
    with pytest.raises(RulesError, match="never got a turn"):
        maker(NO_SECOND_TURN, seat=1).reset()
    assert not np.any(maker(NO_SECOND_TURN, seat="random").reset(seed=0)[1]["seat"])


@pytest.mark.parametrize(
    ("rules", "opponent", "compact"),
    [
        ("duo", "pip", False),
        ("classic_3", "pip", True),
        (RULES_WITH_OPTIONS[1], "pip", False),
        (RULES_WITH_CARDS[0], "random", False),
        (RULES_WITH_CARDS[3], "random", True),
    ],
    ids=str,
)
def test_the_vector_shows_each_game_to_its_learner_and_starts_another_a_step_after_the_end(rules, opponent, compact):
    envs, endings = make_vec(rules, 3, seat="random", opponent=opponent, compact=compact, threads=2), 0
    assert isinstance(envs, polyblok.env.VectorEnvironment)
    envs.reset(seed=0)
    ended = np.zeros(3, bool)
    while endings < 4:
        was_over = ended
        observations, rewards, ended, truncated, info = envs.step(first_legal(envs))
        assert observations in envs.observation_space
        for slot, seat in enumerate(info["seat"]):
            game = envs.game(slot)
            assert (ended[slot], truncated[slot]) == (game.is_over, False)
            assert not was_over[slot] or len(game.history) == seat
            if not game.is_over:
                assert (game.player, rewards[slot]) == (seat, 0)
                legal = sorted(polyblok.batch.legal_actions(game))
                assert np.flatnonzero(envs.action_masks()[slot]).tolist() == legal
                continue
            endings += 1
            assert (rewards[slot], info["score"][slot]) == (game.result().rewards[seat], game.scores()[seat])
            if compact:
                assert observations["state"][slot].tolist() == plain_state(game, seat, seat)
            else:
                assert np.array_equal(observations[slot], plain_planes(game, seat, seat))


@pytest.mark.parametrize(
    ("rules", "name"), [("duo", "pip"), ("trigon_2", "builder"), ("classic_3", "builder:kept=2.5")]
)
def test_the_vectors_opponents_make_moves_that_the_bots_rank_first(rules, name):
    envs = make_vec(rules, 2, opponent=name)
    envs.reset(seed=0)
    while not envs.step(first_legal(envs))[2][0]:
        pass
    weights = {"size": 1} if name == "pip" else polyblok.bots.create(name)._weights
    game = envs.game(0).root()
    for _, move in envs.game(0).history:
        if game.player != 0:
            scores = polyblok.bulk.features(game, weights) @ list(weights.values())
            assert scores[game.legal_moves().index(move)] == scores.max()
        game.push(move)


@pytest.mark.parametrize(("name", "openings"), [("random", 58), ("pip", 37)])
def test_the_vectors_opponents_break_ties_evenly(name, openings):
    envs = make_vec("classic", 1500, seat=1, opponent=["builder", "builder", name], compact=True)
    counts = np.unique(envs.reset(seed=0)[0]["boards"][:, 3].reshape(1500, -1), axis=0, return_counts=True)[1]
    assert len(counts) == openings
    assert ((counts - counts.mean()) ** 2 / counts.mean()).sum() < 2 * openings


def test_a_seed_fixes_the_vector_for_any_number_of_threads():
    def run(seed, threads):
        envs = make_vec("obstacles_3", seat="random", opponent=["builder", "random"], threads=threads)
        return [envs.reset(seed=seed), *(envs.step(first_legal(envs)) for _ in range(25))]

    assert data_equivalence(run(1, 1), run(1, 3))
    assert not data_equivalence(run(1, 1)[0], run(2, 1)[0])


@pytest.mark.parametrize("mask", [[True, False, True, False], [True] * 4])
def test_a_seed_fixes_the_games_that_a_mask_resets(mask):
    def run(earlier_seed, seed):
        envs = make_vec("obstacles_3", seat="random")
        envs.reset(seed=earlier_seed)
        envs.step(first_legal(envs))
        envs.reset(seed=seed, options={"reset_mask": np.array(mask)})
        return np.array([envs.step(first_legal(envs))[0][mask] for _ in range(5)])

    assert np.array_equal(run(1, 5), run(2, 5))
    assert not np.array_equal(run(1, 5), run(1, 6))


@pytest.mark.parametrize("mask", [np.array([0, 0, 1, 0]), np.ones(3, bool), [], True, None])
def test_a_reset_mask_is_a_bool_for_each_game(mask):
    envs = make_vec("duo")
    envs.reset(seed=0)
    envs.step(first_legal(envs))
    with pytest.raises(ArgumentError, match=r"^reset_mask .*must"):
        envs.reset(options={"reset_mask": mask})
    assert [len(envs.game(slot).history) for slot in range(4)] == [2] * 4


def test_in_the_vector_an_illegal_action_ends_its_own_game_alone():
    envs = make_vec("duo")
    envs.reset(seed=0)
    for action in -1, 13729:
        with pytest.raises(InvalidMoveError, match=f"^game 2: {action} is not an action"):
            envs.step([130, 130, action, 130])
    _, rewards, ended, _, info = envs.step([130, 0, 130, 1])
    assert (rewards.tolist(), ended.tolist()) == ([0, -1, 0, -1], [False, True, False, True])
    assert (info["_illegal"].tolist(), info["illegal"][3][:17]) == (ended.tolist(), "blue cannot place")
    assert envs.action_masks()[1].all()
    ids, offsets = envs.ragged_ids()
    legal = [list(envs.game(slot).legal_moves().ids) for slot in (0, 2)]
    assert [each.tolist() for each in np.split(ids, offsets[1:-1])] == [legal[0], [], legal[1], []]
    envs.step(first_legal(envs))
    assert [len(envs.game(slot).history) for slot in range(4)] == [4, 0, 4, 0]
    envs.reset(options={"reset_mask": np.array([True, False, False, False])})
    assert [len(envs.game(slot).history) for slot in range(4)] == [0, 0, 4, 0]


@pytest.mark.parametrize(("rules", "opponent"), [("shuffle", "pip"), ("duo", "sage:ideas=1")])
def test_what_the_vector_cannot_play_works_as_it_advises(rules, opponent):
    with pytest.raises(PolyblokError, match='vectorization_mode="sync"'):
        make_vec(rules, opponent=opponent)
    envs = make_vec(rules, 2, opponent=opponent, vectorization_mode="sync")
    envs.reset(seed=0)
    assert not envs.step(np.argmax(envs.call("action_masks"), axis=1))[2].any()


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(("compact", "most_steps", "seat"), [(False, None, 0), (True, 2, 1), (False, 4, 1)])
def test_the_vector_gives_all_that_gymnasiums_own_gives(mode, compact, most_steps, seat):
    options = {"compact": compact, "max_episode_steps": most_steps, "seat": seat}
    envs = make_vec(FORCED, 3, autoreset_mode=mode, **options)
    theirs = make_vec(FORCED, 3, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options)
    assert envs.metadata["autoreset_mode"] is mode
    first = envs.reset(seed=0)
    assert data_equivalence(first, theirs.reset(seed=0), exact=True)
    rng, info, endings = np.random.default_rng(0), first[1], set()
    for _ in range(30):
        assert data_equivalence(envs.call("action_masks"), theirs.call("action_masks"), exact=True)
        actions = np.where(rng.random(3) < 0.2, info["action_mask"].argmin(1), info["action_mask"].argmax(1))
        _, rewards, ended, truncated, info = step = envs.step(actions)
        assert data_equivalence(step, theirs.step(actions), exact=True)
        endings |= set(zip(rewards.tolist(), ended.tolist(), truncated.tolist(), strict=True))
        if mode is AutoresetMode.DISABLED and (done := ended | truncated).any():
            observations, info = envs.reset(options={"reset_mask": done})
            assert data_equivalence(observations, theirs.reset(options={"reset_mask": done})[0], exact=True)
    assert (-1, True, False) in endings
    assert {None: (0, True, False), 2: (0, False, True), 4: (0, True, True)}[most_steps] in endings


def test_without_autoreset_a_game_that_has_ended_must_be_reset():
    envs = make_vec("duo", 2, autoreset_mode="Disabled")
    envs.reset(seed=0)
    envs.step([130, 0])
    with pytest.raises(PolyblokError, match=r"game 1 has ended.*reset_mask"):
        envs.step(first_legal(envs))
    assert len(envs.game(0).history) == 2


@pytest.mark.parametrize("rules", ["obstacles_3", "software_challenge"])
def test_a_seed_in_a_list_fixes_its_games_whatever_the_slot_and_the_neighbors(rules):
    def run(seeds):
        envs = make_vec(rules, len(seeds), seat="random", max_episode_steps=2)
        seen = [envs.reset(seed=seeds)[0], *(envs.step(first_legal(envs))[0] for _ in range(12)), envs.reset()[0]]
        return [each.tobytes() for each in np.stack(seen, axis=1)]

    five, unseeded, six, five_again = run([5, None, 6, 5])
    assert [five_again, six] == [five, *run(np.array([6]))]
    assert len({five, six, unseeded, run([5, None])[1]}) == 4


def test_one_seed_takes_the_place_of_an_earlier_list():
    envs, fresh = (make_vec("obstacles_3", seat="random") for _ in range(2))
    envs.reset(seed=[1, 2, 3, 4])
    assert data_equivalence(envs.reset(seed=7), fresh.reset(seed=7))


@pytest.mark.parametrize(
    ("options", "seed", "message"),
    [
        ({"max_episode_steps": 0}, 0, "max_episode_steps must be"),
        ({"autoreset_mode": "same"}, 0, "one of NextStep, SameStep, Disabled"),
        ({}, [1, 2], "4 seeds, one for each game, not 2"),
        ({}, [1, 2, 3, 0.5], "seed must be"),
        ({}, "1234", "seed must be"),
    ],
)
def test_the_vector_names_a_wrong_limit_mode_or_seed(options, seed, message):
    with pytest.raises(ArgumentError, match=message):
        make_vec("duo", **options).reset(seed=seed)


def test_the_mask_in_the_info_passes_wrappers_and_suits_the_action_space():
    env = gymnasium.make(ID, rules="duo", max_episode_steps=50)
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(make_vec("duo", max_episode_steps=-1))
    info, infos = env.reset(seed=0)[1], envs.reset(seed=0)[1]
    for _ in range(3):
        info = env.step(env.action_space.sample(info["action_mask"]))[-1]
        infos = envs.step([envs.single_action_space.sample(mask) for mask in infos["action_mask"]])[-1]
        assert "illegal" not in info | infos
    assert make_vec("duo", mask_in_info=False).reset()[1].keys() == {"seat", "_seat"}


def test_call_answers_for_each_game_as_gymnasiums_own_does():
    envs, theirs = (make_vec(FORCED, 2, render_mode="ansi", vectorization_mode=mode) for mode in (None, "sync"))
    for each in envs, theirs:
        each.reset(seed=0)
        each.step([each.call("encode", "a1")[0], 1])
    for name in "render", "rules", "plane_names", "render_mode", "action_space", "observation_space":
        assert envs.get_attr(name) == theirs.get_attr(name)
    assert [len(game.history) for game in envs.call("game")] == [2, 0]
    for name in "step", "_game":
        with pytest.raises(AttributeError, match=name):
            envs.call(name)
