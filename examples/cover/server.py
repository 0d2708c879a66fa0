"""Carries the routes over HTTP, so that the page can tell this server's word from the network's."""

import asyncio
import functools
import mimetypes
import threading
from collections.abc import AsyncIterator
from pathlib import Path

import routes
from fields import MalformedError
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

MAX_LADDER_BYTES = 16_384
MAX_FREE_PLAY_BYTES = 1_048_576  # A request may hold a rules file.
HEARTBEAT_SECONDS = 1
# A proxy or a login page may answer in the server's place, but not with the first of these.
HEADERS = {"Polyblok-Cover": "1", "Cache-Control": "no-store"}


class PageFiles(StaticFiles):
    """A browser must check each file at each visit. Otherwise it could mix old and new scripts after an upgrade."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def answer(content: routes.Answer, status: int = 200) -> Response:
    return Response(routes.written(content), status, HEADERS, "application/json")


def refuse(request: Request, error: Exception) -> Response:
    return answer({"detail": str(error)}, 422 if isinstance(error, MalformedError) else 400)


async def keep_talking(think: routes.Thinking) -> AsyncIterator[str]:
    """Send a space every second until `think` returns, so that a thinking bot is not taken for a lost connection."""
    stop = threading.Event()
    thinking = asyncio.create_task(asyncio.to_thread(think, stop))
    try:
        while not thinking.done():
            yield " "
            await asyncio.wait([thinking], timeout=HEARTBEAT_SECONDS)
        yield routes.written(thinking.result())
    finally:
        stop.set()  # The client may have stopped waiting.


async def post(name: str, request: Request) -> Response:
    body, limit = b"", MAX_FREE_PLAY_BYTES if name.startswith("free/") else MAX_LADDER_BYTES
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                return answer({"detail": f"the request is larger than {limit} bytes"}, 413)
    except ClientDisconnect:
        return Response(status_code=400)  # No HEADERS: the network is at fault.
    begun = await asyncio.to_thread(routes.begin, name, body)
    return (
        StreamingResponse(keep_talking(begun), 200, HEADERS, "application/json") if callable(begun) else answer(begun)
    )


mimetypes.add_type("text/javascript", ".js")  # Windows may call it text/plain, which browsers refuse to run.
app = Starlette(
    routes=[
        Route("/api/setup", lambda request: answer(routes.setup())),
        Route("/api/geometry/{rules:path}", lambda request: answer(routes.geometry(**request.path_params))),
        *(Route(f"/api/{name}", functools.partial(post, name), methods=["POST"]) for name in routes.ROUTES),
        Mount("/", PageFiles(directory=Path(__file__).parent / "page", html=True)),
    ],
    exception_handlers=dict.fromkeys(routes.REFUSALS, refuse),
)
