"""PNG and animated GIF, through the extra `pictures`."""

from __future__ import annotations

import base64
import contextlib
import io
import itertools
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree import ElementTree

from polyblok._base.arguments import read_number
from polyblok._base.errors import ArgumentError, brief, needs_extra
from polyblok.game.base import BaseGame, read_game
from polyblok.svg.boards import board
from polyblok.svg.themes import Theme

# The renderer ends the process if it runs out of memory, and a GIF's frames are all held at once.
_MOST_PIXELS, _MOST_PIXELS_IN_ALL = 2**26, 2**31
_FONTS = 'text { font-family: Arial, "Liberation Sans", "DejaVu Sans", Aileron }'
_FINAL_PAUSE = 3000  # milliseconds


class _Raster(bytes):
    """A PNG's or a GIF's bytes, which a notebook shows as a picture."""

    __slots__ = ()

    @property
    def _type(self) -> str:
        return "image/gif" if self.startswith(b"GIF") else "image/png"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {self._type: base64.b64encode(self).decode()}

    def __repr__(self) -> str:
        """A notebook stores this beside the picture."""
        return f"<{self._type}, {len(self):,} bytes>"

    def __reduce__(self) -> tuple[object, ...]:
        return bytes, (bytes(self),)


def png(picture: str) -> bytes:
    """Return a picture from this module as PNG, at its own size. It needs the extra `pictures`.

    The limit is 2**26 pixels. Text is set in Arial, Liberation Sans or DejaVu Sans. A machine with none of those gets
    Pillow's own font, which has only ASCII.

    In a notebook the bytes show themselves as the picture.
    """
    _check_size(picture, frames=1)
    with _renderer("PNG") as render:
        return _Raster(render(picture))


def gif(
    game: BaseGame,
    *,
    seconds: float = 0.8,
    theme: Theme | str = "default",
    size: int | None = None,
    title: str | None = None,
    coordinates: bool = True,
    numbers: bool = False,
    cards: bool = False,
    seat: int | None = None,
) -> bytes:
    """Return a game from its start up to now as an animated GIF that repeats. It needs the extra `pictures`.

    Each decision that changes the picture is a frame, and the last stays three seconds longer. The options
    other than `seconds` are those of `board`. In a notebook the bytes show themselves as the animation.

    Args:
        game: Any game.
        seconds: How long each frame stays, from 0.02 to 60.
    """
    game, duration = read_game(game).copy(), round(1000 * read_number(seconds, "seconds", 0.02, 60))

    def draw() -> str:
        return board(
            game, theme=theme, size=size, title=title, coordinates=coordinates, numbers=numbers, cards=cards, seat=seat
        )

    pictures = [draw()]
    _check_size(pictures[0], frames=len(game.history) + 1)
    for _ in game.history:
        game.pop()
        pictures.append(draw())
    return _animate([picture for picture, _ in itertools.groupby(reversed(pictures))], duration)


def _animate(pictures: list[str], duration: int) -> bytes:
    with _renderer("GIF") as render:
        from PIL import Image

        def image(picture: str) -> Image.Image:
            return Image.open(io.BytesIO(render(picture))).convert("RGB")

        # With one palette, a frame stores only what has changed. The longest picture has the most kinds of marks.
        palette = image(max(pictures, key=len)).quantize(255, Image.Quantize.MAXCOVERAGE)
        first, *others = (image(picture).quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    stream, durations = io.BytesIO(), [duration] * len(others) + [duration + _FINAL_PAUSE]
    first.save(stream, "GIF", save_all=True, append_images=others, duration=durations, loop=0)
    return _Raster(stream.getvalue())


def _check_size(picture: str, frames: int) -> None:
    try:
        root = ElementTree.fromstring(picture)
        width, height = int(root.attrib["width"]), int(root.attrib["height"])
    except (ElementTree.ParseError, KeyError, TypeError, ValueError):
        raise ArgumentError(f"expected a picture such as svg.board(game), not {brief(picture)}") from None
    if width * height > (most := min(_MOST_PIXELS, _MOST_PIXELS_IN_ALL // frames)):
        raise ArgumentError(f"{width} by {height} pixels are more than the {most:,} that fit: give a smaller size")


@contextlib.contextmanager
def _renderer(kind: str) -> Iterator[Callable[[str], bytes]]:
    """Give a function from SVG to PNG. It has Pillow's own font too, since a server may have no other."""
    with needs_extra("pictures", f"a {kind}"):
        import resvg_py
        from PIL import ImageFont

    own_font = ImageFont.load_default()
    assert isinstance(own_font, ImageFont.FreeTypeFont)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "aileron.ttf").write_bytes(own_font.font_bytes)
        yield lambda picture: resvg_py.svg_to_bytes(str(picture), style_sheet=_FONTS, font_dirs=[folder])
