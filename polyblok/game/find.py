"""Reads words as a person types them: an action's own text, a piece and a place, or the start of a name."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from polyblok._base.actions import Card, Lift, Phase
from polyblok._base.cells import Cell, read_cell
from polyblok._base.errors import ArgumentError, IllegalMoveError, InvalidMoveError, brief
from polyblok._core.move import Move
from polyblok.rules.actions import Action

if TYPE_CHECKING:
    from polyblok.game.base import BaseGame

_FILLERS = {"on", "at"}


class Query(NamedTuple):
    """A piece, and any cells that it is to cover."""

    piece: str
    cells: tuple[Cell, ...]

    def matches(self, move: Move) -> bool:
        return move.piece == self.piece and set(self.cells) <= set(move.cells)


def find(game: BaseGame, words: str) -> list[Action]:
    """See `BaseGame.find`."""
    if not isinstance(words, str):
        raise ArgumentError(f"expected words such as 'F e10', not {brief(words)}")
    if game.phase in (Phase.CARD, Phase.PICK, Phase.DECLARE):
        start = " ".join(words.lower().split())
        named = [action for action in game.legal_moves() if start and _name(action).startswith(start)]
        return named or _exactly(game, words)
    try:
        query = read_query(game, words)
    except InvalidMoveError:
        return []
    if query is None:
        return _exactly(game, action_text(game, words))
    if game.placing is not None:
        return [*sorted(filter(query.matches, game.legal_moves(game.placing, piece=query.piece)))]
    return [lift for lift in game.legal_moves() if isinstance(lift, Lift) and query.matches(lift.move)]


def _exactly(game: BaseGame, text: str) -> list[Action]:
    if not game.is_legal(text):
        return []
    trial = game.copy()
    trial.push(text)
    return [trial.pop()]


def read_query(game: BaseGame, words: str) -> Query | None:
    """Return the piece and place that words name, or None if they list a move's cells or are something else.

    Raises:
        InvalidMoveError: A piece is followed by a word that is no cell.
    """
    rules, (first, *rest) = game.rules, _split(words)
    if first in rules.pieces and not _means_a_cell(game, words):  # type: ignore[comparison-overlap]
        cells = [read_cell(word, error=InvalidMoveError) for word in rest if word.lower() not in _FILLERS]
        return Query(rules.pieces[first].name, tuple(cells))
    if game.phase is Phase.RELOCATE and game.lifted is not None:
        named = [first, *rest]
        if len(named) < game.lifted.move.size and all(cell in rules.board for cell in named):
            return Query(game.lifted.move.piece, tuple(map(Cell, named)))
    return None


def action_text(game: BaseGame, words: str) -> str:
    """Return words that are no query as `push` would take them: cells mean their piece while one is to be lifted."""
    return f"lift {words}" if game.phase is Phase.LIFT and _split(words)[0] in game.rules.board else words


def _means_a_cell(game: BaseGame, words: str) -> bool:
    """I3, L4 and others name both a piece and a cell. In lower case, the cell goes first if it makes sense."""
    first, *rest = _split(words)
    if first not in game.rules.board:
        return False
    if words.lstrip().startswith(f"{first},"):
        return True
    if not first.islower():
        return False
    if game.phase is Phase.LIFT:
        return game.color_at(first) is not None
    if game.phase is Phase.RELOCATE and game.lifted is not None:
        return game.rules.pieces[first].name != game.lifted.move.piece or game.is_legal(words) or not rest
    try:
        return game.is_legal(game.rules.move(words)) or bool(rest)
    except (InvalidMoveError, IllegalMoveError):
        return False


def _split(words: str) -> list[str]:
    return words.replace(",", " ").split() or [""]


def _name(action: Action) -> str:
    return action.label.lower() if isinstance(action, Card) else str(action)
