"""Carries the routes in an export, where Python runs in the browser. site/connection.js is the other end."""

from threading import Event

import routes


def handle(text: str, stop: Event) -> str:
    """Answer a route's name and its request, with a space between them."""
    name, _, body = text.partition(" ")
    try:
        begun = routes.begin(name, body)
        return routes.written({"answer": begun(stop) if callable(begun) else begun})
    except routes.REFUSALS as error:
        return routes.written({"refusal": str(error)})
