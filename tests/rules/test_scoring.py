"""Each scoring, and the ways to combine two colors."""

import pytest

from polyblok import Game
from polyblok.rules import Scoring
from tests.support.diagrams import BLUE, position, small

ONE, TWO, THREE = "a5", "b3,b4", "c2,d2,e2"


@pytest.mark.parametrize(
    ("scoring", "some", "some_and_single_last", "every", "every_and_single_last"),
    [
        ("standard", 3, 3, 6 + 15, 6 + 20),
        ("squares", 3, 3, 6, 6),
        ("remaining", -3, -3, 0, 0),
        ("mattel", -3, -3, 15, 15 + 5),
        ("mattel_shuffle", -3, -3 + 5, 15, 15 + 5),
    ],
)
def test_each_scoring_counts_cells_and_bonuses(scoring, some, some_and_single_last, every, every_and_single_last):
    def points(*placed):
        return Game.from_position(small("classic", 5, pieces="1 2 I3", scoring=scoring), {BLUE: placed}).points(BLUE)

    assert (points(ONE, TWO), points(TWO, ONE)) == (some, some_and_single_last)
    assert (points(ONE, TWO, THREE), points(THREE, TWO, ONE)) == (every, every_and_single_last)


def test_the_published_shuffle_example():
    colors = [(10, False), (12, True), (25, False), (17, False)]
    points = [Scoring.MATTEL_SHUFFLE.points(placed=89 - left, left=left, last_was_single=last) for left, last in colors]
    assert points == [-10, -7, -25, -17]


@pytest.mark.parametrize(("combine", "scores"), [("sum", (3 + 1, 2 + 4)), ("worst", (1, 2))])
def test_a_player_with_two_colors_scores_their_sum_or_their_worst(combine, scores):
    diagram = """
        b b b . y y
        . . . . . .
        g g g g . r
    """
    assert position("classic_2", diagram, rules={"combine": combine}).scores() == scores
