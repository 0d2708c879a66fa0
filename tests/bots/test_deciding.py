"""Whoever asks a bot for a move hides the cards, guards the game and checks the move."""

import threading

import pytest

import polyblok
from polyblok import Resignation, arena, bots
from polyblok.cli import selfplay
from polyblok.cli.terminal.players import TerminalGame
from tests.support.playing import random_game


class Answers:
    def __init__(self, answer):
        self.choose = answer


class Peeker:
    """Notes the piles that it is shown. A game that is dealt afresh has no history."""

    def __init__(self):
        self.piles = []

    def choose(self, game):
        assert not game.history
        self.piles.append(game.piles)
        return game.legal_moves()[0]


def test_what_a_bot_is_shown_depends_on_no_hidden_card():
    game, bot = random_game("shuffle", 30), Peeker()
    for each in game, game.redeal(game.player, 1), game.redeal(game.player, 2):
        assert bots.decide(bot, each) == game.legal_moves()[0]
    assert bot.piles[0] == bot.piles[1] == bot.piles[2] != game.piles


def test_no_caller_hands_a_bot_the_real_cards():
    name = f"{__name__}:Peeker"
    assert [game.forfeits for game in arena.Match([Peeker, "pip"], "shuffle_2", games=1).run().outcomes] == [()]
    assert selfplay.play("shuffle_2", name, 0).is_over
    play = TerminalGame(random_game("shuffle_2", 1), (None, name), 0)
    with play.bots_started():
        assert play.choice() in play.game.legal_moves()


def test_nor_does_the_gymnasium_environment():
    pytest.importorskip("gymnasium")
    env = polyblok.env.GymEnvironment("shuffle", opponent=(bot := Peeker()))
    env.reset(seed=0)
    real = []
    for _ in range(12):
        env.step(env.action_masks().argmax())
        real.append(env.game.piles[0])
    assert len(bot.piles) > 9
    assert not {piles[0] for piles in bot.piles} & set(real)


@pytest.mark.parametrize("rules", ["duo", "shuffle"])
def test_a_bot_cannot_change_the_game_or_resign_for_another(rules):
    def meddle(game):
        game.push(move := game.legal_moves()[0])
        return str(move)

    game = random_game(rules, 5)
    before = game.to_json()
    assert bots.decide(Answers(meddle), game) == game.legal_moves()[0]
    assert bots.decide(Answers(lambda game: Resignation(game.player + 1)), game) == Resignation(game.player)
    assert game.to_json() == before


@pytest.mark.parametrize(
    ("bot", "plies", "limits", "error", "cause"),
    [
        (Answers(lambda game: "a1"), 0, {}, polyblok.IllegalMoveError, "must cover e10"),
        (Answers(lambda game: None), 0, {}, polyblok.InvalidMoveError, "None is not a move"),
        (bots.Pip(), None, {}, polyblok.IllegalMoveError, "the game is over"),
        (bots.Pip, 0, {}, polyblok.ArgumentError, "expected a bot"),
        ("pip", 0, {}, polyblok.ArgumentError, "expected a bot"),
        (Peeker(), 0, {"seconds": -1}, polyblok.ArgumentError, "seconds must be"),
        (Peeker(), 0, {"stop": True}, polyblok.ArgumentError, "stop must be"),
    ],
)
def test_what_is_wrong_is_named(bot, plies, limits, error, cause):
    with pytest.raises(error, match=cause):
        bots.decide(bot, random_game("duo", plies), **limits)


def test_a_bot_that_names_the_limits_is_given_them():
    given, stop = [], threading.Event()
    bots.decide(
        Answers(lambda game, seconds, stop: given.append((seconds, stop)) or "e10"), polyblok.Game("duo"), 2, stop
    )
    assert given == [(2, stop)]
