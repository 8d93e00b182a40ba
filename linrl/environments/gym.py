"""A model as a Gymnasium environment. Gymnasium is an extra, so only the call imports it."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from linrl.errors import InputError
from linrl.models import MDP

if TYPE_CHECKING:
    import gymnasium

__all__ = ["to_gym"]


def to_gym(model: MDP) -> "gymnasium.Env[int, int]":
    """`model` as a Gymnasium environment.

    It observes the state, gives the step as `info["step"]`, and terminates after H steps.
    """
    if not isinstance(model, MDP):
        raise InputError(f"to_gym needs a model, such as load_model returns, not a {type(model).__name__}")
    if find_spec("gymnasium") is None:
        raise InputError("Gymnasium is not installed: install linrl[gym], or gymnasium itself")

    from linrl.environments.gym_env import Environment

    return Environment(model)
