"""An environment and its wrappers: which of them holds what, and whose effect a model leaves out."""

import copy
import inspect
from collections.abc import Mapping
from typing import Any

import numpy as np

from linrl.arrays import Floats
from linrl.errors import InputError
from linrl.files.tabular import Start, start_distribution

_TRANSPARENT = {
    *("TimeLimit", "OrderEnforcing", "PassiveEnvChecker", "RecordEpisodeStatistics"),
    *("RecordVideo", "RenderCollection", "HumanRendering"),
}
_MATRICES = ("transition_matrix", "reward_matrix")
_STARTS = ("initial_state_distrib", "initial_state_dist", "initial_state_distribution", "isd")
_DRAWS = 200


class Layers:
    """The wrappers from the outside in, and then the environment itself."""

    def __init__(self, environment: Any) -> None:
        self.core, self.all = environment.unwrapped, [environment]
        while self.all[-1] is not self.core:
            self.all.append(getattr(self.all[-1], "env", self.core))

    def own(self, layer: Any, name: str) -> Any:
        """An attribute of `layer`, or None if it only passes on one from further in."""
        if layer is self.core:
            return getattr(layer, name, None)
        if inspect.getattr_static(layer, name, None) is None:
            return None
        value, inner = getattr(layer, name, None), self.all[self.all.index(layer) + 1 :]
        return None if any(value is self.own(other, name) for other in reversed(inner)) else value

    def find(self, *names: str) -> Any:
        """The outermost attribute with one of these names, or None."""
        values = (self.own(layer, name) for layer in self.all for name in names)
        return next((value for value in values if value is not None), None)

    def has_table(self, layer: Any) -> bool:
        table = self.own(layer, "P")
        return isinstance(table, Mapping | list | tuple) or getattr(table, "dtype", None) == np.object_

    def holder(self) -> Any:
        """The outermost layer with dynamics of its own."""
        return next((layer for layer in self.all[:-1] if self._has_dynamics(layer)), self.core)

    def _has_dynamics(self, layer: Any) -> bool:
        return self.has_table(layer) or (
            any(self.own(layer, name) is not None for name in _MATRICES)
            and all(self.find(name) is not None for name in _MATRICES)
        )

    def start(self, holder: Any, given: Start, states: int, notes: list[str]) -> Floats:
        """The start that was given, or else the environment's."""
        if given is not None:
            return start_distribution(given, states)
        owners = (layer for layer in self.all if any(self.own(layer, name) is not None for name in _STARTS))
        if (owner := next(owners, None)) is None:
            raise InputError(
                "the environment has no initial_state_distrib or initial_state_dist, "
                "so a start must be given (--start)"
            )
        name, start = type(owner).__name__, self.find(*_STARTS)
        if overrides(owner, "initial_state"):
            start = _only_start(owner)
            notes.append(f"the start is state {start}, which {name}.initial_state() gave in {_DRAWS} draws")
        if np.ndim(start) == 1 and len(start) != states:
            raise InputError(
                f"{name}'s start distribution has {len(start)} states, but the model has {states}: "
                "give a start (--start)"
            )
        if self.all.index(holder) < self.all.index(owner) and overrides(holder, "reset", base="Wrapper"):
            notes.append(f"the start is {name}'s, although {type(holder).__name__} has a reset of its own")
        return start_distribution(start, states)

    def notes(self, holder: Any, horizon: int) -> list[str]:
        """What the environment does that the dynamics of `holder` may not show."""
        notes = []
        limits = [getattr(getattr(self.all[0], "spec", None), "max_episode_steps", None)]
        limits += [self.own(layer, name) for layer in self.all for name in ("_max_episode_steps", "horizon")]
        if (limit := min((n for n in limits if isinstance(n, int | np.integer)), default=horizon)) < horizon:
            notes.append(
                f"the environment truncates episodes after {limit} steps, but the model runs {horizon}"
            )
        ignored = [
            type(layer).__name__
            for layer in self.all[:-1]
            if type(layer).__name__ not in _TRANSPARENT and not self._has_dynamics(layer)
        ]
        if ignored:
            source = "the unwrapped environment" if holder is self.core else type(holder).__name__
            notes.append(
                "a wrapper counts only if it has its own P or arrays: "
                f"the model is {source}'s, without the effect of {', '.join(ignored)}"
            )
        return notes


def overrides(layer: Any, method: str, base: str | None = None) -> bool:
    """Whether the class of `layer` replaces a working `method` that it inherits, or the one of `base`."""
    classes = [
        cls.__name__
        for cls in type(layer).__mro__
        if callable(found := vars(cls).get(method)) and not getattr(found, "__isabstractmethod__", False)
    ]
    return len(classes) > 1 and classes[0] != base


def _only_start(environment: Any) -> int:
    """The state of an `initial_state()` that passes over the start distribution. It draws on a copy."""
    try:
        twin = copy.copy(environment)
        twin.np_random = np.random.default_rng(0)
        (state,) = {int(twin.initial_state()) for _ in range(_DRAWS)}
    except Exception:  # more than one state, or whatever the user's method raises
        raise InputError(
            "the environment has its own initial_state(), which may not follow its start distribution, "
            "so a start must be given (--start)"
        ) from None
    return state
