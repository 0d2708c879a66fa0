"""Any rule set as a PettingZoo environment. It needs the extra `env`."""

from polyblok._base.errors import PolyblokError


class _MissingExtraError(PolyblokError, ImportError):
    """Callers may expect either base."""


try:
    from polyblok.env.environment import Environment, make
except ModuleNotFoundError as _error:
    if (_error.name or "").partition(".")[0] not in ("pettingzoo", "gymnasium"):
        raise
    raise _MissingExtraError("polyblok.env needs the extra 'env': pip install 'polyblok[env]'") from _error

__all__ = ["Environment", "make"]
