"""How games, rules and their parts show themselves in a notebook."""

from __future__ import annotations


def picture(value: object) -> str:
    """Return a value's SVG. This is the one place that imports a later layer, and it does so only on demand."""
    from polyblok.svg.values import picture_of

    return str(picture_of(value))
