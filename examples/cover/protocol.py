"""How requests are read and answered, so that the page can tell this server's word from the network's."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from typing import Any

from fastapi import Depends, HTTPException, Request
from fastapi.responses import JSONResponse, StreamingResponse
from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect

MAX_REQUEST_BYTES = 16_384
HEARTBEAT_SECONDS = 1
# A proxy or a login page may answer in the server's place, but not with the first of these.
HEADERS = {"Polyblok-Cover": "1", "Cache-Control": "no-store"}


def body(model: type[BaseModel]) -> Any:
    """Read a request as `model`. FastAPI's own reading would take in a body of any size."""

    async def read(request: Request) -> BaseModel:
        data = b""
        try:
            async for chunk in request.stream():
                data += chunk
                if len(data) > MAX_REQUEST_BYTES:
                    raise HTTPException(413, f"the request is larger than {MAX_REQUEST_BYTES} bytes", HEADERS)
            return model.model_validate_json(data)
        except ClientDisconnect as error:
            raise HTTPException(400, "the request was cut short") from error  # No HEADERS: the network is at fault.
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"])) or "the request"
            raise HTTPException(422, f"{place}: {fault['msg']}", HEADERS) from error

    return Depends(read)


def answer(content: object, status: int = 200) -> JSONResponse:
    return JSONResponse(content, status, HEADERS)


def refuse(request: Request, error: Exception) -> JSONResponse:
    return answer({"detail": str(error)}, 400)


def answer_slowly(think: Callable[[threading.Event], object]) -> StreamingResponse:
    """Send a space every second until `think` returns, so that a thinking bot is not taken for a lost connection.

    Its argument is set if the client stops waiting.
    """

    async def chunks() -> AsyncIterator[bytes]:
        stop = threading.Event()
        thinking = asyncio.create_task(asyncio.to_thread(think, stop))
        try:
            while not thinking.done():
                yield b" "
                await asyncio.wait([thinking], timeout=HEARTBEAT_SECONDS)
            yield bytes(answer(thinking.result()).body)
        finally:
            stop.set()

    return StreamingResponse(chunks(), headers=HEADERS, media_type="application/json")
