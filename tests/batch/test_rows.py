"""Packed rows, and data sets of them."""

import random

import numpy as np
import pytest
from hypothesis import given, settings

import polyblok
from polyblok import PASS, ArgumentError, Board, FormatError, Game, Piece, Rules
from polyblok.batch import Batch, dataset
from polyblok.rules import PRESETS
from tests.support.batches import RULES_WITH_CARDS, RULES_WITH_OPTIONS, check_slots, played, played_out
from tests.support.playing import DATA, PLAIN_PRESETS, after, random_game
from tests.support.random_rules import all_polyominoes, custom_rules


def unpacked(rules, rows):
    batch = Batch(rules, len(rows), restart=False)
    batch.unpack(rows)
    return batch


def check_rows_restore_a_whole_game(rules):
    game, rng, games = Game(rules, seed=0), random.Random(0), []
    while not game.is_over:
        games.append(game.copy())
        game.push(PASS if game.can_pass and rng.random() < 0.3 else rng.choice(game.legal_moves()))
    source = Batch(rules, len(games) + 1, restart=False)
    for slot, each in enumerate([*games, game]):
        source.set_game(slot, each)
    rows = source.pack()
    batch = unpacked(rules, rows)
    check_slots(batch, [*games, game])
    assert np.array_equal(batch.pack(), rows)
    for slot in len(games) // 2, len(games) - 1, len(games):
        assert (batch.game(slot).key, batch.game(slot).history) == (batch.keys()[slot], ())

    data = dataset([game])
    assert np.array_equal(data.rows, rows[:-1])
    assert data.players.tolist() == [each.player for each in games]
    step = batch.step([*data.actions, -1])
    assert np.array_equal(batch.pack()[:-1], rows[1:])
    assert (data.scores == step.scores[-1]).all()
    assert (data.rewards == step.rewards[-1]).all()


@pytest.mark.parametrize("rules", [*PLAIN_PRESETS, *RULES_WITH_OPTIONS], ids=str)
def test_rows_restore_every_position_of_a_game(rules):
    check_rows_restore_a_whole_game(rules)


@settings(max_examples=15)
@given(custom_rules())
def test_rows_restore_every_position_under_custom_rules(rules):
    check_rows_restore_a_whole_game(rules)


@pytest.mark.parametrize("pieces", [all_polyominoes(), [Piece("1", "#", 64), Piece("2", "##", 64)]], ids=len)
def test_rows_hold_the_largest_boards_and_sets(pieces):
    check_rows_restore_a_whole_game(Rules(board=Board.rectangle(32), starts="a1 af32", pieces=pieces, passing=True))


def test_equal_positions_give_equal_rows_but_the_bonus_tells_two_apart():
    def row(scoring, moves):
        batch = Batch(PRESETS["duo"].replace(scoring=scoring), 1)
        batch.set_game(0, Game.from_position(batch.rules, {"blue": moves}))
        return batch.pack().tobytes()

    moves = ["a1", "c1,c2", "e1,e2,e3"]
    assert row("standard", moves) == row("standard", moves[::-1])
    assert row("mattel_shuffle", moves) != row("mattel_shuffle", moves[::-1])


def test_rows_go_to_chosen_slots_and_may_come_as_bytes():
    source, batch = played("classic", 2, 30), Batch("classic", 4)
    assert source.pack().shape == (2, 185)
    batch.unpack(source.pack().tobytes(), slots=[3, 1])
    assert batch.keys().tolist() == [Game().key, source.keys()[1], Game().key, source.keys()[0]]


def test_the_final_rows_are_the_games_that_ended():
    batch = played("duo", 2, 40)
    assert unpacked("duo", batch.pack(final=True)).keys().tolist() == [batch.final_game(slot).key for slot in (0, 1)]


def test_rows_of_format_1_still_open_and_are_still_written():
    with np.load(DATA / "rows-1.npz") as stored:
        for rules in [*map(PRESETS.get, ["classic", "junior", "obstacles_3", "trigon"]), *RULES_WITH_OPTIONS]:
            batch = unpacked(rules, stored[rules.name])
            assert np.array_equal(batch.keys(), stored[f"{rules.name} keys"])
            assert np.array_equal(batch.pack(), stored[rules.name])


def test_a_row_with_any_byte_changed_is_refused_and_no_slot_changes():
    rows, batch = played("duo", 2, 20).pack(), Batch("duo", 2)
    for at in range(rows.shape[1]):
        damaged = rows.copy()
        damaged[1, at] ^= 1 << at % 8
        with pytest.raises(FormatError, match="row 1 is damaged"):
            batch.unpack(damaged)
    assert batch.keys().tolist() == [Game("duo").key] * 2


