import copy
import os
import pickle
import random
import signal
import threading
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings

import polyblok
from polyblok import PASS, ArgumentError, Board, Game, IllegalMoveError, InvalidMoveError, Piece, PolyblokError, Rules
from polyblok.batch import Batch, Step
from polyblok.rules import PRESETS, Obstacles
from tests.support.batches import READERS, RULES_WITH_OPTIONS, check_slots, played
from tests.support.plain_planes import plain_hands, plain_planes, plain_state
from tests.support.playing import DATA, PLAIN_PRESETS, after, random_game, run_python
from tests.support.random_rules import custom_rules


def trace(batch, plies):
    """All that a batch shows over some random steps."""
    seen = []
    for _ in range(plies):
        actions = batch.random_actions()
        arrays = [batch.packed_masks(), batch.legal_ids(), batch.observations(), batch.observations(final=True)]
        seen += [hash(array.tobytes()) for array in (*arrays, actions, batch.turns(), *batch.step(actions))]
    return seen


def check_views(batch, games, with_planes):
    masks, ids = batch.masks(), batch.legal_ids()
    assert masks.shape == (len(games), batch.rules.move_count)
    assert np.array_equal(batch.packed_masks(), np.packbits(masks, axis=1))
    check_slots(batch, games)
    for slot, game in enumerate(games):
        legal = game.legal_moves().ids.tolist()
        assert np.flatnonzero(masks[slot]).tolist() == sorted(legal)
        assert ids[slot].tolist() == legal + [-1] * (ids.shape[1] - len(legal))
        if with_planes:
            assert np.array_equal(batch.observations()[slot], plain_planes(game, game.turn, game.player))
            assert batch.hands()[slot].tolist() == plain_hands(game, game.turn)
            assert batch.states()[slot].tolist() == plain_state(game, game.turn, game.player)
            assert np.array_equal(batch.boards()[slot], batch.observations()[slot, : 2 * len(game.rules.colors) + 1])


def check_against_games(rules, threads, endings):
    batch, rng = Batch(rules, 2, seed=1, threads=threads), random.Random(1)
    games = [batch.game(slot) for slot in range(len(batch))]
    while endings > 0:
        check_views(batch, games, with_planes=rng.random() < 0.15)
        passes = [game.can_pass and rng.random() < 0.15 for game in games]
        actions = np.where(passes, batch.rules.move_count, batch.random_actions())
        rewards, scores, ended = batch.step(actions)
        for slot, game in enumerate(games):
            mover, seat = game.turn, game.player
            game.push(PASS if passes[slot] else actions[slot])
            assert (ended[slot], tuple(scores[slot])) == (game.is_over, game.scores())
            if not game.is_over:
                assert not rewards[slot].any()
                continue
            endings -= 1
            assert tuple(rewards[slot]) == game.result().rewards
            assert batch.final_game(slot).to_json() == game.to_json()
            assert np.array_equal(batch.observations(final=True)[slot], plain_planes(game, mover, seat))
            assert batch.hands(final=True)[slot].tolist() == plain_hands(game, mover)
            assert batch.states(final=True)[slot].tolist() == plain_state(game, mover, seat)
            games[slot] = batch.game(slot)
            assert games[slot].history == ()


@pytest.mark.parametrize("name", PLAIN_PRESETS)
def test_a_batch_agrees_with_game_at_every_step(name):
    check_against_games(name, threads=1 + PLAIN_PRESETS.index(name) % 2, endings=3)


@pytest.mark.parametrize("rules", RULES_WITH_OPTIONS, ids=str)
def test_a_batch_agrees_with_game_under_a_first_piece_a_round_limit_and_komi(rules):
    check_against_games(rules, threads=1, endings=8)


@settings(max_examples=30)
@given(custom_rules())
def test_a_batch_agrees_with_game_under_custom_rules(rules):
    check_against_games(rules, threads=2, endings=3)


@pytest.mark.parametrize("size", [(1, 4), (5, 1), (7, 6), (32, 32)])
def test_masks_hold_on_boards_without_holes_where_pieces_barely_fit_or_do_not(size):
    corners = [(0, 0), (size[0] - 1, size[1] - 1)]
    check_against_games(Rules(board=Board.rectangle(*size), starts=corners), threads=1, endings=2)


@pytest.mark.parametrize("name", ["duo", "obstacles_3"])
def test_threads_change_no_result(name):
    one, *others = (trace(Batch(name, 7, seed=3, threads=threads), 60) for threads in (1, 2, 3, 64))
    assert others == [one] * 3


