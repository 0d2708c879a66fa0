"""What the browser stores, and sends with each request."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from polyblok import ladder

Word = Annotated[str, Field(max_length=60)]


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class SavedGame(Strict):
    table: int
    first: int
    seed: Annotated[int, Field(ge=0, lt=2**32)]
    moves: Annotated[list[Word], Field(max_length=100)]
    helped: bool


class Save(Strict):
    format: Literal["polyblok-cover"]
    version: Literal[1]
    progress: dict[str, Any]
    game: SavedGame | None


def new_save() -> Save:
    return Save(format="polyblok-cover", version=1, progress=ladder.Progress().to_data(), game=None)
