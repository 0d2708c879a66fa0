"""What the terminal game says."""

from __future__ import annotations

from polyblok import kit, text
from polyblok._base.cards import Card, Lift, Phase
from polyblok._base.color import Color, label
from polyblok._base.passing import PASS
from polyblok.cli.terminal.players import TerminalGame
from polyblok.game.base import BaseGame
from polyblok.kit import turns
from polyblok.rules.actions import Action

HELP = """\
To place a piece, type
  its cells             f9,e10,f10,g10,f11
  a piece and a place   F e10      you choose among the ways that it can cover e10
                        F e10 f9   more cells narrow the choice
  a piece alone         F          marks the corners where it fits
A number takes that choice from the last list. Other commands:
  hint        suggest a move
  undo        take back your last move
  pass        give up the turn, where the rules allow it
  board       draw the board again
  save FILE   save the game; go on later with: polyblok play --resume FILE
  quit        leave"""

CARD_EFFECTS = {
    Card.SKIP: "the next color loses its turn",
    Card.REVERSE: "the direction of play flips",
    Card.DRAW_2: "draw two cards, play one, put the other under the pile",
    Card.WILD: "place your piece as if it had a color of your choice",
    Card.DOUBLE_PLAY: "place two pieces",
    Card.EDGE_TO_EDGE: "your piece may share an edge with its color",
    Card.WARP: "move an opponent's piece, then place yours",
    Card.RECYCLE: "take one of your pieces back, then place any",
}


def welcome(play: TerminalGame) -> str:
    seats = list(map(label, play.game.rules.seats))
    others = [f"{name} is {seats[seat]}" for seat, name in enumerate(play.players) if name]
    return (
        f"{play.game.rules.name}, seed {play.seed}. You are {seats[play.seat]}; {', '.join(others)}.\n"
        "Type help for the commands."
    )


def describe_action(play: TerminalGame, action: Action) -> str:
    """Describe an action that is about to be pushed."""
    game = play.game
    assert game.player is not None
    who = f"{game.turn} ({play.players[game.player] or 'you'})"
    if action is PASS:
        return f"{who} passes"
    if isinstance(action, Card):
        return f"{who} plays {action}"
    if isinstance(action, Color):
        return f"{who} declares {action}"
    if isinstance(action, Lift):
        return f"{who} lifts {action.color}'s {action.move.piece} from {action.move}"
    if game.phase is Phase.RELOCATE:
        return f"{who} moves it to {action}"
    return f"{who} places {game.rules.move(action).piece} on {action}"


def task(game: BaseGame) -> str:
    """Say what the person is to do now."""
    if game.is_over:
        return f"The game is over: {text.status(game)}. You can undo, save or quit."
    if game.phase is Phase.PLACE:
        return _placing(game)
    if game.phase is Phase.RELOCATE and game.lifted is not None:
        return f"Put {game.lifted.color}'s {game.lifted.move.piece} down again: type its cells, or one that it covers."
    if game.phase is Phase.LIFT:
        return f"Choose the piece to {'move' if game.card is Card.WARP else 'take back'}: type one of its marked cells."
    if game.phase is Phase.DECLARE:
        return "Declare a color:"
    if game.phase is Phase.PICK:
        return "Play one of the cards drawn:"
    return f"You turn up a card for {game.turn}:" if game.turn is game.rules.shared else "Play a card:"


def _placing(game: BaseGame) -> str:
    if game.declared is not None:
        return f"Place a piece as if it were {game.declared}."
    if game.card is Card.EDGE_TO_EDGE:
        return f"Place a piece. It may share an edge with {game.turn}."
    if all(color is not game.turn for color, _ in game.placed):
        starts = kit.corners(game)
        piece = max(move for move in turns.moves(game) if starts[0] in move.cells).piece
        return f"Place a first piece on {' or '.join(starts)}, such as: {piece} {starts[0]}"
    return "Place a piece, or pass." if game.can_pass else "Place a piece."


def option(game: BaseGame, action: Action) -> str:
    """Describe a card to play or a color to declare."""
    after = game.copy()
    after.push(action)
    if not isinstance(action, Card):
        return f"{action:7} {len(after.legal_moves())} placements"
    has_no_effect = action in (Card.WARP, Card.RECYCLE) and after.phase is not Phase.LIFT
    return f"{action:13} {'no effect now' if has_no_effect else CARD_EFFECTS[action]}"
