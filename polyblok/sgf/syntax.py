"""SGF's grammar: text to bare trees and back, in linear time and without recursion."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NoReturn, Self

from polyblok._base.errors import FormatError, brief
from polyblok.sgf.node import Node
from polyblok.sgf.properties import KNOWN, MOVES
from polyblok.sgf.values import Properties

MAX_NODES = 1_000_000  # of a game
MAX_NESTING = 10_000
_CHARACTERS_PER_NODE = 6  # A file of more than MAX_NODES needs this average, which any move reaches: ";B[a1]".
_TOO_DEEP = f"variations are nested deeper than the limit of {MAX_NESTING:,}"
_OUTSIDE = "this node is outside the game: a '(' is missing, or a ')' is too many"

# An unclosed value matches to the end of the text. If it failed, each later "[" would scan that far again.
_VALUE = re.compile(r"\[((?:[^\]\\]++|\\.?)*+)(?:\]|\Z)", re.DOTALL)
_NAME = re.compile(r"[A-Za-z0-9]++")
_TOKEN = re.compile(rf"\s*+(?:([;()])|({_NAME.pattern})\s*+|(.)|\Z)", re.DOTALL)
_NEXT_VALUE = re.compile(r"\s*+\[((?:[^\]\\]++|\\.)*+)\]", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:\n|(.))", re.DOTALL)
# Stricter than "(", which the text around a record may have too. The second form is a record cut off at once.
_START = re.compile(r"\(\s*+(?:;\s*+(?:\w++\s*+\[|[;()])|(?:;\s*+\w*+\s*+)?\Z)")
_STRAY_NODE = re.compile(r";\s*+[A-Z0-9]{1,6}\s*+\[")
_MOVE = re.compile(rf";\s*+(?:{'|'.join(sorted(MOVES))})\s*+\[")
_VARIATION = re.compile(rf"\(\s*+{_MOVE.pattern}")
_GAME_NAME = re.compile(r"(GM\s*+)\[", re.IGNORECASE)
_CHARSET_OR_VALUE = re.compile(rf"(\bCA\s*+\[[^\]\[\\]*+\])|{_VALUE.pattern}", re.DOTALL | re.IGNORECASE)
# Up to a round bracket outside values, a value that is not closed, or the end.
_BRACKET = re.compile(r"(?:[^()\[]++|\[(?:[^\]\\]++|\\.)*+\])*+([()\[]|\Z)", re.DOTALL)


class _Composed(str):
    """A value with an escaped colon. In a value of two parts that is not the same as a bare one, so it is kept."""

    source: str

    @classmethod
    def of(cls, text: str, source: str) -> Self:
        value = cls(text)
        value.source = source
        return value


def has_record(text: str) -> bool:
    return _START.search(text) is not None


def starts(text: str) -> Iterator[int]:
    """Yield where each game begins, good or bad. Nodes after a game that name no game belong to it."""
    offset = 0
    while True:
        start = _START.search(text, offset)
        stray = _STRAY_NODE.search(text, offset, start.start() if start else len(text))
        if stray or (start and offset and _VARIATION.match(text, start.start())):
            if stray and (not offset or _GAME_NAME.search(text, offset)):
                yield stray.start()
            return
        if not start:
            return
        yield start.start()
        if not (offset := Brackets().close(text, start.start())):
            return


def is_heading(text: str) -> bool:
    """Tell whether a text names a game, but has no move."""
    return _GAME_NAME.search(text) is not None and _MOVE.search(text) is None


def charset_of(text: str) -> str | None:
    """Return the value of the first `CA` in a game's text, good or bad."""
    declared = next((found[1] for found in _CHARSET_OR_VALUE.finditer(text) if found[1]), None)
    return declared and declared[declared.index("[") + 1 : -1].strip()


def declared_as_utf_8(text: str) -> str:
    """Return a game's text, good or bad, with the `CA` that it needs to be written as UTF-8."""
    text = _CHARSET_OR_VALUE.sub(lambda found: "CA[UTF-8]" if found[1] else found[0], text)
    return text if text.isascii() or "CA[UTF-8]" in text else text.replace(";", ";CA[UTF-8]", 1)


class Brackets:
    """Follows a game's "(" and ")" through one text or several, without reading its nodes."""

    def __init__(self) -> None:
        self.depth, self.is_in_value = 0, False

    def close(self, text: str, offset: int = 0) -> int:
        """Return the offset after the game's last ")", or 0 if the game goes on after this text."""
        for bracket in _BRACKET.finditer("[" + text if self.is_in_value else text, offset):
            self.depth += {"(": 1, ")": -1}.get(bracket[1], 0)
            if bracket[1] == ")" and not self.depth:
                return bracket.end() - self.is_in_value
            if bracket[1] not in ("(", ")"):
                self.is_in_value = bracket[1] == "["
                break
        return 0


def fault(line: int, rest: str) -> FormatError:
    error = FormatError(f"line {line}{rest}")
    vars(error)["line"] = line
    return error


def check_nodes(nodes: int) -> None:
    if nodes > MAX_NODES:
        raise FormatError(_too_many())


