"""Views, fresh deals, previews, texts, set-ups and saved games."""

import dataclasses
import json
import random

import pytest

import polyblok
from polyblok import ArgumentError, Card, Color, FormatError, InvalidMoveError, Lift, RulesError, ShuffleGame
from tests.support.diagrams import BLUE, BLUE_STUCK, CORNERS, RED, TWO_EACH, YELLOW, play, position, refusal, texts
from tests.support.playing import DATA, random_game, run_python

SAMPLE = DATA / "games" / "shuffle-v1.json"


def test_new_game_gives_the_class_that_the_rules_need():
    assert type(polyblok.new_game("shuffle_2")) is ShuffleGame
    with pytest.raises(RulesError, match="without cards"):
        ShuffleGame("duo")


def test_a_seed_fixes_the_deal_in_every_version():
    piles = ShuffleGame(seed=1).piles
    assert [list(pile) for pile in piles] == json.loads(SAMPLE.read_text())["start"]["piles"]
    assert len({*piles, *ShuffleGame(seed=2).piles, *ShuffleGame().piles}) == 12


def test_every_card_is_as_likely_on_top():
    tops = [pile[0] for seed in range(700) for pile in ShuffleGame(seed=seed).piles]
    for card in Card:
        assert tops.count(card) == pytest.approx(200 * polyblok.rules.Deck().cards.count(card), rel=0.2)


def two_deals(*actions):
    """Two games that differ only in what seat 1 has not seen."""
    return [
        play(position("shuffle", TWO_EACH, hands={0: ["draw_2", card], 1: ["wild"]}, seed=seed), *actions)
        for seed, card in enumerate(["skip", "warp"])
    ]


@pytest.mark.parametrize("actions", [(), ("draw_2",)])
def test_a_view_gives_away_no_other_hand_no_drawn_card_and_no_piles_order(actions):
    one, other = two_deals(*actions)
    assert one.view(1) == other.view(1)
    assert one.view(0) != other.view(0)
    assert (one.view(1).hand, one.view(1).drawn) == (("wild",), ())


def test_a_view_is_a_frozen_snapshot():
    game = ShuffleGame()
    view = game.view(0)
    game.push("a20")
    assert (view.placed, view.hand) == ((), ())
    with pytest.raises(dataclasses.FrozenInstanceError):
        view.hand = ()


@pytest.mark.parametrize("actions", [(), ("draw_2",)])
def test_a_redeal_does_not_depend_on_the_hidden_cards(actions):
    one, other = two_deals(*actions)
    assert one.key != other.key
    assert one.redeal(1, seed=5).to_json() == other.redeal(1, seed=5).to_json()
    assert len({one.redeal(1, seed).hands for seed in range(9)}) > 5


@pytest.mark.parametrize("name", ["shuffle", "shuffle_3", "shuffle_2"])
def test_a_redeal_looks_the_same_to_its_seat_and_can_be_played_out(name):
    for plies in range(0, 190, 7):
        game, seat = random_game(name, plies, seed=plies), plies % 2
        key, twin = game.key, game.redeal(seat, plies)
        assert (twin.view(seat), twin.history, twin.scores()) == (game.view(seat), (), game.scores())
        while not twin.is_over:
            twin.push(twin.legal_moves()[0])
        assert game.key == key


def test_a_redeal_keeps_the_card_that_its_seat_put_under_the_pile():
    game = position("shuffle", CORNERS, hands={0: ["draw_2"]}, piles={0: ["skip", "reverse", "wild", "warp", "wild"]})
    play(game, "draw_2", "skip")
    for known in game, game.redeal(0, 1), polyblok.from_json(game.redeal(0, 1).to_json()):
        assert {known.redeal(0, seed).piles[0][-1] for seed in range(20)} == {"reverse"}
    assert {game.redeal(1, seed).piles[0][-1] for seed in range(20)} == {"reverse", "wild", "warp"}


def test_a_redeal_leaves_a_color_on_turn_the_card_that_it_must_be_holding():
    game = position("shuffle", BLUE_STUCK, hands={0: ["wild", "skip"]})
    assert all({"wild", "edge_to_edge"} & set(game.redeal(1, seed).hands[0]) for seed in range(30))


