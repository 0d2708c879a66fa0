"""A position in one line. docs/formats.md describes the fields."""

from __future__ import annotations

import re
import string
import zlib
from typing import Any

from polyblok._base.color import COLORS, Color, read_color
from polyblok._base.errors import ArgumentError, FormatError, brief
from polyblok._base.formats import Format
from polyblok.game.setup import Pieces, Situation
from polyblok.rules import PRESETS, Rules, from_data, get, to_data

POSITION_TEXT = Format("pb", 1, "the position text")

_START = re.compile(r"[\s\ufeff]*pb([0-9]{1,9})\.")
_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
_ID_WIDTH = 3  # 62 ** 3 is more than the 216 * 1024 placements that any rules can have
_CHECK_WIDTH = 4
_LONGEST = 2**18  # of a text, and of its rules as JSON: several times what any rules need
_OVER = "over"
_DETAIL = re.compile(r"(passed|resigned|single)([0-3]{1,4})|(first|turns|seat)([0-9]{1,4})|reversed")


def is_position_text(text: str) -> bool:
    """Tell whether a text begins as a position's does, of any version. It may still be damaged."""
    return _START.match(text) is not None and text.count(".") > 1


def write(rules: Rules, situation: Situation) -> str:
    """Return the text of a position."""
    groups = [
        "".join(_base62(id, _ID_WIDTH) for id in sorted(move.id for owner, move in situation.pieces if owner is color))
        for color in _owners(rules)
    ]
    fields = f"pb{POSITION_TEXT.version}", _write_rules(rules), _write_turn(rules, situation), "-".join(groups)
    body = ".".join(fields)
    return f"{body}.{_check_of(body)}"


def read(text: object) -> tuple[Rules, Situation]:
    """Return what `write` was given. Spaces, line breaks and a full stop at the end are ignored."""
    if not isinstance(text, str) or not (start := _START.match(text)):
        raise FormatError(f"{brief(text)} is not a position text, which begins like 'pb1.duo.'")
    POSITION_TEXT.check_version(int(start[1]))
    if len(text) > _LONGEST:
        raise POSITION_TEXT.damaged(f"it has {len(text):,} characters, far more than any position needs")
    text = "".join(text.replace("\ufeff", "").split()).removesuffix(".")
    if stray := re.search(r"[^A-Za-z0-9._-]", text):
        raise POSITION_TEXT.damaged(f"it cannot hold {brief(stray[0])}")
    fields = text.split(".")
    if len(fields) != 5:
        raise POSITION_TEXT.damaged(
            f"it has {len(fields)} fields, not the 5 of version, rules, turn, pieces and check, with dots between"
        )
    with POSITION_TEXT.reading("its rules"):
        rules = _read_rules(fields[1])
    with POSITION_TEXT.reading("its pieces"):
        pieces = _read_pieces(rules, fields[3])
    with POSITION_TEXT.reading("its turn"):
        situation = _read_turn(rules, pieces, fields[2])
    if fields[4] != _check_of(".".join(fields[:4])):
        raise POSITION_TEXT.damaged("its check does not match, so a character was changed, added or lost")
    return rules, situation


def _base62(number: int, width: int) -> str:
    return "".join(_DIGITS[number // 62**place % 62] for place in reversed(range(width)))


def _check_of(body: str) -> str:
    return _base62(zlib.crc32(body.encode()), _CHECK_WIDTH)


def _owners(rules: Rules) -> tuple[Color, ...]:
    """The colors that can have pieces on the board."""
    return rules.colors if rules.obstacles is None else (*rules.colors, Color.GREEN)


def _read_pieces(rules: Rules, field: str) -> Pieces:
    owners, groups = _owners(rules), field.split("-")
    if len(groups) != len(owners):
        raise ArgumentError(f"{rules.name} has pieces of {len(owners)} colors, not {len(groups)}")
    pieces = []
    for color, group in zip(owners, groups, strict=True):
        if len(group) % _ID_WIDTH or "_" in group:
            raise ArgumentError(f"{color}'s must be {_ID_WIDTH} letters or digits each")
        for at in range(0, len(group), _ID_WIDTH):
            digits = reversed(group[at : at + _ID_WIDTH])
            id = sum(_DIGITS.index(digit) * 62**place for place, digit in enumerate(digits))
            pieces.append((color, rules.move(id)))
    return pieces


def _write_turn(rules: Rules, situation: Situation) -> str:
    lists = {"passed": situation.passed, "resigned": situation.resigned, "single": situation.single_last}
    numbers = {"turns": situation.turns, "seat": situation.shared_seat}
    words = [_OVER if situation.turn is None else str(situation.turn)]
    words += [name + "".join(f"{each:d}" for each in items) for name, items in lists.items() if items]
    if rules._draws_first_piece and situation.first_piece is not None:
        words.append(f"first{rules.pieces.index(situation.first_piece)}")
    words += [f"{name}{number}" for name, number in numbers.items() if number]
    return "-".join(words + ["reversed"] * (situation.direction < 0))


def _read_turn(rules: Rules, pieces: Pieces, field: str) -> Situation:
    turn, *words = field.split("-")
    details: dict[str, str] = {}
    for word in words:
        if not _DETAIL.fullmatch(word):
            raise ArgumentError(f"{brief(word)} says nothing of a turn")
        name = word.rstrip(string.digits)
        details[name] = word.removeprefix(name)

    def numbers(name: str) -> tuple[int, ...]:
        return tuple(map(int, details.get(name, "")))

    first_piece = rules.first_piece
    if rules._draws_first_piece:
        first_piece = dict(enumerate(rules.pieces.names)).get(int(details.get("first", -1)))
        if first_piece not in rules._first_pieces:
            raise ArgumentError("it must give one of the first pieces that these rules draw")
    return Situation(
        pieces,
        None if turn == _OVER else read_color(turn, len(rules.colors)),
        first_piece,
        turns=int(details.get("turns", 0)),
        passed=tuple(COLORS[number] for number in numbers("passed")),
        resigned=numbers("resigned"),
        single_last=tuple(COLORS[number] for number in numbers("single")),
        direction=-1 if "reversed" in details else 1,
        shared_seat=int(details.get("seat", 0)),
    )


def _write_rules(rules: Rules) -> str:
    """A preset's name. For other rules, that of the nearest preset and the fields that differ from it."""
    if PRESETS.get(rules.name) == rules:
        return rules.name
    import base64
    import json

    data = to_data(rules)

    def changes(preset: str) -> str:
        usual = to_data(preset)
        fields = {key: data.get(key) for key in {**usual, **data} if data.get(key) != usual.get(key)}
        return json.dumps(fields, separators=(",", ":"), ensure_ascii=False)

    name = rules.name if rules.name in PRESETS else min(PRESETS, key=lambda preset: len(changes(preset)))
    packed = zlib.compress(changes(name).encode(), 9, wbits=-15)
    return f"{name}-{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def _read_rules(field: str) -> Rules:
    name, has_changes, packed = field.partition("-")
    if not has_changes:
        return get(name)
    import base64
    import json

    try:
        changes: Any = json.loads(zlib.decompressobj(-15).decompress(base64.urlsafe_b64decode(packed + "=="), _LONGEST))
    except (ValueError, RecursionError, zlib.error):
        changes = None
    if not isinstance(changes, dict):
        raise ArgumentError(f"their changes to {brief(name)} cannot be unpacked")
    return from_data(to_data(name) | changes)
