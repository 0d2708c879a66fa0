"""Writes raw deflate (RFC 1951) that is the same on every machine, which the output of zlib's builds is not."""

from __future__ import annotations

_SHORTEST_MATCH, _LONGEST_MATCH, _WINDOW = 3, 257, 2**15
_LAST_FIXED_BLOCK, _END_OF_BLOCK = "110", 256


def deflate(data: bytes, dictionary: bytes) -> bytes:
    """Return one block with the fixed codes. At each point it takes the longest match, and of those the nearest."""
    text, at, bits = dictionary + data, len(dictionary), [_LAST_FIXED_BLOCK]
    while at < len(text):
        length, distance = _longest_match(text, at)
        if distance:
            length_code, length_bits = _code_and_extra_bits(length - _SHORTEST_MATCH, 2)
            distance_code, distance_bits = _code_and_extra_bits(distance - 1, 1)
            bits += _symbol(_END_OF_BLOCK + 1 + length_code), length_bits, f"{distance_code:05b}", distance_bits
        else:
            bits.append(_symbol(text[at]))
        at += length
    stream = "".join(bits) + _symbol(_END_OF_BLOCK)
    return int(stream[::-1], 2).to_bytes((len(stream) + 7) // 8, "little")


def _longest_match(text: bytes, at: int) -> tuple[int, int]:
    """Its length and distance, or 1 and 0 if there is none."""
    best = 1, 0
    for length in range(_SHORTEST_MATCH, min(_LONGEST_MATCH, len(text) - at) + 1):
        start = text.rfind(text[at : at + length], max(0, at - _WINDOW), at + length - 1)
        if start < 0:
            break
        best = length, at - start
    return best


def _code_and_extra_bits(number: int, precision: int) -> tuple[int, str]:
    """A code gives a number's highest bit and `precision` more. The rest follow, lowest first."""
    extra = max(0, number.bit_length() - 1 - precision)
    return (extra << precision) + (number >> extra), f"{number:b}"[::-1][:extra]


def _symbol(number: int) -> str:
    if number < 144:
        return f"{0x30 + number:08b}"
    if number < 256:
        return f"{0x190 + number - 144:09b}"
    return f"{number - 256:07b}" if number < 280 else f"{0xC0 + number - 280:08b}"
