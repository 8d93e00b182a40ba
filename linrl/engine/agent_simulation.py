"""A run of any object that follows the agent protocol."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from linrl.engine.base import BaseSimulation, History
from linrl.engine.block import Block
from linrl.episode import Batch
from linrl.lanes import Bundle
from linrl.models import MDP
from linrl.planning import policy_values
from linrl.protocol import Agent, Task, read_action, read_values


class AgentSimulation(BaseSimulation):
    """Runs `agent` on the same random draws as a `Simulation` of the same task.

    A malformed or non-finite answer raises `InputError`. In a replayed history, `act` is not asked.
    Unless `strict`, an `estimate` that is not of shape (H,d) is taken to be something else of the agent's.

    Where `act` departs from the first maximiser of Q^k, the policy off the trajectory is unknown. The episode
    is then charged the greedy policy's regret, plus what each departure loses against that policy. By the
    performance difference lemma, this has the expectation of the true regret, however the agent acts.
    """

    def __init__(self, model: MDP, task: Task, agent: Agent, *, strict: bool = True) -> None:
        super().__init__([model], [task])
        self.model, self.task, self.agent, self._strict = model, task, agent, strict
        self._start, self._moves = (array[..., 0] for array in self._world.arrays)
        self.forced = bool((model.transitions[:-1].max(axis=-1) == 1).all())
        """Whether the actions determine an episode's states, so that no other state bears on its regret."""

    @property
    def regret(self) -> float:
        """The regret of all the episodes played."""
        return float(self.regrets[0])

    def advance(self, n: int, fields: Iterable[str] = (), history: History | None = None) -> Block:
        """Play `n` more episodes, with `fields` and `history` as for `Simulation.advance`.

        The block's `estimate` is None unless the agent had one in every episode.
        """
        self._estimates = True
        (block,) = self._advance(n, fields, history)
        return block if self._estimates else replace(block, estimate=None)

    def planned(self) -> None:
        """Called after each `plan()`, for a subclass that looks at the agent."""

    def _run(self, batch: Bundle[Batch], n: int) -> None:
        self._lost = np.zeros(n)
        super()._run(batch, n)
        batch.arrays.regret[:n, 0] += self._lost
        self._meter.arrays.total[1, 0] += self._lost.sum()

    def _play(self, lanes: Bundle[Batch], n: int) -> int:
        batch = Batch(*(array[..., 0] for array in lanes.arrays))
        for i in range(n):
            episode = self.episodes + 1 + i
            q = read_values("plan()", self.agent.plan(), batch.q.shape[1:], episode)
            self.planned()
            batch.policies[i] = q.argmax(axis=-1)
            if len(batch.q):
                batch.q[i] = q
            if len(batch.estimate):
                estimate = getattr(self.agent, "estimate", None)
                if estimate is None or not (self._strict or np.shape(estimate) == batch.estimate.shape[1:]):
                    self._estimates = False
                else:
                    batch.estimate[i] = read_values("estimate", estimate, batch.estimate.shape[1:], episode)
            self._walk(batch, i, episode)
        return n

    def _walk(self, batch: Batch, i: int, episode: int) -> None:
        states, actions, policy = batch.states[i], batch.actions[i], batch.policies[i]
        live, act = len(batch.draws) > 0, getattr(self.agent, "act", None)
        if live:
            states[0] = self._start.searchsorted(batch.draws[i, 0], side="right")
        for h in range(self.model.horizon):
            s = int(states[h])
            if live:
                actions[h] = read_action(act(h, s), self.model.actions, episode) if act else policy[h, s]
                moves = self._moves[min(h, len(self._moves) - 1), s, actions[h]]
                states[h + 1] = moves.searchsorted(batch.draws[i, h + 1], side="right")
            a = int(actions[h])
            self.agent.observe(h, s, a, float(self.model.rewards[h, s, a]), int(states[h + 1]))
        steps, visited = np.arange(self.model.horizon), states[:-1]
        if self.forced or not live:
            policy[steps, visited] = actions
        elif act and (policy[steps, visited] != actions).any():
            greedy = policy_values(self.model, policy)
            self._lost[i] = (greedy.v[steps, visited] - greedy.q[steps, visited, actions]).sum()
