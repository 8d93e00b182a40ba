"""Refuse an environment whose `step` or `reset` may differ from the table or arrays that it publishes."""

from typing import Any

from linrl.errors import InputError
from linrl.files.gym.layers import Layers

_GYM_PACKAGES = ("gymnasium", "gym", "seals", "linrl")
_PASS_THROUGH = {
    # The base classes, the wrappers that `gymnasium.make` adds, and those that only record or render.
    *("Env", "Wrapper", "TimeLimit", "OrderEnforcing", "PassiveEnvChecker"),
    *("RecordEpisodeStatistics", "RecordVideo", "RenderCollection", "HumanRendering"),
}


def require_faithful(layers: Layers, *, start_given: bool) -> None:
    """Refuse `layers` if one has a `step` or `reset` of its own, but does not publish what they do.

    `start_given` says whether the user named the start.
    """
    unknown = [type(layer).__name__ for layer in layers.all[:-1] if _is_unknown(layers, layer)]
    if unknown:
        raise InputError(
            f"the model would leave out what {' and '.join(unknown)} may do to actions, rewards, "
            "observations or resets: give such a wrapper a table P of its own, "
            "or pass env.unwrapped for the model without wrappers"
        )
    core = layers.core
    if _replaces_packaged(core, "step"):
        raise InputError(
            f"{type(core).__name__} replaces the step() that follows its table or arrays, so the model might "
            "leave out its effect: write its transitions to a CSV file, or pass them as a pair (P, R)"
        )
    if start_given:
        return
    for layer in layers.all:
        restarts = _replaces_packaged(core, "reset") if layer is core else _changes(layer, "reset")
        if restarts and (layer is core or not layers.has_new_start(layer)):
            raise InputError(
                f"{type(layer).__name__} has a reset() of its own, which may not follow the start "
                "distribution, so a start must be given (--start)"
            )
        if layers.has_new_start(layer):
            return


def _is_unknown(layers: Layers, wrapper: Any) -> bool:
    """Whether a wrapper may change an episode in a way that it does not publish."""
    if layers.has_dynamics(wrapper):
        return False
    return _changes(wrapper, "step") or (_changes(wrapper, "reset") and not layers.has_start(wrapper))


def _changes(wrapper: Any, method: str) -> bool:
    """Whether this method of a wrapper is any but those that are known to pass their results on unchanged."""
    if method in vars(wrapper):
        return True
    return any(not (_is_packaged(cls) and cls.__name__ in _PASS_THROUGH) for cls in _owners(wrapper, method))


def _replaces_packaged(core: Any, method: str) -> bool:
    """Whether this method is the user's, in place of that of an environment such as FrozenLake."""
    owners = [cls for cls in _owners(core, method) if not (_is_packaged(cls) and cls.__name__ == "Env")]
    if method in vars(core):
        return bool(owners)
    return any(map(_is_packaged, owners)) and not _is_packaged(owners[0])


def _owners(layer: Any, method: str) -> list[type]:
    """The classes of `layer` that define this method, from the one whose definition counts."""
    return [cls for cls in type(layer).__mro__ if method in vars(cls)]


def _is_packaged(cls: type) -> bool:
    return cls.__module__.partition(".")[0] in _GYM_PACKAGES
