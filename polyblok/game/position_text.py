"""A position in one line. docs/formats.md describes the fields."""

from __future__ import annotations

import functools
import re
import string
import zlib
from collections.abc import Iterator, Sequence

from polyblok._base.color import COLORS, Color, read_color
from polyblok._base.errors import ArgumentError, FormatError, brief
from polyblok._base.formats import Format
from polyblok._base.wording import counted
from polyblok.game.deflate import deflate
from polyblok.game.setup import Pieces, Situation
from polyblok.rules import PRESETS, Rules, from_data, get, to_data
from polyblok.rules.data import version_of

POSITION_TEXT = Format("pb", 2, "the position text")

_START = re.compile(r"[\s\ufeff]*pb([0-9]{1,9})\.")
# A whole text, which may be broken over lines, or else the rest of a line.
_LISTED = re.compile(r"pb\d+(?:\.(?:(?!\spb\d+\.)[^.])*+){3}\.(?:\s*+\w){4}\S*|\S.*")
_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
_CHECK_WIDTH = 4
_LONGEST = 2**18  # of a text, and of its rules as JSON: several times what any rules need
# The dictionary that rules are deflated with. It is part of version 1, so it never changes.
_COMMON_WORDS = (
    b'"deck":{"skip":1,"reverse":1,"draw_2":2,"wild":2,"double_play":2,"edge_to_edge":2,"warp":2,"recycle":2,'
    b'"shared_hand":true},"obstacles":{"count":null,"layout":["polyiamonds","polyominoes","triangles","green",'
    b'"teams":[[0,2],[1,3]],"free_start":true,"scoring":"mattel_shuffle","remaining","combine":"worst",'
    b'"ending":"first_side_out","first_color_out","passing":false,"first_piece":"random","rounds":,"komi":[0,'
    b'"pieces":[{"name":"","drawing":"#","copies":1}],"colors":3,"seats":[["blue"],["yellow"],["red"]],"shared":'
    b'"first":{"name":"custom","board":{"lattice":"squares","width":10,"height":10,"holes":[]},"starts":["a1","'
)
_OVER = "over"
_DETAIL = re.compile(r"(passed|resigned|single)([0-3]{1,4})|(first|turns|seat)([0-9]{1,4})|reversed")


def is_position_text(text: str) -> bool:
    """Tell whether a text begins as a position's does, of any version. It may still be damaged."""
    return _START.match(text) is not None and text.count(".") > 1


def in_file(text: str) -> Iterator[tuple[int, str]]:
    """Yield each entry of a file of position texts, and its line. "#" starts a comment."""
    text, line, offset = re.sub(r"#.*", "", text), 1, 0
    # The first line may be damaged. A record's comment may hold a position text, but then the file has a "[".
    is_list = is_position_text(text) or ("[" not in text and any(map(is_position_text, text.splitlines())))
    for entry in _LISTED.finditer(text) if is_list else ():
        line, offset = line + text.count("\n", offset, entry.start()), entry.start()
        yield line, entry[0]


def write(rules: Rules, situation: Situation) -> str:
    """Return the text of a position."""
    width = _id_width(rules)
    groups = [
        "".join(_base62(id, width) for id in sorted(move.id for owner, move in situation.pieces if owner is color))
        for color in _owners(rules)
    ]
    fields = _write_head(rules), _write_turn(rules, situation), "-".join(groups)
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
        raise POSITION_TEXT.damaged(f"it has the invalid character {brief(stray[0])}")
    fields = text.split(".")
    if len(fields) != 5:
        raise POSITION_TEXT.damaged(
            f"it has {counted(len(fields), 'field')}, not the 5 of version, rules, turn, pieces and checksum, "
            "with dots between"
        )
    with POSITION_TEXT.reading("its rules"):
        rules = _read_rules(fields[1])
    with POSITION_TEXT.reading("its pieces"):
        pieces = _read_pieces(rules, fields[3])
    with POSITION_TEXT.reading("its turn"):
        situation = _read_turn(rules, pieces, fields[2])
    if fields[4] != _check_of(".".join(fields[:4])):
        raise POSITION_TEXT.damaged("its checksum does not match, so a character was changed, added or lost")
    return rules, situation


