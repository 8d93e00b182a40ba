"""Algorithm 2, UCRL-VTR (Jia et al., 2020; Ayoub et al., 2020), written to be read."""

import numpy as np

from linrl.algorithms.ridge import widths
from linrl.arrays import Floats
from linrl.errors import InputError
from linrl.protocol import Task


class UCRLVTR:
    """Value-targeted regression with a bonus. `estimate` is θ_{k,h} and `gram` is Σ_h^k.

    Q is clipped to [0, H], as the proofs assume. `clip=False` runs the algorithm as printed, with
    V = max_a Q.
    """

    def __init__(self, task: Task, clip: bool = True) -> None:
        if task.rewards is None:
            raise InputError("ucrl-vtr needs the task of a linear mixture MDP, whose rewards are known")
        states, *_, d = task.features.shape
        self.task, self.clip, self._rewards = task, clip, task.rewards
        self.episode = 0
        self._sigma = np.tile(task.ridge * np.eye(d), (task.horizon, 1, 1))  # line 1
        self._b = np.zeros((task.horizon, d))
        self._v = np.zeros((task.horizon + 1, states))
        self.estimate: np.ndarray = self._b.copy()
        self.gram = self._sigma.copy()

    def plan(self) -> Floats:
        """The optimistic Q^k (H,S,A) for the next episode."""
        horizon = self.task.horizon
        self.episode += 1
        beta = self.task.beta(self.episode)
        self.gram = self._sigma.copy()
        self.estimate = theta = np.linalg.solve(self.gram, self._b[..., None])[..., 0]  # line 3
        q = np.empty(self._rewards.shape)
        for h in reversed(range(horizon)):
            phi_v = self._v[h + 1] @ self.task.features
            q[h] = self._rewards[h] + phi_v @ theta[h] + beta * widths(phi_v, self.gram[h])  # line 5
            if self.clip:
                q[h] = np.clip(q[h], 0, horizon)
            self._v[h] = q[h].max(axis=1)
        return q

    def observe(self, step: int, state: int, action: int, reward: float, next_state: int) -> None:
        """Learn that at this `step`, `action` in `state` led to `next_state`.

        It knows the `reward` already.
        """
        v = self._v[step + 1]
        phi_v = v @ self.task.features[state, action]
        self._sigma[step] += np.outer(phi_v, phi_v)  # line 11
        self._b[step] += v[next_state] * phi_v  # line 12