def test_every_backend_plays_the_same_games():
    code = """if True:
        import polyblok, zlib
        batch = polyblok.batch.Batch("trigon", 4, seed=2)
        for _ in range(70):
            batch.step(batch.random_actions())
            print(zlib.crc32(batch.masks()), zlib.crc32(batch.observations()))
    """
    outputs = {run_python("-c", code, POLYBLOK_BACKEND=name).stdout for name in ("portable", polyblok.backend())}
    assert [len(output.splitlines()) for output in outputs] == [70]


def test_planes_are_neither_mirrored_nor_from_the_wrong_side():
    batch = Batch("classic", 1)
    batch.step([batch.rules.move("a20,b20,c20,a19").id])
    planes = dict(zip(polyblok.batch.plane_names("classic"), batch.observations()[0], strict=True))
    assert not planes["cells 0"].any()
    assert np.argwhere(planes["cells 3"]).tolist() == [[18, 0], [19, 0], [19, 1], [19, 2]]
    assert np.argwhere(planes["corners 0"]).tolist() == [[19, 19]]
    assert np.argwhere(planes["corners 3"]).tolist() == [[17, 1], [18, 3]]
    assert planes["hand L4"].all()
    assert batch.hands()[0, :, batch.rules.pieces.index("L4")].tolist() == [1, 1, 1, 0]


def test_an_array_does_not_change_after_the_next_step():
    batch = Batch("duo", 3, seed=0)
    calls = [batch.masks, batch.packed_masks, batch.legal_ids, batch.observations, batch.hands, batch.turns]
    arrays = [*batch.step(batch.random_actions()), batch.random_actions(), *(call() for call in calls)]
    copies = copy.deepcopy(arrays)
    for _ in range(31):
        batch.step(batch.random_actions())
        for call in calls:
            call()
    assert all(map(np.array_equal, arrays, copies))


def test_a_seat_that_is_out_early_gets_its_reward_at_the_end():
    pieces = [Piece("1", "#"), Piece("I3", "###")]
    rules = Rules(board=Board.rectangle(6, 2, holes="e1"), starts="a1 f1", pieces=pieces, scoring="squares")
    batch = Batch(rules, 1)
    steps = [batch.step([rules.move(move).id]) for move in ("a1,b1,c1", "f1", "d2")]
    assert [step.ended[0] for step in steps] == [False, False, True]
    assert steps[-1].rewards.tolist() == [[1, -1]]
    assert steps[-1].scores.tolist() == [[4, 1]]


def test_a_slot_where_no_game_has_ended_has_no_final_state():
    batch = played("duo", 2, 3)
    assert batch.final_game(0) is None
    assert not batch.observations(np.ones_like(batch.observations()), final=True).any()
    assert not batch.hands(np.ones_like(batch.hands()), final=True).any()


@pytest.mark.parametrize("name", ["duo", "obstacles_3"])
def test_the_seed_fixes_the_games_and_another_gives_others(name):
    batch = played(name, 3, 40, seed=9)
    batch.reset(seed=5)
    assert trace(batch, 5) == trace(Batch(name, 3, seed=5), 5) != trace(Batch(name, 3, seed=6), 5)
    assert trace(Batch(name, 3), 5) != trace(Batch(name, 3), 5)


def test_a_reset_without_a_seed_gives_new_games_that_still_follow_from_the_first_seed():
    batches = [Batch("duo", 3, seed=5) for _ in range(3)]
    batches[0].reset()
    batches[1].reset()
    assert trace(batches[0], 3) == trace(batches[1], 3) != trace(batches[2], 3)


def test_random_actions_are_uniform():
    counts = np.unique(Batch("classic", 5800, seed=0).random_actions(), return_counts=True)[1]
    assert len(counts) == 58
    assert ((counts - 100) ** 2 / 100).sum() < 100  # chi-squared with 57 degrees of freedom


def test_each_game_gets_obstacles_of_its_own():
    batch = played("obstacles_3", 3, 60)
    layouts = {game.root().placed for slot in range(3) for game in (batch.game(slot), batch.final_game(slot))}
    assert [len(layout) for layout in layouts] == [21] * 6


