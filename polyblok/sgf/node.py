"""A node of a record's tree. Nothing here recurses, so a tree may be of any depth."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any

from polyblok._base.color import Color, ColorLike, read_color
from polyblok._base.errors import ArgumentError, FormatError, brief
from polyblok._core.move import Move
from polyblok.game.plain import Game
from polyblok.game.setup import Placed
from polyblok.rules.actions import MoveLike
from polyblok.sgf import variants
from polyblok.sgf.cursor import Cursor
from polyblok.sgf.properties import MOVES, PropertyError, Replay, apply, move_of, set_ups
from polyblok.sgf.values import Mark, Properties, read_mark, write_mark
from polyblok.sgf.variants import Variant


class Node:
    """One step of a record: a move, a set-up, or only notes. Get one from a `Record` or from `add`.

    Args:
        parent: The new node is empty, and is this one's last child. With None it is the root of a Classic game.

    Attributes:
        children: What follows. The first is the main line, and the others are variations.
    """

    __module__ = "polyblok.sgf"
    __slots__ = ("_cursor", "_is_exposed", "_offset", "_parent", "_properties", "children")
    _cursor: Cursor

    def __init__(self, parent: Node | None, offset: int = 0) -> None:
        self.children: list[Node] = []
        self._properties: Properties = {}
        self._is_exposed = False  # whether a caller has had the properties
        self._parent = _read_parent(parent)
        self._offset = offset  # in the text that it was read from
        self._cursor = Cursor(variants.VARIANTS[0]) if parent is None else parent._cursor
        if parent is not None:
            parent.children.append(self)

    @property
    def properties(self) -> dict[str, list[str]]:
        """Every property by its SGF name, each with its list of values, without escapes.

        Change them freely: writing checks the result.
        """
        if not self._is_exposed:
            self.properties = self._properties
        return self._properties

    @properties.setter
    def properties(self, properties: dict[str, list[str]]) -> None:
        self._properties, self._is_exposed = properties, True
        self._cursor.forget(self)

    @property
    def parent(self) -> Node | None:
        """The node before, or None for the root."""
        return self._parent

    @parent.setter
    def parent(self, parent: Node | None) -> None:
        self._parent = _read_parent(parent)
        self._cursor.forget(self)
        for node in self.walk():
            node._cursor = (parent or self)._cursor

    @property
    def move(self) -> Move | None:
        """The move played here, if any."""
        played = move_of(self._variant, self._properties)
        return played[1] if played else None

    @property
    def color(self) -> Color | None:
        """The color that plays `move`."""
        played = move_of(self._variant, self._properties)
        return played[0] if played else None

    @property
    def move_number(self) -> int:
        """How many moves lead here, this node's included."""
        return sum(node._has_move for node in self._path())

    @property
    def comment(self) -> str:
        """The comment, or "" without one. It can be set."""
        return "\n".join(self._properties.get("C", ()))

    @comment.setter
    def comment(self, text: str) -> None:
        self._set_text("C", text)

    @property
    def mark(self) -> Mark | None:
        """The move's mark: "very good", "good", "interesting", "doubtful", "bad" or "very bad". It can be set."""
        return read_mark(self._properties)

    @mark.setter
    def mark(self, mark: Mark | None) -> None:
        write_mark(self._properties, mark)

    def game(self) -> Game:
        """Return a new game in the position after this node. Its history starts at the latest set-up.

        It replays only the path from the node of the previous call, so stepping along a line takes linear time.
        """
        return self._cursor.game_at(self)

    def variation(self, move: MoveLike, color: ColorLike | None = None) -> Node | None:
        """Return the first child that plays a move, by that color if one is given, or None if there is none."""
        rules = self._variant.rules
        move, colors = rules.move(move), rules.colors if color is None else [read_color(color, len(rules.colors))]
        return next((child for child in self.children if child.move == move and child.color in colors), None)

    def play(self, move: MoveLike) -> Node:
        """Return the child in which the color to move plays a move. It is added only if it is not there yet."""
        return self.variation(move, self.game().turn) or self.add(move)

    def add(self, move: MoveLike, color: ColorLike | None = None, *, comment: str = "") -> Node:
        """Add a move after this node and return its node. If any follows already, this starts a variation.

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
        child = self._extend(game.history[-1][0], game.rules.move(move))
        child.comment = comment
        return child

    def add_setup(self, placed: Placed, turn: ColorLike | None = None) -> Node:
        """Add a node that sets up another position, and return it.

        Pentobi adds a node's pieces before it removes any. Where they would clash, a node between does the removing.

        Args:
            placed: All the pieces of the new position, as for `Game.from_position`.
            turn: The color to move. By default the turn stays.

        Raises:
            IllegalMoveError: Pieces overlap, or a color has too many of one. The tree does not change.
        """
        node, before = self, self.game()
        after = Game.from_position(before.rules, placed, before.turn if turn is None else turn)
        for properties in set_ups(self._variant, before, after):
            node = Node(node)
            node._properties = properties
        return node

    def promote(self) -> None:
        """Make the line through this node the record's main line. The other variations keep their order."""
        for parent, node in itertools.pairwise(self._path()):
            parent.children[:] = [node, *(child for child in parent.children if child is not node)]

    def remove(self) -> None:
        """Take this node and all below it out of the record. It keeps its `parent` attribute."""
        if self._parent is None:
            raise ArgumentError("the root of a record cannot be removed: remove its children")
        self._parent.children[:] = [child for child in self._parent.children if child is not self]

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

    @property
    def _variant(self) -> Variant:
        return self._cursor.variant

    @property
    def _has_move(self) -> bool:
        return not MOVES.isdisjoint(self._properties)

    def _extend(self, color: Color, move: Move) -> Node:
        child = Node(self)
        child._properties[self._variant.colors[color]] = [str(move)]
        return child

    def _path(self) -> list[Node]:
        path = [self]
        while (parent := path[-1]._parent) is not None:
            path.append(parent)
        return path[::-1]

    def _set_text(self, name: str, text: str | None) -> None:
        if text := read_text(text):
            self._properties[name] = [text]
        else:
            self._properties.pop(name, None)

    def _apply(self, variant: Variant, replay: Replay) -> Replay:
        try:
            return apply(variant, replay, self._properties)
        except PropertyError as error:
            raise NodeError(self, error.name, error) from None

    def __repr__(self) -> str:
        return f"<Node {brief(self._properties)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        root, *_ = path = self._path()
        if self not in (nodes := list(root.walk())):  # It was removed.
            nodes = [*path[:-1], *self.walk()]
        numbers: dict[Node | None, int] = {node: number for number, node in enumerate(nodes)}
        rows = [(numbers.get(node._parent), node._properties) for node in nodes]
        return _restore_node, (self._variant.title, rows, numbers[self])


