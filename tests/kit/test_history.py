import pytest

import polyblok
from polyblok import kit
from tests.support.diagrams import CORNERS, TWO_EACH, play, position
from tests.support.playing import after, random_game


def told(game, since=0, seat=None):
    return [event["text"] for event in kit.events(game, since, seat)]


@pytest.mark.parametrize("rules", polyblok.rules.PRESETS)
def test_the_events_rebuild_the_board_and_can_be_fetched_in_parts(rules):
    game = random_game(rules)
    events, pieces = kit.events(game, seat=0), kit.pieces(game.root())
    for event in events:
        if event["kind"] == "lift":
            pieces.remove(event["piece"])
        elif event["piece"]:
            pieces.append(event["piece"])
        assert event["text"].startswith(event["color"] or "the game is over")
    assert pieces == kit.pieces(game)
    assert {event["step"] for event in events} == set(range(1, len(game.history) + 1))
    assert [event["kind"] for event in events].index("end") == len(events) - 1
    later = kit.events(game, len(game.history) - 7, 0)
    for _ in range(7):
        game.pop()
    assert kit.events(game, seat=0) + later == events
    assert kit.events(game, len(game.history)) == kit.events(game, 1000) == []


@pytest.mark.parametrize("rules", ["classic", "shuffle", "shuffle_3"])
def test_going_out_and_coming_back_keep_step_with_the_status(rules):
    game, out = random_game(rules, seed=5), set()
    game.pop()
    while game.card:
        game.pop()
    for event in kit.events(game):
        out ^= {event["color"]} if event["kind"] in ("out", "back") else set()
    assert out == set(kit.status(game)["out"]) != set()


def test_a_pass_and_a_move_out_of_turn_are_told():
    game = after("race", "pass")
    game.push_as("green", "a1")
    assert [(event["text"], event["seat"]) for event in kit.events(game)] == [
        ("blue passes", 0),
        ("green places 1 on a1", 3),
    ]


def test_cards_are_named_only_to_the_seat_that_saw_them():
    game = position("shuffle", CORNERS, hands={0: ["draw_2", "wild"]}, piles={0: ["skip", "warp", "reverse"]})
    play(game, "draw_2", "skip", "b4,b5")
    assert list(zip(told(game, seat=0), told(game, seat=1), strict=True)) == [
        ("blue plays Draw 2",) * 2,
        ("blue draws Skip and Warp", "blue draws 2 cards"),
        ("blue plays Skip",) * 2,
        ("blue puts Warp under the pile", "blue puts a card under the pile"),
        ("blue places 2 on b4,b5",) * 2,
        ("blue draws Reverse", "blue draws a card"),
        ("yellow loses its turn",) * 2,
    ]
    assert [event["cards"] for event in kit.events(game)][:4] == [["draw_2"], [None, None], ["skip"], [None]]


def test_warp_says_whose_piece_went_from_where_to_where():
    game = play(position("shuffle", TWO_EACH, hands={0: ["warp"]}), "warp", "lift f6", "f5,f6")
    assert told(game, 1) == ["blue lifts yellow's 2 from e6,f6", "blue moves yellow's 2 to f5,f6"]
    [event] = kit.events(game, 2)
    assert (event["piece"]["owner"], event["origin"]["move"], event["piece"]["move"]) == ("yellow", "e6,f6", "f5,f6")


@pytest.mark.parametrize(
    ("actions", "sentence"),
    [
        (["warp"], "blue has no piece to lift, so Warp has no effect"),
        (["draw_2"], "blue has no card to draw, so Draw 2 has no effect"),
        (["reverse"], "blue reverses the direction of play"),
        (["wild", "red"], "blue declares red"),
        (["recycle", "lift a6"], "blue takes back its 1 from a6"),
    ],
)
def test_what_a_card_does_is_told(actions, sentence):
    assert told(play(position("shuffle", CORNERS, hands={0: actions[:1]}, piles={0: []}), *actions))[-1] == sentence


def test_a_double_play_without_room_for_the_second_piece_says_so():
    game = position("shuffle", CORNERS, rules={"pieces": "1 2 I5"}, hands={0: ["double_play"]}, piles={0: []})
    assert told(play(game, "double_play", "b4,b5"), 1)[1:] == [
        "blue has no room for a second piece",
        "blue has no move",
    ]


def test_the_shared_colors_card_is_turned_up_for_all():
    game = position("shuffle_3", CORNERS, "red", hands={2: []}, piles={2: [], 3: ["wild"]})
    event = kit.events(play(game, "e2,e3"))[-1]
    assert (event["text"], event["cards"], event["seat"]) == ("green turns up Wild", ["wild"], game.player)


def test_a_resignation_is_told_whoevers_turn_it_is():
    game = after("classic_teams", "a20")
    for seat in 0, 2:
        game.resign(seat)
    assert told(game, 1) == [
        "blue resigns",
        "red resigns",
        "the game is over: blue and red resigned, and yellow+green wins",
    ]
    assert [event["seat"] for event in kit.events(game, 1)] == [0, 2, None]
    game.pop()
    assert [kit.status(game)[key] for key in ("resigned", "out", "skipped")] == [[0], ["blue"], []]


def test_a_piece_that_warp_holds_goes_back_when_its_owner_resigns():
    game = play(position("shuffle", TWO_EACH, hands={0: ["warp"]}), "warp", "lift f6")
    game.resign(1)
    assert told(game, 2) == ["yellow resigns", "yellow gets its 2 back on e6,f6"]


def test_the_last_round_and_its_end_are_told():
    game = after(polyblok.rules.get("duo").replace(rounds=1), "e10", "j5,j6")
    assert told(game)[1::2] == ["blue has no turn left", "the game is over after its last round: yellow wins"]
