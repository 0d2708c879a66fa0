"""The Go Text Protocol as Pentobi speaks it, in both directions."""

from polyblok.gtp.client import Engine
from polyblok.gtp.errors import EngineError, ResignedError
from polyblok.gtp.server import serve

__all__ = ["Engine", "EngineError", "ResignedError", "serve"]
