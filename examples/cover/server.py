"""Cover's web server. It keeps no state: each request brings the save, and each reply returns it."""

import mimetypes
import secrets
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import Field, ValidationError
from saves import Save, SavedGame, Strict, Word, new_save
from sitting import Sitting, opponents
from starlette.requests import ClientDisconnect

from polyblok import PolyblokError, kit, ladder

MAX_REQUEST_BYTES = 16_384

# Without a schema there are no /docs, which would load their scripts from elsewhere.
app = FastAPI(openapi_url=None)


class Ask(Strict):
    save: Save = Field(default_factory=new_save)


class AskToStart(Ask):
    table: int
    first: int


class AskToMove(Ask):
    move: Word


class AskWhy(Ask):
    piece: Word
    orientation: int
    cell: Word


def body(model: type[Ask]) -> Any:
    """Read a request as `model`. FastAPI's own reading would take in a body of any size."""

    async def read(request: Request) -> Ask:
        data = b""
        try:
            async for chunk in request.stream():
                data += chunk
                if len(data) > MAX_REQUEST_BYTES:
                    raise HTTPException(413, f"the request is larger than {MAX_REQUEST_BYTES} bytes")
            return model.model_validate_json(data)
        except ClientDisconnect as error:
            raise HTTPException(400, "the request was cut short") from error
        except ValidationError as error:
            fault = error.errors()[0]
            raise HTTPException(422, f"{'.'.join(map(str, fault['loc'])) or 'the request'}: {fault['msg']}") from error

    return Depends(read)


@app.exception_handler(PolyblokError)
def refuse(request: Request, error: PolyblokError) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, 400)


def answer(save: Save, sitting: Sitting | None, **more: Any) -> JSONResponse:
    if sitting:
        sitting.store(save)
    progress = ladder.Progress.from_data(save.progress)
    tables = [{"open": progress.is_open(number), "stars": stars} for number, stars in enumerate(progress.stars, 1)]
    return JSONResponse({"save": save.model_dump(), "progress": tables, "game": sitting and sitting.view(), **more})


@app.get("/api/setup")
def setup() -> JSONResponse:
    """What never changes: the tables, their boards and the pieces' shapes."""
    rule_sets = {table.rules.name: table.rules for table in ladder.TABLES}
    return JSONResponse(
        {
            "tables": [{**table.to_data(), "opponents": opponents(table)} for table in ladder.TABLES],
            "boards": {name: kit.board(rules) for name, rules in rule_sets.items()},
            "shapes": {
                name: [{"piece": piece.name, "orientations": kit.orientations(rules, piece)} for piece in rules.pieces]
                for name, rules in rule_sets.items()
            },
        }
    )


@app.post("/api/view")
def view(ask: Annotated[Ask, body(Ask)]) -> JSONResponse:
    return answer(ask.save, ask.save.game and Sitting(ask.save))


@app.post("/api/start")
def start(ask: Annotated[AskToStart, body(AskToStart)]) -> JSONResponse:
    ask.save.game = SavedGame(table=ask.table, first=ask.first, seed=secrets.randbits(32), moves=[], helped=False)
    return answer(ask.save, Sitting(ask.save))


@app.post("/api/move")
def move(ask: Annotated[AskToMove, body(AskToMove)]) -> JSONResponse:
    sitting = Sitting(ask.save)
    sitting.play(ask.move)
    return answer(ask.save, sitting)


@app.post("/api/reply")
def reply(ask: Annotated[Ask, body(Ask)]) -> JSONResponse:
    sitting = Sitting(ask.save)
    sitting.reply()
    return answer(ask.save, sitting)


@app.post("/api/undo")
def undo(ask: Annotated[Ask, body(Ask)]) -> JSONResponse:
    sitting = Sitting(ask.save)
    sitting.undo()
    return answer(ask.save, sitting)


@app.post("/api/hint")
def hint(ask: Annotated[Ask, body(Ask)]) -> JSONResponse:
    sitting = Sitting(ask.save)
    return answer(ask.save, sitting, hint=sitting.hint())


@app.post("/api/why")
def why(ask: Annotated[AskWhy, body(AskWhy)]) -> JSONResponse:
    return JSONResponse(kit.placement(Sitting(ask.save).game, ask.piece, ask.orientation, ask.cell))


mimetypes.add_type("text/javascript", ".js")  # Windows may call it text/plain, which browsers refuse to run.
app.mount("/", StaticFiles(directory=Path(__file__).parent / "page", html=True))