class NodeError(FormatError):
    """A fault in a node's property, told with the number of the move."""

    def __init__(self, node: Node, name: str, cause: object) -> None:
        before = node.parent.move_number if node.parent else 0
        where = f"move {before + 1}" if name in MOVES else f"after move {before}" if before else "before move 1"
        super().__init__(f"{where}: {cause}")
        self.node, self.name, self.cause = node, name, cause

    def __reduce__(self) -> tuple[Any, ...]:
        return FormatError, self.args


def read_text(text: object) -> str:
    if text is None or isinstance(text, str):
        return text or ""
    raise ArgumentError(f"expected text, not {brief(text)}")


def _read_parent(parent: object) -> Node | None:
    if parent is None or isinstance(parent, Node):
        return parent
    raise ArgumentError(f"a node's parent is a node, such as record.root, not {brief(parent)}")


def _restore_node(title: str, rows: list[tuple[int | None, Properties]], wanted: int) -> Node:
    variant = variants.titled(title)
    nodes: list[Node] = []
    for parent, properties in rows:
        nodes.append(node := Node(None if parent is None else nodes[parent]))
        node._properties = {name: list(values) for name, values in properties.items()}
    root = nodes[0]
    root._cursor.variant = variant.with_free_start if variants.FREE_START in root._properties else variant
    return nodes[wanted]