def test_preview_gives_what_would_be_legal_and_changes_nothing():
    for card in set(Card) - {Card.DRAW_2}:
        game = position("shuffle", TWO_EACH, hands={0: [card]})
        key, after = game.key, play(game.copy(), card)
        assert game.preview(card) == after.legal_moves()
        if after.phase != "place":
            choice = after.legal_moves()[-1]
            assert game.preview(card, choice) == play(after, choice).legal_moves()
        assert (game.key, game.history) == (key, ())


def test_preview_shows_no_hidden_card_and_nothing_of_the_next_turn():
    game = position("shuffle", CORNERS, hands={0: ["draw_2"]})
    assert game.preview("draw_2") == game.legal_moves(BLUE)
    assert game.preview("skip", "b5,b4") == ()


def test_preview_is_empty_for_a_card_that_leads_to_no_placement():
    game = position("shuffle", BLUE_STUCK, hands={0: ["wild", "recycle"]})
    assert (game.preview("recycle"), BLUE in game.preview("wild")) == ((), False)


def test_preview_is_refused_when_no_card_is_due():
    with pytest.raises(polyblok.IllegalMoveError, match="blue must place a piece"):
        ShuffleGame().preview("wild")


def test_a_colors_moves_follow_the_card_only_while_its_piece_is_due():
    game, plain = position("shuffle", CORNERS, hands={0: ["edge_to_edge"]}), position("classic", CORNERS)
    assert game.legal_moves(BLUE) == plain.legal_moves(BLUE)
    assert (game.explain("b5,b4", BLUE), game.explain("b6,c6", BLUE).reason) == (None, "own_edge")
    game.push("edge_to_edge")
    assert (game.explain("b6,c6", BLUE), game.legal_moves(BLUE)) == (None, game.legal_moves())
    assert game.legal_moves(RED) == plain.legal_moves(RED)


def test_piece_and_covering_filter_lifts_and_leave_no_card():
    game = position("shuffle", TWO_EACH, hands={0: ["warp"]})
    assert not game.legal_moves(piece="2")
    game.push("warp")
    assert texts(game.legal_moves(piece="2")) == {"lift e6,f6", "lift f2,f3", "lift b2,c2"}
    assert texts(game.legal_moves(covering="f6")) == {"lift e6,f6"}
    game.push("lift f6")
    assert (len(game.legal_moves(piece="2")), len(game.legal_moves(piece="I3"))) == (1, 0)


def test_without_cards_is_the_plain_game_with_the_same_pieces_and_points():
    for plies in range(0, 170, 13):
        game = random_game(polyblok.rules.get("shuffle").replace(scoring="mattel_shuffle"), plies, seed=plies)
        plain = game.without_cards()
        assert (type(plain), set(plain.placed), plain.scores()) == (polyblok.Game, set(game.placed), game.scores())
        assert plain.turn == game.turn or not game.legal_moves(game.turn)


@pytest.mark.parametrize("text", ["edge_to_edge", "Edge to Edge", " EDGE-TO-EDGE\n"])
def test_a_card_is_read_as_people_write_it(text):
    assert play(position("shuffle", CORNERS, hands={0: [text]}), text).card is Card.EDGE_TO_EDGE


def test_history_and_pop_give_each_kind_of_action():
    game = play(position("shuffle", TWO_EACH, hands=[["warp"], ["wild"]]), "warp", "LIFT f6", "f5,f6", "c4,d4,e4")
    play(game, "wild", "green")
    assert [(color, type(action)) for color, action in game.history] == [
        *[(BLUE, kind) for kind in (Card, Lift, polyblok.Move, polyblok.Move)],
        *[(YELLOW, kind) for kind in (Card, Color)],
    ]
    assert [action for _, action in reversed(game.history)] == [game.pop() for _ in range(6)]
    with pytest.raises(polyblok.EmptyHistoryError):
        game.pop()


@pytest.mark.parametrize(
    "value", ["", "joker", "lift", "lift it", None, 1.5, True, -1, 10**30, (BLUE, "a1"), Lift(9, 0)]
)
def test_what_is_no_action_is_invalid(value):
    game = ShuffleGame()
    with pytest.raises(InvalidMoveError):
        game.push(value)
    assert not game.is_legal(value)


