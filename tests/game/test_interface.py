"""Every game answers all that BaseGame declares, with or without cards."""

import copy
import inspect
import pickle

import pytest

import polyblok
from polyblok import ArgumentError, BaseGame, Game, Phase, ShuffleGame
from polyblok.rules import PRESETS
from tests.support.playing import PLAIN_PRESETS, random_game, run_python


@pytest.mark.parametrize("kind", [Game, ShuffleGame])
def test_both_games_implement_every_abstract_member(kind):
    def abstract(kind):
        return {name for name, value in inspect.getmembers(kind) if getattr(value, "__isabstractmethod__", False)}

    assert {"push", "pop", "legal_moves", "history", "explain"} <= abstract(BaseGame)
    assert abstract(kind) == set()


def test_the_interface_alone_makes_no_game():
    with pytest.raises(polyblok.PolyblokError, match="new_game"):
        BaseGame("duo")


@pytest.mark.parametrize("name", PLAIN_PRESETS)
def test_without_cards_a_piece_is_always_due(name):
    game, ended = random_game(name, 3), random_game(name)
    assert (game.phase, game.placing, ended.phase, ended.placing) == (Phase.PLACE, game.turn, None, None)
    assert (game.card, game.declared, game.lifted, game.skipped, game.direction) == (None, None, None, None, 1)


def test_without_cards_a_view_has_the_shape_of_one_with_cards():
    view, with_cards = (random_game(name, 2).view(1) for name in ("classic_3", "shuffle_3"))
    assert (view.seat, view.hand, view.drawn, view.turn, view.player) == (1, (), (), with_cards.turn, 2)
    assert (view.hand_sizes, view.pile_sizes, view.discards) == ((0, 0, 0), (0, 0, 0, 0), with_cards.discards)
    assert view.placed == with_cards.placed != ()


def test_without_cards_a_redeal_is_a_copy_with_its_history():
    game = random_game("duo", 4)
    twin = game.redeal(0, seed=1)
    assert (twin.key, twin.history) == (game.key, game.history)
    twin.pop()
    assert len(game.history) == 4


@pytest.mark.parametrize("name", ["shuffle", "shuffle_2", "shuffle_3"])
def test_a_spectator_sees_no_hidden_card(name):
    game, phases = random_game(name), set()
    while game.history:
        game.pop()
        view, twin = game.view(None), game.redeal(None, seed=len(game.history))
        phases.add(view.phase)
        assert (view.seat, view.hand, twin.view(None)) == (None, (), view)
        assert twin.redeal(None, seed=0).to_json() == game.redeal(None, seed=0).to_json()
    assert Phase.PICK in phases


@pytest.mark.parametrize("name", ["duo", "shuffle_2"])
def test_a_wrong_seat_or_seed_is_refused_with_or_without_cards(name):
    game = polyblok.new_game(name)
    for call in game.view, game.redeal:
        with pytest.raises(ArgumentError, match="seat must be a whole number from 0 to 1"):
            call(2)
    with pytest.raises(ArgumentError, match="seed"):
        game.redeal(0, seed="1")


class NamedGame(Game):
    pass


class NamedShuffleGame(ShuffleGame):
    pass


@pytest.mark.parametrize("kind", [NamedGame, NamedShuffleGame])
def test_a_subclass_keeps_its_class_and_attributes_and_works_everywhere(kind):
    game = kind(seed=0)
    game.title = "Final"
    game.push(polyblok.bots.create("pip").choose(game))
    for twin in game.copy(), game.root(), game.redeal(0), copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
        assert (type(twin), twin.title) == (kind, "Final")
    assert polyblok.kit.status(game)["turn"] == "yellow"


@pytest.mark.parametrize("name", PRESETS)
def test_what_a_game_gives_is_an_action(name):
    assert all(isinstance(action, polyblok.Action) for _, action in random_game(name).history)


def test_the_typed_program_that_ci_gives_to_mypy_also_runs():
    outcome = run_python("-m", "tests.support.typed_program")
    assert (outcome.stderr, len(outcome.stdout.splitlines())) == ("", 2)
