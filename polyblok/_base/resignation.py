"""The decision to give up."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Resignation:
    """What `game.resign(seat)` adds to the history.

    `push` takes it, so that a history can be replayed. It never takes its text, with which one player could
    resign for another.

    Attributes:
        seat: The seat that resigns.
    """

    __module__ = "polyblok"

    seat: int

    def __str__(self) -> str:
        return f"resign {self.seat}"