def test_a_lift_must_name_one_piece_on_the_board():
    game = play(position("shuffle", TWO_EACH, hands={0: ["recycle"]}), "recycle")
    for lift in "lift d4", "lift a7,b6", "lift z99", Lift(BLUE, game.rules.move("d4")):
        assert refusal(game, lift) == "cannot_lift"


def test_a_game_that_was_never_set_up_says_so():
    game = ShuffleGame.__new__(ShuffleGame)
    for call in game.legal_moves, game.pop, game.copy, game.to_json, lambda: game.push(0), lambda: game.view(0):
        with pytest.raises(polyblok.PolyblokError, match="never set up"):
            call()


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ({"hands": {0: ["skip", "skip"]}}, "blue is given 2 skip cards, but its deck has 1"),
        ({"hands": {0: ["skip", "wild", "warp"]}}, "at most two"),
        ({"hands": {4: []}}, "a seat in hands"),
        ({"hands": {0: "wild"}}, "a list of cards"),
        ({"piles": {0: ["joker"]}}, "'joker' is not a card"),
        ({"piles": 3}, "piles must map seats"),
        ({"direction": 0}, "1 or -1"),
    ],
)
def test_a_set_up_with_impossible_cards_is_refused(cards, cause):
    with pytest.raises(ArgumentError, match=cause):
        position("shuffle", CORNERS, **cards)


def test_the_key_is_the_same_in_another_process():
    code = "import polyblok; g = polyblok.ShuffleGame(seed=3); g.push('a20'); print(g.key)"
    assert int(run_python("-c", code).stdout) == play(ShuffleGame(seed=3), "a20").key


def test_the_stored_sample_still_loads():
    game = polyblok.from_json(SAMPLE.read_bytes())
    assert (game.turn, game.phase, str(game.lifted), game.scores()) == (
        BLUE,
        "relocate",
        "lift h6,g7,h7,i7,h8",
        (-61, -53, -49, -51),
    )
    assert json.loads(game.to_json())["moves"] == json.loads(SAMPLE.read_text())["moves"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"piles": [[]] * 4}, "the cards of blue are not those of the rules' deck"),
        ({"hands": []}, "'hands' must be 4 lists"),
        ({"phase": "relocate"}, "'card' does not fit"),
        ({"phase": "relocate", "card": "warp"}, "'lifted' does not fit"),
        ({"phase": "card"}, "blue is on turn but can do nothing"),
        ({"direction": 2}, "'direction' cannot be 2"),
        ({"joker": 1}, "no field 'joker'"),
    ],
)
def test_a_damaged_start_is_refused_with_the_cause(damage, cause):
    data = json.loads(SAMPLE.read_text())
    data["start"] |= damage
    with pytest.raises(FormatError, match=cause):
        polyblok.from_json(json.dumps(data))


def test_any_value_in_any_field_of_the_start_gives_a_format_error_or_a_game_that_can_be_finished():
    values = [
        None,
        True,
        -1,
        2**70,
        0.5,
        "",
        "red",
        "warp",
        "lift",
        [],
        ["red"],
        ["red", "a1"],
        [[]],
        [["wild"]] * 4,
        {},
    ]
    fields = "turn phase hands piles discards drawn direction opened single_last shared_seat skipped card declared"
    data = json.loads(play(position("shuffle", TWO_EACH, hands=[["warp"]]), "warp", "lift f6").redeal(0, 0).to_json())
    finished = 0
    for key in [*fields.split(), "lifted", "second", "buried_by"]:
        for value in values:
            try:
                game = polyblok.from_json(json.dumps({**data, "start": {**data["start"], key: value}}))
            except FormatError:
                continue
            while not game.is_over:
                game.push(random.Random(0).choice(game.legal_moves()))
            finished += 1
    assert 0 < finished < 40


@pytest.mark.parametrize("yellow", ["t20", "b19"], ids=["with a plain move", "without"])
def test_the_refusal_of_a_card_is_the_same_whatever_is_held(yellow):
    placed = {"blue": ["a20"], "yellow": [yellow], "red": ["t1"], "green": ["a1"]}
    games = [ShuffleGame.from_position("shuffle", placed, hands={0: ["wild", other]}) for other in Card]
    for card in Card:
        refusals = {game.explain(card) for game in games} - {None}
        assert len(refusals) == (card is not Card.WILD)
        assert not any(other in refusal.message for refusal in refusals for other in set(Card) - {card})
