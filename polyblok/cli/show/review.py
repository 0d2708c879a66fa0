"""A review as a table, and as a record in a new file."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from polyblok import sgf
from polyblok._base import files
from polyblok._base.color import label
from polyblok._base.errors import ArgumentError, FormatError, brief
from polyblok.bots.reviewing import Decision, ReviewedMove
from polyblok.cli.show.opened import Opened
from polyblok.rules import Rules
from polyblok.sgf import sources, variants
from polyblok.sgf.sources import Source


class Table:
    """The lines of a review. Its rows can be printed one by one, as the moves are reviewed."""

    def __init__(self, decisions: Sequence[Decision]) -> None:
        self._width = max([len("Played"), *(len(str(decision.action)) for decision in decisions)])
        titles = f"Move  Color   {'Played':{self._width}}  {'Loss':>5}  Better"
        self.heading = titles if decisions else "There is no move to review."

    def row(self, move: ReviewedMove) -> str:
        loss = f"{move.loss:3.0f}  " if move.exact else f"{move.loss:5.1f}"
        better = "" if move.best == move.played else move.best
        return f"{move.number:4}  {move.color:6}  {move.played!s:{self._width}}  {loss}  {better}".rstrip()


def totals(rules: Rules, moves: Sequence[ReviewedMove]) -> Iterator[str]:
    for seat in sorted({move.seat for move in moves}):
        lost = [move.loss for move in moves if move.seat == seat]
        yield f"{label(rules.seats[seat])} lost {sum(lost):.1f} in all, {sum(lost) / len(lost):.1f} a move"


@dataclass(frozen=True)
class NewFile:
    """A record that is to be annotated and written, with the text that stood around it in its own file."""

    path: str
    record: sgf.Record
    before: str
    after: str

    def write(self) -> None:
        _check_new(self.path)  # A review takes a while.
        files.write_whole(self.path, self.before + sgf.dumps(self.record) + self.after)


def new_file(path: str, opened: Opened, number: int) -> NewFile:
    """Raise any error that can be foreseen before the review begins."""
    if not path.lower().endswith((".blksgf", ".sgf")):
        raise ArgumentError(f"--out writes a record, so its name must end in .blksgf, and {brief(path)} does not")
    _check_new(path)
    files.check_writable(path)
    if isinstance(opened.whole, sgf.Record):
        games = [each for each in opened.entries if isinstance(each, Source)]
        before, after = ("".join(map(sources.as_it_stood, part)) for part in (games[: number - 1], games[number:]))
        return NewFile(path, opened.whole, before, games[number - 1].text_after_game() + after)
    try:
        return NewFile(path, sgf.Record.from_game(opened.whole), "", "")
    except FormatError:
        raise ArgumentError(
            f"--out writes a .blksgf record, and the rules {brief(str(opened.game.rules))} have none: only "
            f"{variants.NAMES} do. To keep this review, use --json in place of --out"
        ) from None


def _check_new(path: str) -> None:
    if os.path.lexists(path):
        raise ArgumentError(f"{path} exists, and --out replaces no file: give a new name")
