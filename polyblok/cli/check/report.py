"""A difference as text and as JSON."""

from __future__ import annotations

from polyblok import text
from polyblok._base.wording import counted
from polyblok._core.move import Move
from polyblok.cli.check import positions
from polyblok.cli.check.differences import Difference, Fault
from polyblok.game.plain import with_turn

_SHOWN = 8  # moves of each kind


def as_data(difference: Difference) -> dict[str, object]:
    game, color = difference.game, difference.color
    return {
        "position": _position_text(difference),
        "pieces": [[str(mover), str(move)] for mover, move in positions.placements(game)],
        "color": None if color is None else str(color),
        "faults": [
            {"kind": fault.kind, "move": None if fault.move is None else str(fault.move), "why": fault.why}
            for fault in difference.faults
        ],
    }


def as_text(difference: Difference) -> str:
    game, first = difference.game, difference.faults[0].move
    lines = [f"Position: {_position_text(difference)}"]
    if pieces := positions.placements(game):
        lines.append(f"Pieces: {'; '.join(f'{color} {move}' for color, move in pieces)}")
    lines += ["", text.board(game, marked=first.cells if isinstance(first, Move) else ()), ""]
    if difference.color is None:
        lines += [text.scores(game), ""]
    for kind in dict.fromkeys(fault.kind for fault in difference.faults):
        faults = [fault for fault in difference.faults if fault.kind == kind]
        if faults[0].move is None:
            lines.append(f"It {faults[0].why}")
            continue
        lines.append(f"{counted(len(faults), f'{kind} move')} of {difference.color}{_pieces(faults)}:")
        lines += [f"  {fault.move}: {fault.why}" for fault in faults[:_SHOWN]]
        lines += [f"  and {len(faults) - _SHOWN} more, which --json lists"] * (len(faults) > _SHOWN)
    if isinstance(first, Move):
        lines.append("The first of these moves is marked with * on the board.")
    return "\n".join(lines)


def _position_text(difference: Difference) -> str:
    game, color = difference.game, difference.color
    return (game if color is None else with_turn(game, color)).to_text()


def _pieces(faults: list[Fault]) -> str:
    """A fault in the table of one piece shows in this."""
    names = list(dict.fromkeys(fault.move.piece for fault in faults if isinstance(fault.move, Move)))
    return f", with the piece{'s' * (len(names) > 1)} {', '.join(names)}" if names else ""
