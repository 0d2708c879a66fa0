"""Any rule set as a PettingZoo or a Gymnasium environment. It needs the extra `env`.

Importing it registers "polyblok/Blokus-v0" with Gymnasium.
"""

from polyblok._base.errors import needs_extra

with needs_extra("env", "polyblok.env"):
    import gymnasium

    from polyblok.env.environment import Environment, make
    from polyblok.env.single import GymEnvironment
    from polyblok.env.vector import VectorEnvironment

gymnasium.register(
    "polyblok/Blokus-v0",
    "polyblok.env:GymEnvironment",
    vector_entry_point="polyblok.env:VectorEnvironment",
    # Gymnasium's default wrappers would hide action_masks(), and the environment checks the order of calls itself.
    order_enforce=False,
    disable_env_checker=True,
)

__all__ = ["Environment", "GymEnvironment", "VectorEnvironment", "make"]
