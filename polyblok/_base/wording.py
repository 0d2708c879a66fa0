"""Numbers in sentences."""

from __future__ import annotations


def counted(number: int, noun: str, form: str = "") -> str:
    """Return "1 move" or "2 moves". `form` formats the number."""
    return f"{number:{form}} {noun}{'s' * (abs(number) != 1)}"