@pytest.mark.parametrize(("name", "count"), [("trigon_3", 8), ("junior", 14)])
def test_obstacles_that_are_hard_to_scatter_still_differ_in_every_slot(name, count):
    assert len(set(Batch(PRESETS[name].replace(obstacles=Obstacles(count)), 4, seed=1).keys())) == 4


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
def test_a_signal_stops_the_scattering_of_a_large_batch():
    rules, before = PRESETS["junior"].replace(obstacles=Obstacles(14)), signal.getsignal(signal.SIGVTALRM)
    signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.3)
        with pytest.raises(KeyboardInterrupt):
            Batch(rules, 100_000, restart=False)  # This would take an hour.
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def test_each_game_draws_a_first_piece_of_its_own():
    batch = Batch(RULES_WITH_OPTIONS[0], 200, seed=0)
    assert len({batch.game(slot).first_piece for slot in range(200)}) == 11  # X cannot cover a corner.


def test_a_given_layout_of_obstacles_stays():
    batch = played(PRESETS["obstacles_3"].replace(obstacles=Obstacles(layout=["j10,k10"])), 1, 80)
    assert batch.final_game(0).root().placed == batch.game(0).root().placed == ((3, batch.rules.move("j10,k10")),)


def test_rules_in_which_nobody_can_start_are_refused():
    rules = Rules(
        board=Board.rectangle(4, 1), starts="a1 d1", pieces=[Piece("2", "##")], obstacles=Obstacles(layout=["b1,c1"])
    )
    with pytest.raises(polyblok.RulesError, match="first move"):
        Batch(rules, 1)


def out_of_turn():
    game = Game("race")
    game.push_as("red", "t1")
    game.push(PASS)
    return game


@pytest.mark.parametrize(
    "game",
    [
        random_game("classic_3", 20),
        random_game("obstacles_3", 9, seed=4),
        Game.from_position("duo", {"blue": ["a1,a2"], "yellow": ["n14"]}, turn="yellow"),
        out_of_turn(),
    ],
    ids=repr,
)
def test_a_game_goes_into_a_slot_and_comes_back_the_same(game):
    batch = Batch(game.rules, 3, seed=0)
    batch.set_game(1, game)
    assert (batch.game(1).to_json(), batch.game(1).key) == (game.to_json(), game.key)
    check_views(batch, [batch.game(0), game, batch.game(2)], with_planes=True)
    while not batch.step(batch.random_actions()).ended[1]:
        pass
    assert batch.final_game(1).history[: len(game.history)] == game.history
    assert batch.game(1).history == ()


def test_a_slot_takes_a_game_whose_rules_are_equal_but_for_their_name():
    batch = Batch("duo", 1)
    batch.set_game(0, pickle.loads(pickle.dumps(after(PRESETS["duo"].replace(name="mine"), "e10"))))
    assert batch.game(0).key == after("duo", "e10").key


@pytest.mark.parametrize(
    ("slot", "game", "message"),
    [
        (0, Game("cover_2"), "rules .* differ"),
        (0, random_game("duo"), "is over"),
        (0, "e10", "expected a game"),
        (2, Game("duo"), "slot must be .* from 0 to 1"),
        (-1, Game("duo"), "slot must be"),
    ],
)
def test_a_slot_refuses_what_it_cannot_hold(slot, game, message):
    with pytest.raises(ArgumentError, match=message):
        Batch("duo", 2).set_game(slot, game)


def test_the_longest_game_with_passes_fits_its_slot():
    rules = Rules(board=Board.rectangle(4), starts="a1 b1 c1 d1", pieces=[Piece("1", "#", 64)], passing=True)
    batch, game = Batch(rules, 2, seed=0), Game(rules)
    while not game.is_over:
        game.push(PASS)
        action = rules.move_count
        if game.is_over:  # Only the last color that could pass places a piece.
            game.pop()
            action = game.legal_moves()[0].id
            game.push(action)
        batch.step([action, action])
    assert len(game.history) > 2 * len(game.placed)
    assert batch.final_game(0).history == batch.final_game(1).history == game.history


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (0, IllegalMoveError, "blue cannot place 1 on a1"),
        (-1, InvalidMoveError, "-1 is not an action"),
        (13729, InvalidMoveError, "13729 is not an action"),
        (2**32 + 130, InvalidMoveError, "4294967426 is not an action"),
    ],
)
def test_a_refused_action_names_its_slot_and_no_game_moves(threads, action, error, message):
    batch = Batch("duo", 6, seed=0, threads=threads)
    actions, out = batch.random_actions(), Step(*(np.ones_like(each) for each in Batch("duo", 6).step([130] * 6)))
    actions[4] = action
    with pytest.raises(error, match=f"^slot 4: {message}") as caught:
        batch.step(actions, out=out)
    assert pickle.loads(pickle.dumps(caught.value)).slot == 4
    assert [batch.game(slot).history for slot in range(6)] == [()] * 6
    assert all(array.all() for array in out)