def _base62(number: int, width: int) -> str:
    return "".join(_DIGITS[number // 62**place % 62] for place in reversed(range(width)))


def _id_width(rules: Rules) -> int:
    return 3 if rules.move_count <= 62**3 else 4


def _check_of(body: str) -> str:
    return _base62(zlib.crc32(body.encode()), _CHECK_WIDTH)


def _owners(rules: Rules) -> tuple[Color, ...]:
    """The colors that can have pieces on the board."""
    return rules.colors if rules.obstacles is None else (*rules.colors, Color.GREEN)


def _read_pieces(rules: Rules, field: str) -> Pieces:
    owners, groups, width = _owners(rules), field.split("-"), _id_width(rules)
    if len(groups) != len(owners):
        raise ArgumentError(f"{rules} has pieces of {counted(len(owners), 'color')}, not {len(groups)}")
    pieces = []
    for color, group in zip(owners, groups, strict=True):
        if len(group) % width or "_" in group:
            raise ArgumentError(f"{color}'s pieces must be letters or digits, {width} for each piece")
        for at in range(0, len(group), width):
            digits = reversed(group[at : at + width])
            id = sum(_DIGITS.index(digit) * 62**place for place, digit in enumerate(digits))
            pieces.append((color, rules.move(id)))
    return pieces


def _single_earns_bonus(rules: Rules, pieces: Pieces, color: Color) -> bool:
    """Where it does not, the order of the moves must not show in the text."""
    placed = sum(move.size for owner, move in pieces if owner is color)
    left = sum(rules.pieces[name].size for name in rules.pieces_of(color)) - placed
    points = functools.partial(rules.scoring.points, placed=placed, left=left)
    return points(last_was_single=True) != points(last_was_single=False)


def _write_turn(rules: Rules, situation: Situation) -> str:
    bonuses = [color for color in situation.single_last if _single_earns_bonus(rules, situation.pieces, color)]
    lists: dict[str, Sequence[int]] = {"passed": situation.passed, "resigned": situation.resigned, "single": bonuses}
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
            raise ArgumentError(f"{brief(word)} is not valid in the turn field")
        name = word.rstrip(string.digits)
        details[name] = word.removeprefix(name)

    def numbers(name: str) -> tuple[int, ...]:
        return tuple(map(int, details.get(name, "")))

    allowed = {
        "passed": rules.passing and rules.rounds is None,
        "first": rules._draws_first_piece,
        "turns": rules.rounds is not None,
        "seat": rules.deck is not None and rules.shared is not None,
        "reversed": rules.deck is not None,
    }
    for name in details:
        if not allowed.get(name, True):
            raise ArgumentError(f"'{name}' contradicts the rules")
    first_piece = rules.first_piece if isinstance(rules.first_piece, str) else None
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


@functools.lru_cache(maxsize=8)
def _write_head(rules: Rules) -> str:
    """The version, which is that of the rules' data, and the rules."""
    return f"pb{version_of(to_data(rules))}.{_write_rules(rules)}"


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
    packed = deflate(changes(name).encode(), _COMMON_WORDS)
    return f"{name}-{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def _read_rules(field: str) -> Rules:
    name, has_changes, packed = field.partition("-")
    if not has_changes:
        return get(name)
    import base64
    import json

    from polyblok._base.nesting import ShallowDecoder

    unpacker = zlib.decompressobj(wbits=-15, zdict=_COMMON_WORDS)
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), _LONGEST)
        changes: object = json.loads(text, cls=ShallowDecoder)
    except (ValueError, RecursionError, zlib.error):
        changes = None
    if not isinstance(changes, dict):
        raise ArgumentError(f"the changes to {brief(name)} cannot be decoded")
    return from_data(to_data(name) | changes)
