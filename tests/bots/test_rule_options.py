"""Resignations, komi, round limits, first pieces and a shared hand."""

import pytest

import polyblok
from polyblok import bots
from polyblok.rules import PRESETS, Deck
from tests.support.endgames import before_the_end, minimax
from tests.support.playing import random_game

THINKING = ["pip", "builder", "sage:ideas=2,playouts=1", "champion:level=2"]


@pytest.mark.parametrize(
    "rules",
    [
        PRESETS["duo"].replace(first_piece="random", rounds=4, komi=[0, 3]),
        PRESETS["classic_teams"].replace(rounds=3, komi=[1, 0, 2, 0], first="red"),
        PRESETS["shuffle_3"].replace(deck=Deck(shared_hand=True)),
    ],
)
@pytest.mark.parametrize("name", THINKING)
def test_a_bot_plays_on_after_a_resignation_under_any_option(name, rules):
    game, bot = polyblok.new_game(rules, seed=0), bots.create(name, 0)
    while not game.is_over and len(game.placed) < 12:
        game.push(bot.choose(game))
        if len(game.placed) == 7 and not game.resigned:
            game.resign(1)
    assert 1 in game.resigned


def test_champion_does_not_measure_itself_against_a_seat_that_has_resigned():
    game = random_game(PRESETS["classic"].replace(komi=[0, 0, 0, 100]), 16)
    assert bots.analyze(game, level=2)[0].value < -50
    game.resign(3)
    best = bots.analyze(game, level=2)[0]
    assert abs(best.value) < 30
    assert best.win_chance > 0.01


def test_two_sides_that_are_left_have_their_endgame_solved():
    game = before_the_end("classic", 5)
    rival = next(color for color in game.rules.colors if color is not game.turn and game.can_move(color))
    for seat in set(range(4)) - {game.player, rival}:
        game.resign(seat)
    best = bots.analyze(game, level=5)[0]
    assert (best.exact, best.value) == (True, minimax(game, game.player))


@pytest.mark.parametrize(("rules", "komi", "gain"), [("duo", [0, 3], -3), ("classic_teams", [1, 0, 4, 2], 3)])
def test_komi_counts_in_champions_values(rules, komi, gain):
    plain, changed = (random_game(PRESETS[rules].replace(komi=each), 8) for each in ((), komi))
    values = [bots.analyze(game, moves=game.legal_moves()[:1], level=1)[0].value for game in (plain, changed)]
    assert values[1] - values[0] == pytest.approx(gain, abs=0.01)


@pytest.mark.parametrize("plies", range(4))
def test_champion_expects_no_points_from_turns_beyond_the_round_limit(plies):
    """Each side can place five cells at every turn that is left."""
    game = random_game(PRESETS["duo"].replace(rounds=3), plies)
    turns_left = [3 - (plies + 1 - seat) // 2 for seat in range(2)]
    blue, yellow = (score + 5 * turns for score, turns in zip(game.scores(), turns_left, strict=True))
    assert bots.analyze(game, level=2)[0].values[0] == pytest.approx(blue - yellow, abs=0.5)