def check_text(text: str) -> None:
    """Refuse games that would together take far more memory than their text, without making their nodes."""
    if _has_more_nodes(text, max(MAX_NODES, len(text) // _CHARACTERS_PER_NODE)):
        raise FormatError(f"it has more nodes than the limit of {MAX_NODES:,}, and many of them are empty")


def has_too_many_nodes(game: str) -> bool:
    return _has_more_nodes(game, MAX_NODES)


def _has_more_nodes(text: str, most: int) -> bool:
    return text.count(";") > most and _VALUE.sub("", text).count(";") > most


def _too_many() -> str:
    return f"a game has more nodes than the limit of {MAX_NODES:,}"


class Parser:
    """Reads the game with which a text begins. Its errors count lines from `line`."""

    def __init__(self, text: str, line: int) -> None:
        self.text, self.line, self.offset = text, line, 0
        self.node: Node | None = None

    def line_at(self, offset: int) -> int:
        return self.line + self.text.count("\n", 0, offset)

    def line_of(self, node: Node, name: str) -> int:
        """Return the line of a node's property, or of the node if it lacks that property."""
        offset = node._offset
        while (token := _TOKEN.match(self.text, offset)) and token[2]:
            if token[2].upper() == name:
                return self.line_at(token.start(2))
            offset = token.end()
            while value := _NEXT_VALUE.match(self.text, offset):
                offset = value.end()
        return self.line_at(node._offset)

    def leftover(self) -> FormatError | None:
        """Return the fault if nodes follow the game. They may be the rest of it, or of a longer file before it."""
        stray = _STRAY_NODE.search(self.text, self.offset)
        return stray and self.fault(stray.start(), _OUTSIDE)

    def tree(self) -> Node:
        """Read from a "(" to its ")"."""
        forks: list[Node | None] = []  # for each open "(", the node that its variation follows
        parent: Node | None = None
        last = ""
        if not self.text.startswith("("):
            self.fail(0, _OUTSIDE)
        if has_too_many_nodes(self.text):
            self.fail(0, _too_many())
        while True:
            token = _TOKEN.match(self.text, self.offset)
            assert token is not None
            mark, name, other = token.groups()
            self.offset = token.end()
            at = token.start(token.lastindex or 0)
            if not token.lastindex:
                self.fail(at, "the game is cut off: a ')' is missing")
            if (last == "(" and mark != ";") or (last == ")" and mark not in ("(", ")")):
                due = "';'" if last == "(" else "'(' or ')'"
                self.fail(at, f"expected {due} after '{last}', not {brief(mark or name or other)}")
            if name:
                assert parent is not None
                self.property(parent._properties, name, at)
            elif mark == ";":
                self.node = parent = Node(parent, self.offset)
            elif mark == "(":
                if len(forks) == MAX_NESTING:
                    self.fail(at, _TOO_DEEP)
                forks.append(parent)
            elif mark == ")":
                fork = forks.pop()
                if fork is None:
                    assert parent is not None
                    return parent._path()[0]
                parent = fork
            else:
                self.fail(at, f"expected a property, ';', '(' or ')', not {brief(other)}")
            last = mark or last

    def property(self, properties: Properties, name: str, at: int) -> None:
        name = name.upper() if name.upper() in KNOWN else name
        values = []
        while value := _NEXT_VALUE.match(self.text, self.offset):
            values.append(_unescaped(value[1]) if "\\" in value[1] else value[1])
            self.offset = value.end()
        if not values or self.text.startswith("[", self.offset):
            if self.text[self.offset : self.offset + 1] in ("", "["):
                self.fail(at, f"the game is cut off in the property {brief(name)}")
            self.fail(at, f"the property {brief(name)} has no value in [brackets]")
        if name in MOVES and name in properties:
            self.fail(at, f"one node holds two moves by {name}: a ';' is missing")
        properties.setdefault(name, []).extend(values)

    def fail(self, offset: int, cause: str) -> NoReturn:
        raise self.fault(offset, cause)

    def fault(self, offset: int, cause: str) -> FormatError:
        moves = self.node.move_number if self.node else 0
        where = f"after move {moves}" if moves else "before move 1"
        return fault(self.line_at(offset), f", {where}: {cause}")


def _unescaped(source: str) -> str:
    text = _ESCAPE.sub(lambda escape: escape[1] or "", source)
    return _Composed.of(text, source) if "\\:" in source else text


def write(root: Node) -> Iterator[str]:
    """Yield the lines of a tree, a node on each. They are not indented, which would make deep trees quadratic."""
    waiting: list[Node | str] = [")", root, "("]
    depth = 0
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            if (depth := depth + (1 if node == "(" else -1)) > MAX_NESTING:
                raise FormatError(_TOO_DEEP)
            yield node
            continue
        yield ";" + "".join(name + "".join(map(_escaped, values)) for name, values in node._properties.items())
        for child in reversed(node.children):
            waiting += (")", child, "(") if len(node.children) > 1 else (child,)


def check_writable(properties: Properties) -> None:
    """Refuse what a caller may have put among a node's properties, but no file can hold."""
    for name, values in properties.items():
        if not (isinstance(name, str) and _NAME.fullmatch(name) and (name in KNOWN or name.upper() not in KNOWN)):
            raise FormatError(f"{brief(name)} cannot be the name of a property: use capital letters and digits")
        if not (isinstance(values, list | tuple) and values and all(isinstance(value, str) for value in values)):
            raise FormatError(f"the property {name} must be a list of one or more texts, not {brief(values)}")


def _escaped(value: str) -> str:
    if isinstance(value, _Composed):
        return f"[{value.source}]"
    escaped = value.replace("\\", "\\\\").replace("]", "\\]")
    if "[" in value and "]" not in value[value.rindex("[") :]:  # "GM[Blokus" at its end would look like the next game.
        escaped = _GAME_NAME.sub(r"\1\\[", escaped)
    return f"[{escaped}]"