def with_checksum(row):
    """As docs/arrays.md defines it."""

    def mix(bits):
        for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
            bits = (bits % 2**64 ^ bits % 2**64 >> shift) * factor
        return bits

    body = bytes(row[:-4])
    total = len(body)
    for at in range(0, len(body) + 1, 8):
        total = mix(total + int.from_bytes(body[at : at + 8], "little"))
    return body + (total % 2**32).to_bytes(4, "little")


@pytest.mark.parametrize("rules", ["classic_3", "obstacles_3", *RULES_WITH_OPTIONS, *RULES_WITH_CARDS], ids=str)
def test_a_forged_row_is_refused_or_is_a_position_that_a_game_can_have(rules):
    rng, batch, refused = random.Random(0), Batch(rules, 1, restart=False), 0
    rows = [played(rules, 1, 7).pack()[0], played_out(rules, 1).pack()[0]]
    assert with_checksum(rows[0]) == rows[0].tobytes()
    for _ in range(300):
        row = rng.choice(rows).copy()
        row[rng.randrange(5, rng.choice([14, len(row) - 4]))] = rng.randrange(rng.choice([5, 256]))
        try:
            batch.unpack(with_checksum(row))
        except FormatError as error:
            assert "position is impossible" in str(error)  # noqa: PT017
            refused += 1
        else:
            game = batch.game(0)
            assert (batch.keys()[0], len(batch.ragged_ids()[0])) == (game.key, len(game.legal_moves()))
            assert polyblok.from_json(game.to_json()).key == game.key
    assert 150 < refused < 300


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        (lambda rows: np.insert(rows[:, 1:], 0, 2, axis=1), FormatError, "row 0 has format version 2, from a later"),
        (lambda rows: np.insert(rows, 0, 2, axis=1), FormatError, "row 0 has format version 2, from a later"),
        (lambda rows: rows * 0, FormatError, "row 0 is damaged"),
        (lambda rows: Batch("cover_2", 2).pack(), FormatError, "row 0 was packed under other rules than duo"),
        (lambda rows: Batch("classic", 2).pack(), FormatError, "185 bytes each, but one of duo has 101"),
        (lambda rows: rows.tobytes()[1:], FormatError, "not a whole number of rows"),
        (lambda rows: played_out("duo", 2).pack(), ArgumentError, "row 0 is a finished game"),
        (lambda rows: rows[:1], ArgumentError, r"rows must have shape \(2, 101\)"),
        (lambda rows: rows.astype(int), ArgumentError, "dtype uint8"),
        (lambda rows: None, ArgumentError, "rows must"),
        (lambda rows: [rows[0], rows[1, :5]], ArgumentError, "rows must"),
    ],
)
def test_unusable_rows_are_refused_with_the_cause(change, error, message):
    batch = Batch("duo", 2)
    with pytest.raises(error, match=message):
        batch.unpack(change(batch.pack()))


def test_a_data_set_takes_records_and_games_and_tells_those_without_a_result():
    record, resigned = polyblok.sgf.load(DATA / "reference/records/duo.blksgf"), random_game("duo", 3)
    resigned.resign(0)
    games = [record.game(), Game("duo"), after(PRESETS["duo"].replace(name="mine"), "e10"), resigned]
    data = dataset(iter([record, *games[1:]]))
    counts = [len(games[0].history), 0, 1, 3]
    assert data.actions.tolist() == [move.id for game in games for _, move in game.placed]
    assert data.games.tolist() == np.repeat(range(4), counts).tolist()
    assert data.ended.tolist() == np.repeat([True, False, False, True], counts).tolist()
    assert data.scores.tolist() == np.repeat([game.scores() for game in games], counts, axis=0).tolist()
    assert data.rewards[-4:].tolist() == [[0, 0], [-1, 1], [-1, 1], [-1, 1]]


def test_a_move_out_of_turn_is_legal_in_its_row():
    game = after("classic", "a20")
    game.push_as("green", "a1")
    data = dataset([game])
    assert data.players.tolist() == unpacked("classic", data.rows).players().tolist() == [0, 3]


def test_given_rules_take_games_that_are_legal_under_them():
    free = PRESETS["duo"].replace(free_start=True)
    games = [after("duo", "e10"), after(free, "j5")]
    assert unpacked(free, dataset(games, free).rows).keys().tolist() == [Game(free).key] * 2
    assert dataset([], "duo").rows.shape == (0, 101)
    with pytest.raises(ArgumentError, match=r"^game 2: .* differ from the first game's"):
        dataset(games)


@pytest.mark.parametrize("games", [[], "duo.blksgf", Game(), ["e10"]], ids=repr)
def test_a_data_set_refuses_what_is_no_list_of_games(games):
    with pytest.raises(ArgumentError, match="no games|expected a"):  # noqa: RUF043
        dataset(games)


def test_a_data_set_refuses_an_on_error_that_is_no_function():
    with pytest.raises(ArgumentError, match="on_error must be a function"):
        dataset([], "duo", on_error="skip")
