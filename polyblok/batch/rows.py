"""Positions as rows of bytes, a stored format that _core/c/batch/rows.h writes and reads."""

from __future__ import annotations

import json
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from polyblok._base.errors import ArgumentError, FormatError, brief
from polyblok._base.formats import Format
from polyblok._base.wording import counted
from polyblok._core.batch.rows import VERSION, CoreRows
from polyblok._core.batch.slots import Refused, Slots
from polyblok.rules import Rules, to_data


def rows_of(batch: Slots, rules: Rules) -> CoreRows:
    """Return what packs and unpacks a batch's games. Rows carry a checksum of all the rules but their name."""
    fingerprint = zlib.crc32(json.dumps({**to_data(rules), "name": None}, sort_keys=True).encode())
    return CoreRows(batch, fingerprint, rules.obstacles is not None)


def unpack(core: CoreRows, rules: Rules, rows: Any, slots: NDArray[np.integer] | None) -> None:
    """Put rows in slots, or raise an error that names the first one that cannot be used."""
    if isinstance(rows, bytes | bytearray | memoryview):
        rows = np.frombuffer(bytes(rows), np.uint8)
        if len(rows) % core.size:
            size = counted(len(rows), "byte")
            raise FormatError(f"{size} is not a whole number of rows: a row of {rules} has {core.size}")
        rows = rows.reshape(-1, core.size)
    try:
        array = np.asarray(rows)
    except ValueError:
        raise ArgumentError(f"rows must be an array from pack(), or its bytes, not {brief(rows)}") from None
    if array.dtype == np.uint8 and array.ndim == 2 and array.shape[1] != core.size:
        if array.size:  # A later version may have another size.
            _format(0).check_version(int(array[0, 0]))
        raise FormatError(f"the rows have {array.shape[1]} bytes each, but one of {rules} has {core.size}")
    try:
        core.unpack(array, slots)
    except Refused as refused:
        index, fault = refused.args
        row = _format(index)
        if fault == "version":
            row.check_version(int(array[index, 0]))
        raise {
            "rules": FormatError(f"row {index} was packed under other rules than {rules}"),
            "ended": ArgumentError(f"row {index} is a finished game, which needs a batch with restart=False"),
            "position": row.damaged("its position is impossible under these rules"),
        }.get(fault, row.damaged("its checksum is wrong")) from None


def _format(index: int) -> Format:
    return Format("polyblok-row", VERSION, f"row {index}")
