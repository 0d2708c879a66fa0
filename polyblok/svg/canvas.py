"""Shapes and text in an SVG document, measured in the sides of a cell."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from polyblok._base.arguments import read_count
from polyblok._base.color import Color
from polyblok._base.errors import ArgumentError, brief
from polyblok.kit.data import Polygon
from polyblok.svg.themes import Theme

# Units of the document for each side. Browsers space letters badly at font sizes near 1.
_UNITS = 40
_LETTER_WIDTH = 0.68  # in font sizes: a generous guess
_BADGE_HEIGHT = 1.35  # in font sizes

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Picture(str):
    """SVG that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


class Canvas:
    """Draws into a document. Keyword arguments are SVG attributes, with _ for -."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.line_width = 0.085 if theme.bold else 0.045
        self.text_size = 0.56 if theme.bold else 0.44
        self._root = self._layer = Element("g")

    def layer(self, name: str, at: Sequence[float] = (0, 0), **style: object) -> None:
        """Start a group with `name` as its class, which takes whatever is drawn next."""
        self._layer = self._root
        shift = f"translate({_length(at[0])} {_length(at[1])})" if any(at) else None
        self._layer = self._add("g", **{"class": name}, transform=shift, **style)

    def path(self, polygons: Iterable[Polygon], width: float = 0, *, closed: bool = True, **style: object) -> None:
        lines = ["L".join(f"{_length(x)} {_length(y)}" for x, y in polygon) for polygon in polygons]
        steps = "".join(f"M{line}{'Z' if closed else ''}" for line in lines)
        self._add("path", d=steps, stroke_width=_length(width) if width else None, **style)

    def circle(self, center: Sequence[float], radius: float, width: float = 0, **style: object) -> None:
        x, y = map(_length, center)
        self._add("circle", cx=x, cy=y, r=_length(radius), stroke_width=_length(width) if width else None, **style)

    def box(self, center: Sequence[float], width: float, height: float, rounding: float, **style: object) -> None:
        sizes = center[0] - width / 2, center[1] - height / 2, width, height, rounding, self.line_width
        names = "x", "y", "width", "height", "rx", "stroke_width"
        self._add("rect", **dict(zip(names, map(_length, sizes), strict=True)), **style)

    def text(self, words: str, x: float, y: float, size: float, paint: str | None = None) -> None:
        """Write words with their middle at a point, by default in the theme's ink."""
        place = {"x": _length(x), "y": _length(y + 0.35 * size), "font_size": _length(size)}
        self._add("text", fill=paint or self.theme.ink, **place).text = _NOT_IN_XML.sub("\ufffd", words)

    def badge(self, words: str, center: Sequence[float], paint: str, room: float, **style: object) -> None:
        """Write words on a rounded patch that is at most `room` wide."""
        width, height = self.badge_size(words, room)
        self.box(center, width, height, height / 2, fill=paint, **style)
        self.text(words, center[0], center[1], height / _BADGE_HEIGHT, contrasting(paint))

    def badge_size(self, words: str, room: float) -> tuple[float, float]:
        size = fitted(words, self.text_size, room - 0.1)
        return max(_BADGE_HEIGHT * size, _LETTER_WIDTH * size * len(words) + 0.1), _BADGE_HEIGHT * size

    def piece(self, polygons: list[Polygon], outline: list[Polygon], color: Color | None) -> None:
        """Draw a color's piece, or an obstacle."""
        paint = self.theme.obstacle if color is None else self.theme.colors[color]
        edge = self.theme.ink if self.theme.bold else darker(paint)
        self.path(outline, self.line_width, fill=paint, stroke=edge)
        if not self.theme.bold:
            self.path([shrunk(polygon, 0.68) for polygon in polygons], fill="#ffffff", fill_opacity=0.2)
        elif color is not None:
            for polygon in polygons:
                self.pattern(color, center_of(polygon), 0.5 * inner_radius(polygon), contrasting(paint))

    def pattern(self, color: Color, center: Sequence[float], radius: float, paint: str) -> None:
        """Draw a color's sign: a dot, a stripe, a wedge or a square."""
        x, y = center
        left, right, top, bottom = x - 0.8 * radius, x + 0.8 * radius, y - 0.8 * radius, y + 0.8 * radius
        strokes = {
            Color.YELLOW: [[[x - radius, y], [x + radius, y]]],
            Color.RED: [[[left, bottom], [x, top], [right, bottom]]],
            Color.GREEN: [[[left, top], [right, top], [right, bottom], [left, bottom], [left, top]]],
        }
        if color in strokes:
            self.path(strokes[color], 0.45 * radius, closed=False, fill="none", stroke=paint)
        else:
            self.circle(center, 0.8 * radius, fill=paint)

    def cross(self, center: Sequence[float], radius: float) -> None:
        """Mark a cell as the one at fault."""
        (x, y), arm, paint = center, 0.4 * radius, self.theme.refused
        self.circle(center, radius, 0.04, fill=self.theme.background, stroke=paint)
        strokes = [[[x - arm, y - arm], [x + arm, y + arm]], [[x - arm, y + arm], [x + arm, y - arm]]]
        self.path(strokes, 0.25 * radius, closed=False, stroke=paint)

    def finish(self, box: Sequence[float], label: str, size: int | None, title: str | None = None) -> Picture:
        """Return the picture of the part within `box`: left, top, right and bottom."""
        left, top, right, bottom = box
        if title is not None:
            if not isinstance(title, str):
                raise ArgumentError(f"a title is text, not {brief(title)}")
            label, top = title, top - 1.2
            self.layer("title", font_weight="bold")
            self.text(title, (left + right) / 2, top + 0.7, fitted(title, 0.66, right - left - 0.5))
        width, height = right - left, bottom - top
        scale = self.theme.scale if size is None else read_count(size, "size", 1, 100_000) / width
        frame = dict(zip(("x", "y", "width", "height"), map(_length, (left, top, width, height)), strict=True))
        self._layer = document = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
        document.attrib |= {
            "viewBox": " ".join(frame.values()),
            "width": str(math.ceil(round(width * scale, 3))),
            "height": str(math.ceil(round(height * scale, 3))),
            "font-family": "system-ui, sans-serif",
            "font-weight": "bold" if self.theme.bold else "normal",
            "text-anchor": "middle",
            "stroke-linejoin": "round",
            "stroke-linecap": "round",
        }
        self._add("title").text = _NOT_IN_XML.sub("\ufffd", label)
        self._add("rect", fill=self.theme.background, **frame)
        document.extend(self._root)
        return Picture(tostring(document, encoding="unicode"))

    def _add(self, tag: str, **attributes: object) -> Element:
        given = {name.replace("_", "-"): str(value) for name, value in attributes.items() if value is not None}
        return SubElement(self._layer, tag, given)


def fitted(words: str, size: float, room: float) -> float:
    """The font size at which words fit a width."""
    return min(size, room / (_LETTER_WIDTH * max(len(words), 1)))


def center_of(polygon: Polygon) -> list[float]:
    return [sum(axis) / len(polygon) for axis in zip(*polygon, strict=True)]


def inner_radius(polygon: Polygon) -> float:
    return math.dist(center_of(polygon), center_of(polygon[:2]))


def shrunk(polygon: Polygon, factor: float) -> Polygon:
    middle_x, middle_y = center_of(polygon)
    return [[middle_x + factor * (x - middle_x), middle_y + factor * (y - middle_y)] for x, y in polygon]


def darker(paint: str) -> str:
    return "#" + bytes(round(0.62 * part) for part in bytes.fromhex(paint[1:])).hex()


def contrasting(paint: str) -> str:
    red, green, blue = bytes.fromhex(paint[1:])
    return "#000000" if 0.3 * red + 0.59 * green + 0.11 * blue > 128 else "#ffffff"


def _length(sides: float) -> str:
    return f"{round(sides * _UNITS, 1) + 0:g}"
