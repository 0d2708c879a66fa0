"""No argument crashes the interpreter, or changes a game that refused it."""

import io
import pickle
import random

import numpy as np
import pytest

import polyblok
from polyblok import ArgumentError, Color, Game, InvalidMoveError, Move, MoveList, PolyblokError
from polyblok._core.game import specialize_calls
from polyblok._core.tables import tables_for
from tests.support.playing import random_game

NOT_NUMBERS = [True, False, np.True_, 1.0, np.float64(1), float("nan"), b"a20", [1], (), {}, object(), np.array([1, 2])]
ODD = [*NOT_NUMBERS, None, -1, 0, 4, 2**31, -(2**63), 10**5000, "", "a20", "blue", "\0", polyblok.PASS]


def state(game):
    return game.key, game.history, game.turn, game.legal_moves(), game.scores()


@pytest.fixture
def game():
    game = random_game("duo", 3)
    before = state(game)
    yield game
    assert state(game) == before


@pytest.mark.parametrize("value", [*NOT_NUMBERS, None, -1, 13729, 2**32, 10**5000, Color.BLUE], ids=type)
def test_what_is_no_move_is_refused(game, value):
    for call in game.push, game.explain, game.rules.move, lambda move: game.push_as("blue", move):
        with pytest.raises(InvalidMoveError):
            call(value)
    assert not game.is_legal(value)


@pytest.mark.parametrize("other", ["classic", "junior", "trigon"])
def test_a_move_from_another_board_or_piece_set_is_refused(game, other):
    with pytest.raises(InvalidMoveError, match="another board"):
        game.push(polyblok.rules.get(other).move(game.legal_moves(piece="1")[0].id))


@pytest.mark.parametrize("kind", [np.int16, np.uint16, np.int32, np.int64, np.uint64, np.array])
def test_numpy_integers_are_ids(game, kind):
    move = game.legal_moves()[0]
    game.push(kind(move.id))
    assert game.pop() == move


@pytest.mark.parametrize("color", [*NOT_NUMBERS, Color.RED, 2, -1, 2**64, "green", "pink"], ids=type)
def test_a_color_that_the_game_lacks_is_refused(game, color):
    for call in game.legal_moves, game.points, game.can_move, game.pieces_left, lambda color: game.explain(0, color):
        with pytest.raises(ArgumentError, match=r"which has blue, yellow$"):
            call(color)


@pytest.mark.parametrize("value", [*NOT_NUMBERS, None, -1, "3"], ids=type)
def test_counts_must_be_whole_and_not_negative(game, value):
    for call in game.perft, game.divide, game.playouts, lambda n: game.perft(1, n), lambda n: game.playouts(1, 0, n):
        with pytest.raises(ArgumentError, match="must be a whole number"):
            call(value)


def test_absurd_counts_get_an_answer_or_an_error_at_once(game):
    assert game.perft(10**30) == 0
    assert game.playouts(5, seed=-(10**30), threads=10**9).shape == (5, 2)
    with pytest.raises(ArgumentError, match="memory"):
        game.playouts(10**30)
    with pytest.raises(ArgumentError, match="seed"):
        game.playouts(1, seed=1.5)


@pytest.mark.parametrize("seed", [*NOT_NUMBERS, "3"], ids=type)
def test_a_bad_seed_is_refused_even_where_nothing_is_left_to_chance(seed):
    with pytest.raises(ArgumentError, match="seed must be a whole number"):
        Game("classic", seed=seed)


def test_the_compiled_methods_of_a_game_take_no_other_object():
    for method in Game.legal_moves, Game.push, Game.pop:
        with pytest.raises(TypeError, match="doesn't apply to a 'ShuffleGame'"):
            method(polyblok.ShuffleGame())
    with pytest.raises(TypeError, match="not a subclass"):
        specialize_calls(polyblok.ShuffleGame)


def test_unknown_pieces_and_cells_are_named(game):
    with pytest.raises(ArgumentError, match="'Q' is not a piece of this set, which has 1, 2, I3"):
        game.legal_moves(piece="Q")
    with pytest.raises(ArgumentError, match="o1 is off the board"):
        game.legal_moves(covering="o1")
    with pytest.raises(ArgumentError, match="not a cell"):
        game.color_at((-1, 0))


