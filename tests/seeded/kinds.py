"""Make further agents from the seeded ones: with constants of their own, or with several faults at once."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from linrl.protocol import Task
from tests.seeded import bonus, memory, planning, variants
from tests.seeded.base import Array, Learner, Lsvi, Vtr

BASES = {"lsvi-ucb": Lsvi, "ucrl-vtr": Vtr}

RADII: dict[str, Callable[[Any, int], float]] = {
    "constant": lambda agent, h: 0.7,
    "by episode": lambda agent, h: 0.3 * np.sqrt(np.log(20 * agent.episode * agent.horizon)),
    "by step": lambda agent, h: 0.2 * (agent.horizon - h),
    "by log det": lambda agent, h: (
        0.3 * np.sqrt(9 + np.linalg.slogdet(agent.regularised(h) / agent.ridge())[1])
    ),
    "as in theory": lambda agent, h: 78 * agent.d * agent.horizon * np.sqrt(np.log(1e4 * agent.d)),
}


class TargetWithoutBonus(Learner):
    """V is taken from the values without their bonus."""

    def value(self, h: int) -> Array:
        return self.clip(h, self.known_reward(h) + self.regressors(h) @ self.weights(h)).max(axis=1)


def made(algorithm: str, *parts: str | type, beta: str | None = None, ridge: Any = None) -> type[Learner]:
    """The seeded classes together. `beta` is one of `RADII`, and `ridge` may be a function of the task."""
    known = {**vars(bonus), **vars(memory), **vars(planning), **vars(variants), **globals()}
    kinds = [known[part] if isinstance(part, str) else part for part in parts]

    class Own(BASES[algorithm]):  # type: ignore[misc, valid-type]
        def __init__(self, task: Task) -> None:
            own = ridge(task) if callable(ridge) else ridge or task.ridge
            radius = (lambda _: RADII[beta](self, self.step)) if beta else task.beta
            super().__init__(replace(task, ridge=own, beta=radius))

        def backup(self, h: int) -> Array:
            self.step = h
            return super().backup(h)

    special = [kind for kind in kinds if hasattr(kind, "algorithm")]
    return type("Made", (*(kind for kind in kinds if kind not in special), Own, *special), {})
