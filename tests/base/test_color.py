import polyblok
from polyblok import Color
from tests.support.playing import after


def test_every_color_is_true_and_still_its_number():
    assert all(Color)
    assert list(Color) == [0, 1, 2, 3]
    assert polyblok.Game("duo").turn
    assert after("duo", "e10").color_at("e10")
