"""All that the engine, runs, the checker and the commands know of an algorithm."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from linrl.arrays import Floats
from linrl.protocol import Agent


@dataclass(frozen=True)
class RegressionKind:
    """The ridge regression behind Q^k.

    value_weighted: the regressor is φ_V and the rewards are known. Otherwise it is φ, and they are learnt.
    refits: each old target is recomputed from today's V^k. Otherwise it keeps the V of its own episode.
    ellipsoid: the confidence event bounds the estimate in the Gram norm. Otherwise it bounds each prediction.
    truth: from the model and V^k (n,H+1,S), what the estimate aims at (n,H,d).
    truth_bound: from the model and a bound on the next values, a bound on the norm of that.
    """

    value_weighted: bool
    refits: bool
    ellipsoid: bool
    truth: Callable[[Any, Floats], Floats]
    truth_bound: Callable[[Any, Any], Any]

    def length(self, horizon: int) -> int:
        """A bound on the norm of a regressor, if values lie in [0, `horizon`]."""
        return horizon if self.value_weighted else 1


@dataclass(frozen=True)
class Algorithm:
    """models, needs: the class of the models that it plays, and that in words.
    agent: its plain implementation, built from a task.
    ridge, radius: λ from the model, and the function k ↦ β_k from the model, K and δ.
    clip_optional: as printed it does not clip Q, so its agent and kernel take `clip`.
    pseudocode, lines: where it is printed, and the line there of each part that a fault may lie in.
    kernel: the module of its compiled twin, with `prepare` and `play`.
    usual: it plays its kind of model when no algorithm is named.
    """

    name: str
    models: type
    needs: str
    agent: Callable[..., Agent]
    ridge: Callable[[Any], float]
    radius: Callable[[Any, int, float], Callable[[Any], Any]]
    regression: RegressionKind
    clip_optional: bool
    pseudocode: str
    lines: Mapping[str, int]
    kernel: str | None = None
    usual: bool = False
