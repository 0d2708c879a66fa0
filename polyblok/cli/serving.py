"""A service on two streams. Searches run on threads, so their responses may come after later ones."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import BinaryIO

from polyblok._base.errors import refuse_on_pyodide
from polyblok._base.files import read_lines
from polyblok.service import rpc
from polyblok.service.dispatch import MAX_SEARCHES, Service

MAX_LINE = 2**20  # bytes, with its end


def serve(source: BinaryIO, sink: BinaryIO) -> None:
    """Answer until the end of the input, and then the searches that are still running. Ctrl-C stops those."""
    refuse_on_pyodide("this command, unlike polyblok.service.Service,", "threads")
    service, stop, writing = Service(), threading.Event(), threading.Lock()

    def send(response: object) -> None:
        if response is not None:
            line = f"{rpc.encode(response)}\n".encode()
            with writing:
                sink.write(line)
                sink.flush()

    def finish(search: Callable[[], object]) -> None:
        send(search())

    threads = ThreadPoolExecutor(MAX_SEARCHES)
    try:
        for line, is_whole in read_lines(source, MAX_LINE):
            try:
                if not is_whole:
                    raise rpc.RequestError(rpc.Code.PARSE_ERROR, f"the line is longer than {MAX_LINE:,} bytes")
                begun = service.begin(rpc.decode(line), stop) if line.strip() else None
            except rpc.RequestError as error:
                begun = rpc.failure(None, error)
            if callable(begun):
                threads.submit(finish, begun)
            else:
                send(begun)
        threads.shutdown()
    finally:
        stop.set()
        threads.shutdown()
