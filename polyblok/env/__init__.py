"""Any rule set as a PettingZoo environment. It needs the extra `env`."""

from polyblok._base.extras import needs_extra

with needs_extra("env", "polyblok.env"):
    from polyblok.env.environment import Environment, make

__all__ = ["Environment", "make"]
