"""Nothing that the kit gives a seat depends on a card that the seat has not seen."""

import contextlib
import json
import random

import pytest

import polyblok
from polyblok import Card, Color, Phase, Resignation, kit
from polyblok.rules import Deck
from tests.support.diagrams import small

RULES = {
    "four": small("shuffle", 9),
    "three": small("shuffle_3", 9),
    "two": small("shuffle_2", 9),
    "shared hand": small("shuffle_3", 9, deck=Deck(shared_hand=True)),
}


def shown(game, seat):
    """The snapshot, and the refusal of every card, color and lift and of a placement."""
    tries = [*Card, *Color, "e5", *(f"lift {move}" for _, move in game.placed[-3:])]
    refusals = [kit.explain(game, each, seat=seat) for each in tries]
    return kit.snapshot(game, seat), refusals, [kit.explain_words(game, words, seat=seat) for words in ("F e5", "skip")]


def random_play(rules, rng):
    game = polyblok.new_game(rules, seed=rng.getrandbits(32))
    while not game.is_over:
        seat = rng.randrange(len(rules.seats))
        resigns = rng.random() < 0.01 and seat not in game.resigned
        game.push(Resignation(seat) if resigns else rng.choice(game.legal_moves()))
        yield game


@pytest.mark.parametrize("name", RULES)
def test_a_snapshot_and_refusals_do_not_change_with_a_redeal(name):
    rng = random.Random(name)
    for game in random_play(RULES[name], rng):
        seat = rng.choice([game.player, None, *range(len(game.rules.seats))])
        assert shown(game.redeal(seat, rng.getrandbits(32)), seat) == shown(game, seat)


def test_a_spectator_is_refused_what_the_deciding_seat_may_do():
    game = polyblok.Game("duo")
    for explain in kit.explain, kit.explain_words:
        assert (explain(game, "e10"), explain(game, "e10", seat=0)) == (None, None)
        assert explain(game, "e10", seat=None)["reason"] == "not_your_turn"


@pytest.mark.parametrize("name", RULES)
def test_without_a_seat_no_answer_depends_on_a_hidden_card(name):
    def answers(game):
        words = [*Card, "w", "D", "draw 2", "edge to", "red"]
        found = [kit.explain(game, each) for each in [*Card, "Edge-to-Edge", *Color, "e5"]]
        for word in words:
            with contextlib.suppress(polyblok.InvalidMoveError):
                found.append((word, kit.explain_words(game, word)))
        return found

    rng, reasons = random.Random(0), set()
    for game in random_play(RULES[name], rng):
        assert answers(game.redeal(None, rng.getrandbits(32))) == answers(game)
        reasons.add((kit.explain(game, "wild") or {}).get("reason"))
    assert "hidden_card" in reasons


@pytest.mark.parametrize("rules", ["classic", "shuffle"])
def test_a_seat_may_resign_for_itself_at_any_turn_and_for_no_other(rules):
    game = polyblok.new_game(rules, seed=0)
    allowed = [
        (seat, of) for seat in (None, 0, 1) for of in (0, 1) if not kit.explain(game, Resignation(of), seat=seat)
    ]
    assert allowed == [(0, 0), (1, 1)]


def views(game, seat):
    game, seen = game.copy(), [game.view(seat)]
    while game.history:
        game.pop()
        seen.append(game.view(seat))
    return seen


def dealt_otherwise(game, seat, rng):
    """The same game from other piles: cards change places wherever that alters no decision and none of its views."""
    saved, seen, twin = json.loads(game.to_json()), views(game, seat), game
    for _ in range(15):
        pile, left = rng.choice(list(zip(saved["start"]["piles"], game.piles, strict=True)))
        a, b = len(pile) - len(left) - rng.randrange(2) - 1, rng.randrange(len(pile))  # a was drawn lately
        pile[a], pile[b] = pile[b], pile[a]
        try:
            if views(candidate := polyblok.from_json(json.dumps(saved)), seat) == seen:
                twin = candidate
                continue
        except polyblok.FormatError:
            pass
        pile[a], pile[b] = pile[b], pile[a]
    return twin


@pytest.mark.parametrize("name", RULES)
def test_events_do_not_change_with_another_deal_that_the_seat_cannot_tell_apart(name):
    rng, other_deals = random.Random(name), 0
    for game in random_play(RULES[name], rng):
        if len(game.history) % 10 == 0 or game.phase is Phase.PICK:
            seat = rng.choice([None, *range(len(game.rules.seats))])
            twin = dealt_otherwise(game, seat, rng)
            assert kit.events(twin, 0, seat) == kit.events(game, 0, seat)
            assert shown(twin, seat) == shown(game, seat)
            other_deals += (twin.hands, twin.view(game.player).drawn) != (game.hands, game.view(game.player).drawn)
    assert other_deals >= 3
