"""Algorithm 1, LSVI-UCB (Jin et al., 2020), written to be read."""

import numpy as np

from linrl.algorithms.ridge import widths
from linrl.arrays import Floats
from linrl.protocol import Task


class LSVIUCB:
    """Least-squares value iteration with a bonus. `estimate` is w_h^k and `gram` is Λ_h^k.

    The sums over past episodes are grouped by next state, so an episode costs the same at any k.
    """

    def __init__(self, task: Task) -> None:
        states, _, d = task.features.shape
        self.task = task
        self.episode = 0
        self.estimate = np.zeros((task.horizon, d))
        self.gram = np.tile(task.ridge * np.eye(d), (task.horizon, 1, 1))
        self._outer = np.zeros((task.horizon, d, d))  # Σ φφᵀ
        self._paid = np.zeros((task.horizon, d))  # Σ φr
        self._arrived = np.zeros((task.horizon, d, states))  # Σ φ, for each next state

    def plan(self) -> Floats:
        """The optimistic Q^k (H,S,A) for the next episode."""
        phi, horizon = self.task.features, self.task.horizon
        states, actions, d = phi.shape
        self.episode += 1
        beta = self.task.beta(self.episode)
        self.gram = self._outer + self.task.ridge * np.eye(d)  # line 4
        self.estimate = w = np.empty((horizon, d))
        q = np.zeros((horizon + 1, states, actions))
        for h in reversed(range(horizon)):
            targets = self._paid[h] + self._arrived[h] @ q[h + 1].max(axis=1)
            w[h] = np.linalg.solve(self.gram[h], targets)  # line 5
            q[h] = np.minimum(beta * widths(phi, self.gram[h]) + phi @ w[h], horizon)  # line 6
        return q[:-1]

    def observe(self, step: int, state: int, action: int, reward: float, next_state: int) -> None:
        """Learn that at this `step`, `action` in `state` paid `reward` and led to `next_state`."""
        phi = self.task.features[state, action]
        self._outer[step] += np.outer(phi, phi)
        self._paid[step] += phi * reward
        self._arrived[step, :, next_state] += phi
