"""A node of a record's tree. Nothing here recurses, so a tree may be of any depth."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from polyblok._base.color import Color, ColorLike
from polyblok._base.errors import ArgumentError, FormatError, brief
from polyblok._core.move import Move
from polyblok.game.plain import Game
from polyblok.rules.actions import MoveLike
from polyblok.sgf import variants
from polyblok.sgf.properties import MOVES, Properties, PropertyError, Replay, apply, move_of
from polyblok.sgf.variants import Variant


class Node:
    """One step of a record: a move, a set-up, or only notes. Get one from a `Record` or from `add`.

    Attributes:
        properties: Every property by its SGF name, each with its list of values, without escapes.
            Change them freely: writing checks the result.
        children: What follows. The first is the main line, and the others are variations.
        parent: The node before, or None for the root.
    """

    __module__ = "polyblok.sgf"
    __slots__ = ("_offset", "_variant", "children", "parent", "properties")
    _variant: Variant

    def __init__(self, parent: Node | None, offset: int = 0) -> None:
        self.properties: dict[str, list[str]] = {}
        self.children: list[Node] = []
        self.parent = parent
        self._offset = offset  # in the text that it was read from
        if parent is not None:
            parent.children.append(self)

    @property
    def move(self) -> Move | None:
        """The move played here, if any."""
        played = move_of(self._variant, self.properties)
        return played[1] if played else None

    @property
    def color(self) -> Color | None:
        """The color that plays `move`."""
        played = move_of(self._variant, self.properties)
        return played[0] if played else None

    @property
    def move_number(self) -> int:
        """How many moves lead here, this node's included."""
        return sum(not MOVES.isdisjoint(node.properties) for node in self._path())

    @property
    def comment(self) -> str:
        """The comment, or "" without one. It can be set."""
        return "\n".join(self.properties.get("C", ()))

    @comment.setter
    def comment(self, text: str) -> None:
        self._set_text("C", text)

    def game(self) -> Game:
        """Return a new game in the position after this node. Its history starts at the last set-up on the way."""
        replay = Replay(Game(self._variant.rules))
        for node in self._path():
            replay = node._apply(replay)
        return replay.current_game()

    def add(self, move: MoveLike, color: ColorLike | None = None, *, comment: str = "") -> Node:
        """Add a move after this node and return its node. If one follows already, this starts a variation.

        Args:
            move: A `Move`, its id or its text.
            color: Who plays it, by default the color whose turn it is.
            comment: The new node's comment.

        Raises:
            IllegalMoveError: The rules forbid it here. The tree does not change.
        """
        game, comment = self.game(), read_text(comment)
        if color is None:
            game.push(move)
        else:
            game.push_as(color, move)
        child = self._extend(*game.placed[-1])
        child.comment = comment
        return child

    def main_line(self) -> Iterator[Node]:
        """Yield this node, its first child, that one's first child, and so on."""
        yield (node := self)
        while node.children:
            yield (node := node.children[0])

    def walk(self) -> Iterator[Node]:
        """Yield this node and all below it, in the order of the file."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def _extend(self, color: Color, move: Move) -> Node:
        child = Node(self)
        child._variant = self._variant
        child.properties[self._variant.colors[color]] = [str(move)]
        return child

    def _path(self) -> list[Node]:
        path = [self]
        while (parent := path[-1].parent) is not None:
            path.append(parent)
        return path[::-1]

    def _set_text(self, name: str, text: str | None) -> None:
        if text := read_text(text):
            self.properties[name] = [text]
        else:
            self.properties.pop(name, None)

    def _apply(self, replay: Replay) -> Replay:
        try:
            return apply(self._variant, replay, self.properties)
        except PropertyError as error:
            raise NodeError(self, error.name, error) from None

    def _check_tree(self, variant: Variant) -> None:
        """Replay every line from this root, each node once."""
        waiting = [(self, Replay(Game(variant.rules)), False)]
        while waiting:
            node, replay, is_shared = waiting.pop()
            node._variant = variant
            replay = node._apply(Replay(replay.game.copy(), replay.turn) if is_shared else replay)
            waiting += [(child, replay, len(node.children) > 1) for child in reversed(node.children)]

    def __repr__(self) -> str:
        return f"<Node {brief(self.properties)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        nodes = list(self._path()[0].walk())
        numbers: dict[Node | None, int] = {node: number for number, node in enumerate(nodes)}
        rows = [(numbers.get(node.parent), node.properties) for node in nodes]
        return _restore_node, (self._variant.title, rows, numbers[self])


class NodeError(FormatError):
    """A fault in a node's property, told with the number of the move."""

    def __init__(self, node: Node, name: str, cause: object) -> None:
        before = node.parent.move_number if node.parent else 0
        where = f"move {before + 1}" if name in MOVES else f"after move {before}" if before else "before move 1"
        super().__init__(f"{where}: {cause}")
        self.node, self.name = node, name

    def __reduce__(self) -> tuple[Any, ...]:
        return FormatError, self.args


def read_text(text: object) -> str:
    if text is None or isinstance(text, str):
        return text or ""
    raise ArgumentError(f"expected text, not {brief(text)}")


def _restore_node(title: str, rows: list[tuple[int | None, Properties]], wanted: int) -> Node:
    variant = variants.titled(title)
    nodes: list[Node] = []
    for parent, properties in rows:
        nodes.append(node := Node(None if parent is None else nodes[parent]))
        node.properties, node._variant = {name: list(values) for name, values in properties.items()}, variant
    return nodes[wanted]
