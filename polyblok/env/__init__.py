"""Any rule set as a PettingZoo or a Gymnasium environment. It needs the extra `env`.

Importing it registers "polyblok/Blokus-v0" with Gymnasium.
"""

from typing import Any

from polyblok._base.errors import needs_extra
from polyblok.rules import Rules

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

__all__ = ["Environment", "GymEnvironment", "VectorEnvironment", "make", "make_sb3"]


def make_sb3(num_envs: int, rules: Rules | str = "classic", **options: Any) -> Any:
    """Return a `VectorEnvironment` as a `VecEnv` of Stable-Baselines3. It needs the extra `sb3`.

    The options are those of `VectorEnvironment`, except `autoreset_mode` and `mask_in_info`. The model's seed also
    seeds the games.
    """
    with needs_extra("sb3", "polyblok.env.make_sb3"):
        from polyblok.env.sb3 import Adapter
    return Adapter(VectorEnvironment(num_envs, rules, autoreset_mode="SameStep", mask_in_info=False, **options))