@pytest.mark.parametrize(
    "form", [list, np.int32, np.uint16, np.uint64, lambda ids: ids.astype(">i8"), lambda ids: ids.repeat(2)[::2]]
)
def test_actions_may_be_any_whole_numbers(form):
    batch = Batch("duo", 3, seed=0)
    actions = batch.random_actions()
    batch.step(form(actions))
    assert [batch.game(slot).history[0][1].id for slot in range(3)] == actions.tolist()


@pytest.mark.parametrize(
    "actions",
    [[130.0] * 2, [True] * 2, [130], [130] * 3, [[130], [130]], [[130], []], 130, None, "ab", [], [2**70] * 2],
)
def test_actions_of_a_wrong_shape_or_type_are_refused(actions):
    with pytest.raises(ArgumentError, match="actions must"):
        Batch("duo", 2).step(actions)


def spoiled(array):
    """Arrays that must not be written in the place of this one, with the error for each."""
    read_only = np.zeros_like(array)
    read_only.flags.writeable = False
    yield read_only, "read-only"
    yield np.zeros_like(array)[1:], "shape"
    yield np.zeros_like(array)[..., None], "shape"
    yield np.zeros_like(array)[::-1], "contiguous"
    yield np.zeros_like(array).repeat(2, axis=-1)[..., ::2], "contiguous"
    yield np.zeros(array.shape, np.float64), "dtype"
    yield np.zeros(array.shape, "datetime64[s]"), "dtype"
    yield [0] * len(array), "NumPy array"
    if array.itemsize > 1:
        yield np.zeros(array.shape, array.dtype.newbyteorder()), "dtype"
        yield np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape), "aligned"


METHODS = [*READERS, "random_actions"]


@pytest.mark.parametrize("method", METHODS)
def test_a_wrong_out_is_refused_and_left_alone(method):
    call = getattr(Batch("duo", 3), method)
    for out, message in spoiled(call()):
        with pytest.raises(ArgumentError, match=f"^out .*{message}"):
            call(out=out)
        assert not any(np.asarray(out).tobytes())


@pytest.mark.parametrize("field", Step._fields)
def test_a_wrong_out_stops_a_step_before_any_game_moves(field):
    batch = Batch("duo", 3)
    step = batch.step(batch.random_actions())
    for array, message in spoiled(getattr(step, field)):
        with pytest.raises(ArgumentError, match=f"^out.{field} .*{message}"):
            batch.step(batch.random_actions(), out=step._replace(**{field: array}))
    with pytest.raises(ArgumentError, match="three arrays"):
        batch.step(batch.random_actions(), out=getattr(step, field))
    assert len(batch.game(0).history) == 1


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("rules", ["trigon_3", Rules(board=Board.rectangle(3, 1), starts="a1 c1")], ids=str)
def test_out_is_filled_whole_and_nothing_beside_it(rules, method):
    expected = getattr(played(rules, 3, 5), method)()
    room = np.full(expected.nbytes + 128, 0x55, np.uint8)
    out = room[64:-64].view(expected.dtype).reshape(expected.shape)
    assert getattr(played(rules, 3, 5, threads=2), method)(out=out) is out
    assert room.tobytes() == b"\x55" * 64 + expected.tobytes() + b"\x55" * 64


def test_ids_need_room_for_the_most_moves_and_pad_the_rest():
    batch = Batch("duo", 2)
    assert (batch.legal_ids(np.empty((2, 500), np.int32))[:, 414:] == -1).all()
    with pytest.raises(ArgumentError, match="room for 413 ids a game, but one has 414"):
        batch.legal_ids(np.empty((2, 413), np.int32))


def test_ragged_ids_use_the_start_of_an_out_that_has_room():
    batch, out = Batch("duo", 2), np.full(900, -1, np.int32)
    ids, offsets = batch.ragged_ids(out)
    assert (ids.base is out, len(ids), offsets.tolist(), set(out[828:])) == (True, 828, [0, 414, 828], {-1})
    with pytest.raises(ArgumentError, match="room for 827 ids, but the games have 828"):
        batch.ragged_ids(out[:827])


