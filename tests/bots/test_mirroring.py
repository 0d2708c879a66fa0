"""A rival who answers each move with its image."""

import pytest

import polyblok
from polyblok import Board, bots
from polyblok.batch.symmetry import motions
from polyblok.rules import PRESETS

DUO = PRESETS["duo"]


def copy_champion(rules, motion, seed, opening=()):
    """Return the game at its end, or at the first move that cannot be copied."""
    game, champion = polyblok.Game(rules), bots.Champion(seed, level=2)
    image, opening = dict(motions(game.rules.board))[motion], iter(opening)
    while not game.is_over:
        move = game.rules.move(next(opening, None) or champion.choose(game))
        game.push(move)
        if not game.is_legal(copied := [image[cell] for cell in move.cells]):
            break
        game.push(copied)
    return game


@pytest.mark.parametrize(
    ("rules", "motion"),
    [
        ("duo", "turn 180"),
        ("duo", "flip, turn 90"),
        ("junior", "turn 180"),
        ("classic_2", "flip"),
        ("classic_2", "turn 90"),
        ("trigon_2", "turn 180"),
        (DUO.replace(starts="a14 n1"), "turn 180"),
        (DUO.replace(board=Board.rectangle(12, 8), starts="a8 l1"), "turn 180"),
        (DUO.replace(board=Board.rectangle(6, 6), starts="a6 f1"), "turn 180"),
        (DUO.replace(board=Board.rectangle(9, 9), starts="a9 i1"), "turn 180"),
    ],
)
def test_champion_soon_makes_a_move_that_cannot_be_copied(rules, motion):
    for seed in range(3):
        game = copy_champion(rules, motion, seed)
        assert not game.is_over
        assert len(game.history) <= 4 * len(game.rules.colors)


@pytest.mark.parametrize("opening", ["e10", "a10,b10,c10,d10,e10", "f9,g9,e10,f10,f11"])
def test_so_it_does_after_an_opening_that_was_not_its_own(opening):
    assert len(copy_champion("duo", "turn 180", 0, [opening]).history) <= 7


def test_it_plays_on_where_no_move_can_meet_its_image():
    board = Board.rectangle(8, 8, holes=["d4", "d5", "e4", "e5"])
    game = copy_champion(DUO.replace(board=board, starts="a8 h1"), "turn 180", 0)
    assert game.result().winners == (0, 1)
