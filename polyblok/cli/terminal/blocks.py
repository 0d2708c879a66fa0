"""Lays out rectangles of text."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from typing import TypeAlias

from rich.text import Text

Block: TypeAlias = list[Text]


def from_ansi(painted: str) -> Block:
    return [Text.from_ansi(line) for line in painted.splitlines()]


def width_of(block: Block) -> int:
    return max((line.cell_len for line in block), default=0)


def side_by_side(blocks: Sequence[Block], gap: int) -> Block:
    widths = [width_of(block) + gap for block in blocks]
    lines = []
    for row in zip_longest(*blocks, fillvalue=Text()):
        lines.append(line := Text())
        for part, width in zip(row, widths, strict=True):
            line.append_text(part).append(" " * (width - part.cell_len))
    return lines


def flow(blocks: Sequence[Block], width: int, gap: int) -> Block:
    """Lay blocks out like words, in as many bands as the width needs."""
    bands: list[list[Block]] = []
    room = 0
    for block in blocks:
        if width_of(block) > room:
            bands.append([])
            room = width
        bands[-1].append(block)
        room -= width_of(block) + gap
    return [line for band in bands for line in side_by_side(band, gap)]
