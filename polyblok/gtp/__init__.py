"""The Go Text Protocol as Pentobi speaks it, in both directions."""

from polyblok.engines.gtp import Engine
from polyblok.engines.process import EngineError, ResignedError
from polyblok.gtp.server import serve

__all__ = ["Engine", "EngineError", "ResignedError", "serve"]
