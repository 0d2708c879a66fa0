"""What can go wrong with another engine."""

from polyblok._base.errors import PolyblokError


class EngineError(PolyblokError):
    """An engine would not start, crashed, ran out of time, refused a command or gave an illegal reply."""

    __module__ = "polyblok.gtp"


class ResignedError(EngineError):
    """An engine resigned, so it has no move to give."""

    __module__ = "polyblok.gtp"
