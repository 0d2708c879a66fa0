import pytest

import polyblok
from polyblok import EndReason, kit
from tests.support.playing import after, random_game

TWO_PIECES = "duo:pieces=[1,2]"


def told(game, seat):
    return [(term["color"], term["points"], term["text"]) for term in kit.tally(game)["terms"][seat]]


@pytest.mark.parametrize("rules", [*polyblok.rules.PRESETS, "classic_teams:komi=[1,0,4,-2],combine=worst"])
def test_the_terms_add_up_to_each_score_throughout_a_game(rules):
    game = random_game(rules)
    while game.history:
        tally = kit.tally(game)
        assert tuple(sum(term["points"] for term in terms) for terms in tally["terms"]) == game.scores()
        assert (tally["ending"] is not None) == game.is_over
        game.pop()


def test_each_bonus_and_komi_is_a_term_of_its_own():
    game = after(f"{TWO_PIECES},komi=[0,3]", "e10,f10", "j5", "g11", "k6,l6")
    placed, out = "3 squares placed", "every piece placed"
    assert told(game, 0) == [("blue", 3, placed), ("blue", 15, out), ("blue", 5, "the single square placed last")]
    assert told(game, 1) == [("yellow", 3, placed), ("yellow", 15, out), (None, 3, "komi")]


def test_cells_left_in_hand_and_a_color_that_does_not_count_are_named():
    assert told(after("trigon_2:scoring=remaining,combine=worst", "r15"), 0) == [
        ("blue", 0, "its score of -109 is left out, since only the worst color counts"),
        ("red", -110, "110 triangles left in hand"),
    ]


def test_every_ending_has_its_sentence():
    resigned = after("duo")
    resigned.resign(1)
    games = {
        "No color can place a piece.": random_game("duo"),
        "A color has placed every piece.": after(f"{TWO_PIECES},ending=first_color_out", "e10,f10", "j5", "g11"),
        "A side has placed every piece.": after(f"{TWO_PIECES},ending=first_side_out", "e10,f10", "j5", "g11"),
        "Every color that could move has passed.": after("duo:passing=true", "pass", "pass"),
        "The last round is over.": after("duo:rounds=1", "e10", "j5"),
        "Yellow resigned.": resigned,
    }
    assert [kit.tally(game)["ending"] for game in games.values()] == list(games)
    assert {game.result().reason for game in games.values()} == set(EndReason)
