"""The four-character moves of the FPGA design contests, which play Duo.

>>> import polyblok
>>> polyblok.contest.decode("55u0")
<Move X e9,d10,e10,f10,e11>
>>> polyblok.contest.encode("e10")
'55a0'
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from urllib.parse import unquote

from polyblok._base import files
from polyblok._base.actions import PASS, Pass, is_pass
from polyblok._base.cells import cell_at
from polyblok._base.color import Color
from polyblok._base.errors import FormatError, IllegalMoveError, InvalidMoveError, Reason, brief
from polyblok._core.move import Move
from polyblok.game.base import BaseGame, read_game
from polyblok.game.plain import Game
from polyblok.rules import PRESETS
from polyblok.rules.actions import MoveLike
from polyblok.sgf import variants

__all__ = ["decode", "dumps", "encode", "loads"]

_DUO = PRESETS["duo"]
_DIGITS = "123456789abcde"  # columns from the left, and rows from the top
_PASSES = ("0000", "----")

# Orientation 0 of each piece: @ is the cell that a code addresses, and / starts the next row down.
_DRAWINGS = {
    "a": "@",
    "b": "@/#",
    "c": "#/@/#",
    "d": "#./@#",
    "e": "#/@/#/#",
    "f": ".#/.@/##",
    "g": "#./@#/#.",
    "h": "@#/##",
    "i": "#@./.##",
    "j": "#/#/@/#/#",
    "k": ".#/.#/.@/##",
    "l": ".#/.#/#@/#.",
    "m": ".#/#@/##",
    "n": "##/.@/##",
    "o": "#./@#/#./#.",
    "p": ".#./.@./###",
    "q": "#../#../@##",
    "r": "##./.@#/..#",
    "s": "#../#@#/..#",
    "t": "#../#@#/.#.",
    "u": ".#./#@#/.#.",
}

_CODE = re.compile(r"([1-9a-e])([1-9a-e])([a-u])([0-7])")
_CODES = re.compile(rf"(?<!\w)(?:[1-9a-e]{{2}}[a-u][0-7]|{'|'.join(_PASSES)})++(?!\w)", re.IGNORECASE)
_COMMENT = re.compile(r"#(.*)")
_ADDRESS = re.compile(r"(?<!\S)(?=[^\s#]*(?::\d*/|[a-z]\.[a-z]))[^\s#]++#!?(\S*+)")  # and what follows its "#"
_LABEL_ENDS = r":=>\]\uff1a"  # The last is the colon of Chinese and Japanese.
_WORD = re.compile(
    rf"""\( (?:(?!{_CODES.pattern})[^()\n]){{0,80}}+ \)  # a note
    | \d{{1,9}}+ (?:\.\d++\ ?m?s | \ ?ms | \ s) (?:ec)?\b  # the time that a move took
    | (?P<label>
        (?:^|(?=[a-z\[])) (?:(?!{_CODES.pattern}) (?::\d\d\b|[^{_LABEL_ENDS}\n])){{0,80}}+ [{_LABEL_ENDS}]++
        | player\ ?[12]\b
    )
    | \d{{1,3}}[.):] | ^\d{{1,3}}(?=[\ \t,;]++{_CODES.pattern})  # a move's number
    | (?P<word> [^\s,;/"'()]+ )
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_LOG_SAMPLE = 2**16  # characters, from which a log's labels are learned
_MAX_CODES = 200  # a game has at most 42 moves, and a pass for each


def decode(code: str) -> Move | Pass:
    """Return the Duo move that a code stands for, in either case. "0000" and "----" are `PASS`.

    Raises:
        InvalidMoveError: It is not a code.
        IllegalMoveError: The piece would not lie on the board.
    """
    text = code.strip().lower() if isinstance(code, str) else ""
    if text in _PASSES:
        return PASS
    parts = _CODE.fullmatch(text)
    if not parts:
        raise InvalidMoveError(
            f"{brief(code)} is not a contest code: it takes a column and a row (1-9, a-e), "
            "a piece (a-u) and an orientation (0-7), as in '55u0'"
        )
    column, row, last = _DIGITS.index(parts[1]), _DIGITS.index(parts[2]), len(_DIGITS) - 1
    points = [(column + x, row + y) for x, y in _offsets(parts[3], int(parts[4]))]
    if not all(0 <= x <= last and 0 <= y <= last for x, y in points):
        raise IllegalMoveError(f"{text} puts its piece partly off the board", Reason.OFF_BOARD)
    return _DUO.move(",".join(cell_at(x, last - y) for x, y in points))


def encode(move: MoveLike) -> str:
    """Return the code of a Duo move or of `PASS`. Of a move's several codes, it is the one of lowest orientation."""
    if is_pass(move):
        return _PASSES[0]
    points = sorted((cell.x, len(_DIGITS) - 1 - cell.y) for cell in _DUO.move(move).cells)
    (x, y), shape = points[0], _from_first(points)
    letter, orientation = _shapes()[shape]
    to_x, to_y = min(_offsets(letter, orientation))
    return f"{_DIGITS[x - to_x]}{_DIGITS[y - to_y]}{letter}{orientation}"


def loads(data: str | bytes) -> Game:
    """Return the Duo game that a text of codes describes.

    Spaces, line breaks, commas, semicolons, slashes or nothing may separate the codes. Move numbers such as "1.",
    labels such as "Player 1:", times such as "0.2s", notes in brackets and comments after "#" are skipped, and so is
    any other text in a log that labels every move. If there are codes only after a "#", alone or in a web address, they
    are the game. The pass of a color that is stuck may be left out. Yellow begins if the first move covers its start
    cell.

    Raises:
        FormatError: The message has the line, the move number and the cause.
    """
    text = _game_in(files.decode(data))
    game, due, number = Game(_DUO), Color.BLUE, 0
    for found in _move_words(text):
        word = found[0]
        for code in [word] if len(word) % 4 else (word[start : start + 4] for start in range(0, len(word), 4)):
            number += 1
            try:
                if number > _MAX_CODES:
                    raise FormatError("there are more codes than any game has")
                move = decode(code)
                if isinstance(move, Pass):
                    if game.can_move(due):
                        raise FormatError(f"{due} passes, but has a move and must play")
                else:
                    if number == 1 and _DUO.starts[Color.YELLOW] in move.cells:
                        game = Game.from_position(_DUO, [], Color.YELLOW)
                    game.push(move)
                    due = game.history[-1][0]
            except (InvalidMoveError, IllegalMoveError, FormatError) as error:
                line = text.count("\n", 0, found.start()) + 1
                raise FormatError(f"line {line}, move {number}: {error}") from None
            due = Color(1 - due)
    return game


def dumps(game: BaseGame) -> str:
    """Return a Duo game as codes, one on each line, with "0000" for each turn that a stuck color missed.

    Raises:
        FormatError: The game is not Duo, starts from a set-up, or has a move out of turn or a resignation.
    """
    instead = "save the game as JSON (game.to_json())"
    variant = variants.matching(read_game(game).rules)
    if variant is None or variant.rules is not _DUO:
        raise FormatError(f"the contest code is for duo, not for the rules {brief(str(game.rules))}: {instead}")
    replay, codes, last = game.root(), [], None
    if replay.placed:
        raise FormatError(f"the contest code cannot express a position that was set up: {instead}")
    if game.resigned:
        raise FormatError(f"the contest code cannot express a resignation: {instead}")
    for number, (color, move) in enumerate(game.history, 1):
        if color is not replay.turn:
            raise FormatError(f"the contest code cannot express move {number}, which is out of turn: {instead}")
        codes += [_PASSES[0]] * (color is last) + [encode(move)]
        replay.push(move)
        last = color
    return "".join(f"{code}\n" for code in codes)


def has_codes(text: str) -> bool:
    return _CODES.search(_game_in(text)) is not None


def _move_words(text: str) -> Iterator[re.Match[str]]:
    """Yield the words that must be codes. In a log that labels every move, other text is no fault."""
    labels = {label for label, found in _words(text[:_LOG_SAMPLE]) if _CODES.search(found[0])}
    is_log = labels and "" not in labels
    return (found for label, found in _words(text) if not is_log or label in labels or _CODES.search(found[0]))


def _words(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Yield each word with the label before it, less that label's digits."""
    label = ""
    for found in _WORD.finditer(text):
        if found["word"]:
            yield label, found
        label = re.sub(r"\d", "", found["label"] or "")


def _game_in(text: str) -> str:
    """Return the part of a text that holds the moves, each on the line that it was on."""
    if _CODES.search(_COMMENT.sub("", _ADDRESS.sub("#", text))):
        return _COMMENT.sub("", text)
    for address in _ADDRESS.finditer(text):
        if _CODES.search(codes := unquote(address[1].rstrip(".,!?)]>"))):
            return "\n" * text.count("\n", 0, address.start()) + codes
    return _COMMENT.sub(lambda comment: f" {comment[1].lstrip('#!')}" if _CODES.search(comment[1]) else "", text)


@functools.cache
def _offsets(letter: str, orientation: int) -> tuple[tuple[int, int], ...]:
    """A piece's cells as seen from the addressed one, with y downward."""
    marks = {(x, y): mark for y, row in enumerate(_DRAWINGS[letter].split("/")) for x, mark in enumerate(row)}
    center_x, center_y = next(point for point, mark in marks.items() if mark == "@")
    points = [(x - center_x, y - center_y) for (x, y), mark in marks.items() if mark != "."]
    return tuple(
        ((x, y), (-x, y), (-y, x), (y, x), (-x, -y), (x, -y), (y, -x), (-y, -x))[orientation] for x, y in points
    )


def _from_first(points: list[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    return tuple((x - points[0][0], y - points[0][1]) for x, y in points)


@functools.cache
def _shapes() -> dict[tuple[tuple[int, int], ...], tuple[str, int]]:
    """Each shape's letter and lowest orientation."""
    return {
        _from_first(sorted(_offsets(letter, orientation))): (letter, orientation)
        for letter in _DRAWINGS
        for orientation in reversed(range(8))
    }
