"""What holds for all the bots."""

import copy
import pickle

import pytest
from hypothesis import given, settings

import polyblok
from polyblok import arena, bots
from polyblok.rules import PRESETS, Deck
from tests.support.playing import random_game
from tests.support.random_rules import custom_rules

QUICK = ["random", "pip", "builder", "sage:ideas=2,playouts=1", "master:ideas=3,playouts=1", "champion:simulations=4"]


def selfplay(name, rules, seed=0):
    game, bot = polyblok.new_game(rules, seed=0), bots.create(name, seed)
    while not game.is_over:
        before = game.key, game.history
        move = bot.choose(game)
        assert (game.key, game.history) == before
        assert move in game.legal_moves()
        game.push(move)
    return game


def test_each_name_is_tried_here():
    assert tuple(name.partition(":")[0] for name in QUICK) == bots.NAMES


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("name", QUICK)
def test_a_bot_plays_every_preset_and_leaves_the_game_alone(name, rules):
    assert selfplay(name, rules).result().winners


@settings(max_examples=15)
@given(custom_rules())
def test_every_bot_plays_custom_rules_with_and_without_cards(rules):
    for name in QUICK:
        for each in rules, rules.replace(deck=PRESETS["shuffle"].deck, passing=False):
            assert selfplay(name, each).result().winners or len(rules.seats) == 1


@pytest.mark.parametrize("name", QUICK)
def test_a_seed_fixes_the_play_and_a_pickled_bot_goes_on_alike(name):
    games = [selfplay(name, "duo", seed).history for seed in (1, 1, 2, 3)]
    assert games[0] == games[1]
    assert len(set(games)) > 1
    game, bot = random_game("classic", 6), bots.create(name, 0)
    bot.choose(game)
    assert pickle.loads(pickle.dumps(bot)).choose(game) == bot.choose(game)


@pytest.mark.parametrize("rules", ["shuffle", "shuffle_3", "shuffle_2"])
@pytest.mark.parametrize("name", QUICK)
def test_no_choice_depends_on_a_hidden_card(name, rules):
    for plies in range(4, 60, 4):
        game = random_game(rules, plies, seed=plies)
        assert len({bots.create(name, 0).choose(each) for each in (game, game.redeal(game.player, 9))}) == 1


@pytest.mark.parametrize("name", ["pip", "builder", "sage", "champion:simulations=60"])
def test_a_card_is_chosen_for_what_it_gains(name):
    """Only Double Play gets blue to c1 before yellow."""
    rules = PRESETS["shuffle"].replace(
        board=polyblok.Board.rectangle(4, 2), starts="a1 d2", colors=2, pieces=[polyblok.Piece("1", "#", copies=5)]
    )
    placed, cards = {"blue": ["a1"], "yellow": ["d2"]}, {0: ["reverse", "double_play"], 1: []}
    game = polyblok.ShuffleGame.from_position(rules, placed, hands=cards, piles={0: [], 1: []})
    assert {str(bots.create(name, seed).choose(game)) for seed in range(5)} == {"double_play"}


@pytest.mark.parametrize("name", ["builder", "sage", "champion:simulations=20"])
def test_a_bot_spares_its_partners_last_corner_and_takes_a_rivals(name):
    """Blue's one piece fits on b2 or d2. Those are red's and yellow's only corners."""
    board = polyblok.Board.rectangle(5, 2, holes=["b1", "d1"])
    rules = polyblok.Rules(board=board, starts="c1 e1 a1 c2", pieces=[polyblok.Piece("1", "#", copies=2)])
    placed = {"blue": ["c1"], "yellow": ["e1"], "red": ["a1"], "green": ["c2"]}
    for teams, wanted in ([[0, 2], [1, 3]], "d2"), ([[0, 1], [2, 3]], "b2"):
        game = polyblok.Game.from_position(rules.replace(teams=teams), placed)
        assert {str(bots.create(name, seed).choose(game)) for seed in range(5)} == {wanted}


def test_pip_takes_any_largest_piece():
    game = random_game("duo", 4)
    chosen = {bots.Pip(seed).choose(game) for seed in range(30)}
    assert {move.size for move in chosen} == {5}
    assert len(chosen) > 20


def test_builders_weights_decide():
    game = random_game("duo", 4)
    assert bots.Builder(0, size=-1, kept=0, taken=0).choose(game).size == 1
    taken = polyblok.bulk.features(game, ["corners_taken"])[:, 0]
    assert taken[game.legal_moves().index(bots.create("builder:size=0,kept=0", 0).choose(game))] == taken.max() > 0


@pytest.mark.parametrize(
    ("stronger", "weaker", "rules", "games"),
    [
        ("pip", "random", "cover_2", 40),
        ("builder", "pip", "cover_2", 40),
        ("sage", "builder", "cover_2", 60),
        ("champion:level=2", "master", "duo", 10),
        ("champion:level=1", "sage", "classic_2", 10),
        ("champion:level=1", "builder", "classic", 20),
        ("champion:level=1", "builder", "trigon_2", 10),
        ("champion:level=3", "pip", "shuffle_2", 4),
    ],
)
def test_a_bot_beats_the_one_below(stronger, weaker, rules, games):
    assert arena.Match([stronger, weaker], rules, games=games).run().standings[0].share > 0.6


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("wizard", "choose from random, pip"),
        (None, "not a bot"),
        ("pip:ideas=3", "no option 'ideas'"),
        ("sage:ideas", "name=number"),
        ("sage:ideas=0", "ideas must be a whole number of 1 or more"),
        ("sage:playouts=1.5", "playouts must be a whole number"),
        ("builder:size=nan", "size must be a number"),
        ("champion:seconds=0", "seconds must be a number from"),
        ("champion:simulations=500001", "from 1 to 500000"),
        ("champion:level=10", "from 1 to 9"),
        ("champion:level=2,simulations=3", "not both"),
    ],
)
def test_a_bad_name_or_option_is_named(name, cause):
    with pytest.raises(polyblok.ArgumentError, match=cause):
        bots.create(name)


@pytest.mark.parametrize("name", QUICK)
def test_there_is_no_choice_without_a_running_game(name):
    with pytest.raises(polyblok.IllegalMoveError, match="game is over"):
        bots.create(name).choose(random_game("duo"))
    with pytest.raises(polyblok.ArgumentError, match="needs a game"):
        bots.create(name).choose("duo")


def test_a_subclass_with_slots_can_be_copied():
    class Slotted(bots.Pip):
        __slots__ = ("depth",)

    bot, game = Slotted(1), random_game("duo", 2)
    bot.depth = 3
    twin = copy.deepcopy(bot)
    assert (twin.depth, twin.choose(game)) == (3, bot.choose(game))


@pytest.mark.parametrize("name", QUICK)
def test_a_deck_full_of_draw_2_is_played(name):
    """Weighing both cards at each link of such a chain would never end."""
    rules = PRESETS["shuffle_2"].replace(deck=Deck(draw_2=50, warp=0, recycle=0))
    game, bot = polyblok.new_game(rules, seed=0), bots.create(name, 0)
    offered = []
    while len(game.placed) < 10:
        offered += game.legal_moves() if game.placing is None else []
        game.push(bot.choose(game))
    assert offered.count("draw_2") >= 3
