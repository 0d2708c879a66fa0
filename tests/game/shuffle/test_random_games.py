"""What must hold in every game, over thousands of random ones."""

import copy
import pickle
import random
from collections import Counter

import pytest

import polyblok
from polyblok import Card, Phase, ShuffleGame

PRESETS = ["shuffle", "shuffle_3", "shuffle_2"]
MOST_DECISIONS = 4 * (21 + 14 * 3)  # each color's pieces, and at most three more decisions for each card


def assert_conserved(game):
    rules, view = game.rules, game.view(game.player or 0)
    cards = [Counter(pile + discards) for pile, discards in zip(game.piles, view.discards, strict=True)]
    for seat, hand in enumerate(game.hands):
        cards[seat].update(hand)
    if view.drawn:
        cards[-1 if game.turn is rules.shared else game.player].update(view.drawn)
    assert cards == [Counter(rules.deck.cards * (4 // len(cards)))] * len(cards)
    for color in rules.colors:
        down = [move.piece for owner, move in view.placed if owner is color]
        assert sorted([*down, *game.pieces_left(color)]) == sorted(rules.pieces.names)


@pytest.mark.parametrize("name", PRESETS)
def test_every_game_has_actions_until_it_ends_conserves_all_and_pops_back(name):
    rng = random.Random(name)
    for seed in range(700):
        game, trail = ShuffleGame(name, seed=seed), []
        looked_at = {0, rng.randrange(100), rng.randrange(150)}

        def state(game=game, trail=trail, looked_at=looked_at):
            key = game.key if len(trail) in looked_at else None
            return game.turn, game.player, game.phase, game.direction, game.scores(), len(game.legal_moves()), key

        while not game.is_over:
            assert game.legal_moves()
            assert len(trail) < MOST_DECISIONS
            if len(trail) in looked_at:
                assert_conserved(game)
            action = rng.choice(game.legal_moves())
            trail.append((action, state()))
            game.push(action)
        assert_conserved(game)
        assert not game.legal_moves()
        while trail:
            assert trail.pop() == (game.pop(), state())


@pytest.mark.parametrize("name", PRESETS)
def test_every_card_takes_effect_in_random_games(name):
    rng, seen = random.Random(name), set()
    for seed in range(10):
        game = ShuffleGame(name, seed=seed)
        while not game.is_over:
            card, color, before = game.card, game.turn, game.copy()
            action = rng.choice(game.legal_moves())
            game.push(action)
            beyond_the_plain_rule = before.phase == "place" and action not in before.without_cards().legal_moves(color)
            effects = {
                Card.SKIP: card == "skip" and game.skipped is not None,
                Card.REVERSE: action == "reverse" and game.direction == -before.direction,
                Card.DRAW_2: game.phase == "pick",
                Card.WILD: card == "wild" and beyond_the_plain_rule,
                Card.DOUBLE_PLAY: card == game.card == "double_play",
                Card.EDGE_TO_EDGE: card == "edge_to_edge" and beyond_the_plain_rule,
                Card.WARP: before.phase == "relocate" and game.placed[-1] == (before.lifted.color, action),
                Card.RECYCLE: card == "recycle" and len(game.placed) < len(before.placed),
            }
            seen |= {card for card, took_effect in effects.items() if took_effect}
    assert seen == set(Card)


def everything(game):
    views = [game.view(seat) for seat in range(len(game.rules.seats))]
    return game.key, game.history, game.piles, views, game.scores(), list(game.legal_moves()[:50])


@pytest.mark.parametrize("name", PRESETS)
def test_text_json_pickle_and_copies_round_trip_in_every_phase(name):
    rng, seen = random.Random(name), Counter()
    for seed in range(8):
        game = ShuffleGame(polyblok.rules.get(name).replace(scoring="mattel_shuffle"), seed=seed)
        by_text = game.copy()
        while True:
            seen[game.phase, game.card] += 1
            if seen[game.phase, game.card] % 40 == 1:
                for original in game, game.redeal(0, seed):
                    twins = polyblok.from_json(original.to_json()), pickle.loads(pickle.dumps(original))
                    for twin in *twins, copy.deepcopy(original):
                        assert everything(twin) == everything(original)
            if game.is_over:
                break
            action = rng.choice(game.legal_moves())
            game.push(pickle.loads(pickle.dumps(action)))
            by_text.push(str(action))
        assert everything(by_text) == everything(game)
    assert {phase for phase, _ in seen} == {*Phase, None}
