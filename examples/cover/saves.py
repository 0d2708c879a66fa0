"""What the browser stores, and sends with each request. fields.py checks it against these annotations."""

from dataclasses import dataclass
from typing import Annotated, Literal

from polyblok import ladder

Word = Annotated[str, range(101)]
Seed = Annotated[int, range(2**32)]
NamedOrLoaded = Annotated[str, range(201)] | dict[str, object]  # the name of rules, or their `rules.to_data`


@dataclass(kw_only=True)
class SavedGame:
    table: int
    first: int
    seed: Seed
    moves: Annotated[list[Word], range(101)]
    helped: bool
    hint: Word | None = None


@dataclass(kw_only=True)
class LadderSave:
    """Version 1 lacks the game's `hint`."""

    format: Literal["polyblok-cover"]
    version: Literal[1, 2]
    progress: dict[str, object]
    game: SavedGame | None

    def __post_init__(self) -> None:
        self.version = 2

    @classmethod
    def new(cls) -> "LadderSave":
        return cls(format="polyblok-cover", version=2, progress=ladder.Progress().to_data(), game=None)


@dataclass(kw_only=True)
class Lineup:
    """A free game's rules, the player's seat, and the bots in the other seats."""

    rules: NamedOrLoaded
    seat: int
    opponents: Annotated[list[Word], range(4)]


@dataclass(kw_only=True)
class FreeSave(Lineup):
    """Version 1 lacks `helped` and `hint`. Version 3 is written only for rules from a file, which are no name."""

    format: Literal["polyblok-cover-free"]
    version: Literal[1, 2, 3]
    seed: Seed
    moves: Annotated[list[Word], range(5001)]
    helped: bool = False
    hint: Word | None = None

    def __post_init__(self) -> None:
        self.version = 2 if isinstance(self.rules, str) else 3