def test_more_moves_than_a_batch_keeps_are_listed_again():
    """A thread has room for the moves at one game's hundred anchors, but not for two."""
    starts = " ".join(f"{column}{row}" for column in "acegikmoqs" for row in range(1, 20, 2))
    batch = Batch(rules := Rules(board=Board.rectangle(20), starts=starts, colors=2, free_start=True), 3, threads=2)
    check_views(batch, [Game(rules)] * 3, with_planes=False)


def test_asking_for_masks_changes_no_random_action():
    asked, plain = played("classic", 9, 5), played("classic", 9, 5)
    asked.masks()
    assert asked.random_actions().tolist() == plain.random_actions().tolist()


def test_the_state_tells_apart_two_positions_that_differ_in_the_bonus_alone():
    rules = Rules(board=Board.rectangle(6), starts="a1 f6", pieces=[Piece("1", "#"), Piece("2", "##")])
    games = [Game.from_position(rules, {"blue": moves}) for moves in (["a1", "b2,b3"], ["b2,b3", "a1"])]
    states = [polyblok.batch.compact_observation(game)[2] for game in games]
    assert [polyblok.batch.state_names(rules)[at] for at in np.flatnonzero(states[1] - states[0])] == ["bonus 1"]


@pytest.mark.parametrize("threads", [1, 2])
def test_with_out_a_step_allocates_no_array_and_keeps_nothing(threads):
    batch = Batch("duo", 2048, threads=threads)
    calls = [(getattr(batch, method), getattr(batch, method)()) for method in METHODS if "masks" not in method]
    calls = [(call, np.empty((2048, 2000), np.int32) if call == batch.legal_ids else out) for call, out in calls]
    step = batch.step(calls[-1][1])
    tracemalloc.start()
    try:
        for _ in range(5):
            for call, out in calls:
                call(out=out)
            assert batch.step(out, out=step) is step
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept <= peak < len(batch)  # The smallest array has a byte for each game.


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))])
@pytest.mark.parametrize("name", ["duo", "obstacles_3"])
def test_a_copy_goes_on_as_the_batch_would(name, clone):
    batch = played(name, 4, 50, threads=2)
    twin = clone(batch)
    assert trace(twin, 50) == trace(batch, 50)


def test_a_batch_pickled_in_format_1_still_loads():
    batch = pickle.loads((DATA / "batch-1.pickle").read_bytes())
    assert trace(batch, 30) == trace(played("obstacles_3", 2, 50), 30)


def test_threads_that_share_a_batch_get_an_error_and_spoil_nothing():
    batch, clashed = Batch("duo", 256, seed=0, threads=2), threading.Event()

    def use():
        for _ in range(2000):
            try:
                batch.packed_masks()
                batch.step(batch.random_actions())
            except PolyblokError as error:
                if "another thread is using" in str(error):
                    clashed.set()
            if clashed.is_set():
                return

    users = [threading.Thread(target=use) for _ in range(3)]
    for user in users:
        user.start()
    for user in users:
        user.join()
    assert clashed.is_set()
    for slot, mask in enumerate(batch.masks()):
        assert np.flatnonzero(mask).tolist() == sorted(batch.game(slot).legal_moves().ids)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_batch_with_threads_works_after_a_fork():
    code = """if True:
        import os, signal, polyblok
        batch, unused = (polyblok.batch.Batch("duo", 8, seed=0, threads=3) for _ in range(2))
        if os.fork():
            os.wait()
        signal.alarm(60)
        del unused
        print(batch.random_actions())
    """
    child, parent = run_python("-c", code).stdout.splitlines()
    assert child == parent


@pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="counts threads in /proc")
def test_a_batch_takes_its_threads_with_it():
    before = len(os.listdir("/proc/self/task"))
    for _ in range(40):
        Batch("duo", 4, threads=4)
    assert len(os.listdir("/proc/self/task")) < before + 40


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rules": "chess"}, "not a rule set"),
        ({"games": 0}, "number of games"),
        ({"games": 10**12}, "number of games"),
        ({"games": 2.0}, "number of games"),
        ({"threads": 0}, "threads"),
        ({"seed": "1"}, "seed"),
    ],
)
def test_wrong_arguments_are_named(arguments, message):
    with pytest.raises(PolyblokError, match=message):
        Batch(**arguments)
