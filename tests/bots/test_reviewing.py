import json
import threading

import pytest

import polyblok
from polyblok import Color, bots, bulk, sgf
from tests.support.endgames import before_the_end
from tests.support.playing import after, random_game


def test_a_solved_move_loses_exactly_what_the_solver_says():
    game = before_the_end("duo", 4)
    leads = bulk.solve(game, every_move=True).leads
    game.push(worst := list(leads)[-1])
    [move] = bots.review(game, [len(game.history)], level=1)
    assert (move.number, move.played, move.exact) == (len(game.history), worst, True)
    assert move.loss == leads[move.best] - leads[worst] == max(leads.values()) - min(leads.values()) > 0
    assert json.loads(json.dumps(move.to_data()))["mark"] == move.mark is not None


@pytest.mark.parametrize(
    ("loss", "exact", "mark"),
    [
        (0, True, None),
        (1, True, "doubtful"),
        (1.9, False, None),
        (2, False, "doubtful"),
        (5, False, "bad"),
        (9.97, False, "very bad"),  # It is shown as 10.0.
        (10, True, "very bad"),
    ],
)
def test_a_mark_goes_by_the_loss(loss, exact, mark):
    assert bots.ReviewedMove(1, Color.BLUE, 0, polyblok.PASS, polyblok.PASS, loss, exact).mark == mark


def test_a_game_and_its_record_get_the_same_review_and_do_not_change():
    game = random_game("duo", 4)
    record, saved = sgf.Record.from_game(game), sgf.dumps(game)
    moves = bots.review(game, level=1)
    assert moves == bots.review(record, level=1)
    assert [(move.color, move.played) for move in moves] == list(game.history)
    assert sgf.dumps(record) == sgf.dumps(game) == saved


def test_a_pass_is_reviewed():
    [move] = bots.review(after("race", "a20", "pass"), [2], level=1)
    assert (move.color, move.played) == (Color.YELLOW, polyblok.PASS)


def test_a_review_does_not_depend_on_the_cards_that_the_seat_could_not_see():
    game = random_game("shuffle", 24)
    while game.phase != "place":
        game.pop()
    deals = [game.redeal(game.player, seed=seed) for seed in (1, 2)]
    assert deals[0].hands != deals[1].hands
    for deal in deals:
        deal.push(min(game.legal_moves(), key=lambda move: move.size))
    [first], [second] = (bots.review(deal, [len(deal.history)], level=3) for deal in deals)
    assert first == second
    assert first.loss > 0


def test_a_stop_keeps_the_moves_that_are_done():
    stop, seen = threading.Event(), []
    moves = bots.review(random_game("duo", 6), level=1, stop=stop, on_move=lambda move: (seen.append(move), stop.set()))
    assert [move.number for move in moves] == [1]
    assert moves == seen


def test_annotating_adds_to_a_record_once_and_keeps_what_it_has():
    record = sgf.loads("(;GM[Blokus Duo](;B[e10]C[Mine]IT[];W[j5];AB[a1,b1,c1]B[f11,f12])(;B[e10,e11]))")
    moves = bots.review(record, annotate=True, level=2)
    _, first, second, third = record.main_line()
    assert all(move.mark for move in moves)
    assert first.comment == f"Mine\nReview: this loses about {moves[0].loss:.1f} points. Better is {moves[0].best}."
    assert [first.mark, second.mark, third.mark] == ["interesting", moves[1].mark, moves[2].mark]
    assert [str(node.move) for node in record.root.children] == ["e10", "e10,e11", str(moves[0].best)]
    assert [node.move for node in first.children] == [second.move, moves[1].best]
    assert second.children == [third]  # The better move was sought with that piece on the board.
    written = sgf.dumps(record)
    bots.review(record, annotate=True, level=2)
    assert sgf.dumps(record) == written


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "duo"}, "a game or a record"),
        ({"annotate": True}, "Record.from_game"),
        ({"numbers": [2]}, "no move 2: the game has 1 move$"),
        ({"numbers": [0]}, "1 or more"),
        ({"numbers": 1}, "a list of move numbers"),
        ({"on_move": 1}, "on_move must be a function"),
        ({"level": 10}, "level must be"),
    ],
)
def test_a_bad_argument_is_named(options, cause):
    with pytest.raises(polyblok.ArgumentError, match=cause):
        bots.review(**{"game": after("duo", "e10"), **options})