def test_pop_at_the_start_is_an_error():
    for start in Game(), Game("obstacles_3"), Game.from_position("duo", {"blue": ["e10"]}):
        placed = start.placed
        with pytest.raises(polyblok.EmptyHistoryError):
            start.pop()
        assert start.placed == placed


def test_a_game_cannot_be_set_up_twice(game):
    with pytest.raises(PolyblokError, match="set up already"):
        game.__init__("trigon")


def poke(target):
    """Read every attribute and call every method, private ones too, with odd arguments. Returns how many raised."""
    rng, raised = random.Random(0), 0
    endless = {"perft", "divide", "playouts"}  # given a large number; their arguments are tested above
    for name in sorted(set(dir(target)) - endless - {"__class__", "__delattr__", "__setattr__", "__format__"}):
        for count in (0, *[1] * 25, *[2] * 25, 3, 4):
            try:
                found = getattr(target, name)
                if callable(found):
                    found(*rng.choices(ODD, k=count))
            except Exception:
                raised += 1
    return raised


@pytest.mark.parametrize("kind", [Game, polyblok.ShuffleGame, Move, MoveList, type(iter(Game().legal_moves()))])
def test_an_object_whose_init_never_ran_does_not_crash(kind):
    blank = kind.__new__(kind)
    assert poke(blank)
    assert kind.__name__ in repr(blank)


def test_a_subclass_that_forgets_init_is_told_so():
    class Forgetful(Game):
        def __init__(self):
            pass

    for use in (
        Game.legal_moves,
        Game.pop,
        Game.copy,
        str,
        pickle.dumps,
        lambda game: game.turn,
        lambda game: game.perft(1),
    ):
        with pytest.raises(PolyblokError, match="__init__ did not run"):
            use(Forgetful())


def test_no_method_crashes_on_odd_arguments():
    game = random_game("trigon_3", 5)
    for target in game.legal_moves(), game.legal_moves()[0], game.rules._compiled, game.rules._tables, game:
        assert poke(target)


def test_an_argument_that_changes_the_game_while_it_is_read_is_judged_afterwards():
    game = Game("duo")

    class Meddler:
        def __index__(self):
            game.push("e10")
            return game.rules.move("e10").id

    with pytest.raises(polyblok.IllegalMoveError, match="yellow cannot place 1 on e10"):
        game.push(Meddler())
    assert len(game.history) == 1


class OnlyPolyblok(pickle.Unpickler):
    """Keeps a mutated pickle from calling whatever else it happens to name."""

    def find_class(self, module, name):
        if not module.startswith("polyblok"):
            raise pickle.UnpicklingError(module)
        return super().find_class(module, name)


@pytest.mark.parametrize("make", [lambda game: game, Game.legal_moves, lambda game: game.legal_moves()[0]])
def test_a_damaged_pickle_gives_an_error_or_a_sound_object(make):
    rng, refused = random.Random(0), 0
    sound = pickle.dumps(make(random_game("junior", 20)))
    for _ in range(400):
        damaged = bytearray(sound)
        at = rng.randrange(len(damaged))
        damaged[at] = rng.choice([0, 1, 2, 5, 31, 64, 255, damaged[at] ^ 1])
        try:
            loaded = OnlyPolyblok(io.BytesIO(damaged)).load()
        except Exception:
            refused += 1
            continue
        loaded = loaded.legal_moves() if isinstance(loaded, Game) else loaded
        for move in loaded if isinstance(loaded, MoveList) else [loaded]:
            assert not isinstance(move, Move) or len(set(move.cells)) == move.size
    assert refused > 100


def test_pickled_tables_cannot_be_higher_than_any_hexagon():
    def tables(height):
        return tables_for("triangles", True, 3, (0b111,) * height, (("1", ((0, 0),), True),))

    assert tables(18) is tables(18)
    with pytest.raises(polyblok.RulesError, match="damaged"):
        tables(19)
