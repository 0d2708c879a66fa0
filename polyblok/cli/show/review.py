"""The review of the moves that led to a position: as a table, and as a record in a new file."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable

from polyblok import bots, sgf
from polyblok._base import files
from polyblok._base.color import label
from polyblok._base.errors import ArgumentError, FormatError, brief
from polyblok._core.move import Move
from polyblok.bots.reviewing import ReviewedMove, decisions
from polyblok.cli.show.opened import Opened
from polyblok.sgf import variants


class Review:
    """Making one raises the errors that can be foreseen, since running it takes a while."""

    def __init__(self, options: argparse.Namespace, opened: Opened) -> None:
        self._options, self._game, count = options, opened.whole, opened.move
        if options.out:
            _check_out(options.out)
        if options.out and not isinstance(self._game, sgf.Record):
            try:
                self._game = sgf.Record.from_game(self._game)
            except FormatError:
                raise ArgumentError(
                    f"--out writes a .blksgf record, and the rules {brief(str(opened.game.rules))} have none: only "
                    f"{variants.NAMES} do. To keep this review, use --json in place of --out"
                ) from None
            count = sum(isinstance(action, Move) for _, action in opened.game.history)  # without resignations
        self._numbers = range(1, count + 1)

    def run(self, on_move: Callable[[ReviewedMove], object] | None = None) -> list[ReviewedMove]:
        out, search = self._options.out, {name: getattr(self._options, name) for name in ("seed", "seconds", "level")}
        moves = bots.review(self._game, self._numbers, annotate=bool(out), on_move=on_move, **search)
        if out:
            _check_out(out)
            sgf.save(self._game, out)
        return moves

    def print_table(self) -> None:
        """Print each row as soon as it is known, and then what each seat lost."""
        played = [str(decision.action) for decision in decisions(self._game, self._numbers)]
        width = max(map(len, ["Played", *played]))

        def print_row(move: ReviewedMove) -> None:
            loss = f"{move.loss:3.0f}  " if move.exact else f"{move.loss:5.1f}"
            better = "" if move.best == move.played else move.best
            print(f"{move.number:4}  {move.color:6}  {move.played!s:{width}}  {loss}  {better}".rstrip(), flush=True)

        print(f"\nMove  Color   {'Played':{width}}   Loss  Better" if played else "\nThere is no move to review.")
        if moves := self.run(print_row):
            print()
        for seat, colors in enumerate(self._game.rules.seats):
            if lost := [move.loss for move in moves if move.seat == seat]:
                print(f"{label(colors)} lost {sum(lost):.1f} in all, {sum(lost) / len(lost):.1f} a move")


def _check_out(path: str) -> None:
    if not path.lower().endswith((".blksgf", ".sgf")):
        raise ArgumentError(f"--out writes a record, so its name must end in .blksgf, and {brief(path)} does not")
    if os.path.lexists(path):
        raise ArgumentError(f"{path} exists, and --out replaces no file: give a new name")
    files.check_writable(path)
