import functools
import io
import sys

import pytest
import resvg_py
from PIL import Image, ImageColor, ImageSequence

import polyblok
from polyblok import svg
from tests.support.playing import after

THEME = svg.THEMES["default"]
E10, J5 = (4.5, 4.5), (9.5, 9.5)


def paint_at(image, point):
    """Which of the theme's paints a cell of Duo is closest to, in a picture without coordinates."""
    pixel = image.convert("RGB").getpixel([int((axis + 0.2) * image.width / 14.4) for axis in point])
    paints = {"empty": THEME.cell, "blue": THEME.colors[0], "yellow": THEME.colors[1]}
    return min(
        paints, key=lambda name: sum(abs(a - b) for a, b in zip(pixel, ImageColor.getrgb(paints[name]), strict=True))
    )


def test_a_png_shows_the_position_at_the_size_asked_for():
    image = Image.open(io.BytesIO(svg.png(svg.board(after("duo", "e10"), size=300, coordinates=False))))
    assert (image.format, image.size) == ("PNG", (300, 300))
    assert (paint_at(image, E10), paint_at(image, J5)) == ("blue", "empty")


def test_a_gif_replays_the_game_and_leaves_it_as_it_was():
    game = after("duo", "e10", "j5")
    image = Image.open(io.BytesIO(svg.gif(game, seconds=0.5, coordinates=False)))
    frames = [
        (paint_at(each, E10), paint_at(each, J5), each.info["duration"]) for each in ImageSequence.Iterator(image)
    ]
    assert frames == [("empty", "empty", 500), ("blue", "empty", 500), ("blue", "yellow", 3500)]
    assert len(game.history) == 2


def test_a_decision_that_changes_nothing_visible_is_no_frame():
    game = polyblok.ShuffleGame.from_position("shuffle", {"blue": ["a20"]}, hands={0: ["reverse"]})
    game.push("reverse")
    assert [Image.open(io.BytesIO(svg.gif(game, cards=cards, size=200))).n_frames for cards in (False, True)] == [1, 2]


def test_text_shows_on_a_machine_without_fonts(monkeypatch):
    monkeypatch.setattr(resvg_py, "svg_to_bytes", functools.partial(resvg_py.svg_to_bytes, skip_system_fonts=True))
    assert len({svg.png(svg.cards(polyblok.Game(), title=title)) for title in ("one", "two")}) == 2


@pytest.mark.parametrize("module", ["resvg_py", "PIL"])
def test_a_missing_extra_is_named(monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)
    for call in lambda: svg.png(svg.piece("X")), lambda: svg.gif(polyblok.Game("duo")):
        with pytest.raises(polyblok.PolyblokError, match=r"pip install 'polyblok\[pictures\]'"):
            call()
