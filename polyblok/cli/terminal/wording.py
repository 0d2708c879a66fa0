"""What the terminal game says."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

from polyblok import kit
from polyblok._base.actions import Card, Lift, Phase
from polyblok._base.color import label
from polyblok._core.move import Move
from polyblok.cli.terminal.players import TerminalGame
from polyblok.game.base import BaseGame
from polyblok.kit import prompts, turns
from polyblok.rules import Rules
from polyblok.rules.actions import Action

_COMMANDS = """\
To place a piece, type
  its cells             f9,e10,f10,g10,f11
  a piece and a place   F e10      lists the ways that it can cover e10
                        F e10 f9   more cells narrow the choice
  a piece alone         F          marks the corners where it fits
Type a number to pick from the last list. Other commands:
  hint        suggest a move
  undo        take back your last move
  pass        give up the turn, where the rules allow it
  resign      give up the game
  board       draw the board again
  save FILE   save the game; continue later with: polyblok play --resume FILE
  quit        leave"""

_MOST_CELLS_NAMED = 24
_HOW_TO_ANSWER: dict[Phase | None, str] = {
    Phase.LIFT: " Type one of its marked cells.",
    Phase.RELOCATE: " Type its cells, or one that it covers.",
}


def help_text(rules: Rules) -> str:
    return "\n".join([_COMMANDS, f"The rules of {rules}:", *(f"  {sentence}" for sentence in rules.describe())])


def welcome(play: TerminalGame) -> str:
    seats = list(map(label, play.game.rules.seats))
    others = ", ".join(f"{name} is {seats[seat]}" for seat, name in enumerate(play.players) if name)
    return (
        f"{play.game.rules}, seed {play.seed}. You are {seats[play.seat]}; {others or 'you play alone'}.\n"
        "Type help for the commands and the rules."
    )


def transcript(play: TerminalGame, events: Iterable[kit.Event]) -> list[str]:
    """Return the events' sentences, each with the player who acted. A card that is hidden is not worth a line."""
    return [
        event["text"]
        if event["seat"] is None
        else event["text"].replace(" ", f" ({play.players[event['seat']] or 'you'}) ", 1)
        for event in events
        if None not in event["cards"] and event["kind"] != "end"
    ]


def summary(events: Iterable[kit.Event], kinds: Collection[str]) -> list[str]:
    """Shorten the events of some kinds to a sentence for each turn, without the cells."""
    by_color = groupby((event for event in events if event["kind"] in kinds), lambda event: event["color"])
    return [
        f"{color} " + ", ".join(re.sub(r"^\S+ | (on|from) \S+$", "", event["text"]) for event in turn)
        for color, turn in by_color
    ]


def task(game: BaseGame) -> str:
    """Say what the person is to do now."""
    if game.is_over:
        return f"{prompts.ending(game).capitalize()}. You can undo, save or quit."
    if turns.is_opening(game):
        start = kit.corners(game)[0]
        piece = max(move for move in turns.moves(game) if start in move.cells).piece
        return f"{prompts.prompt(game)} Try {piece} {start}, or type help."
    return prompts.prompt(game) + _HOW_TO_ANSWER.get(game.phase, "")


def options(game: BaseGame) -> list[str]:
    """Number the cards to play, a line each, or the colors to declare, two to a line."""
    if game.phase not in (Phase.CARD, Phase.PICK, Phase.DECLARE):
        return []
    lines = [f"{n}) {each['label']}: {each['description']}" for n, each in enumerate(prompts.choices(game), 1)]
    return ["  ".join(lines[at : at + 2]) for at in range(0, len(lines), 2)] if game.phase is Phase.DECLARE else lines


def corners(piece: str, cells: Sequence[str]) -> str:
    where = ", ".join(cells) if len(cells) <= _MOST_CELLS_NAMED else f"{len(cells)} marked cells"
    return f"{piece} fits at {where}."


def hint(action: Action) -> str:
    if isinstance(action, Move):
        return f"Hint: {action.piece} on {action}. Type 1 to play it."
    if isinstance(action, Lift):
        return f"Hint: {action}. Type 1 to play it."
    return f"Hint: {action.label if isinstance(action, Card) else action}."
