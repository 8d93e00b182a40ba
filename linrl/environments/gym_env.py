"""The environment behind `to_gym`. Importing this needs Gymnasium."""

from functools import cached_property
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec

from linrl.errors import InputError
from linrl.models import MDP


class Environment(gymnasium.Env[Any, Any]):
    """Plays episodes of a model through Gymnasium's interface."""

    def __init__(self, model: MDP) -> None:
        self.model, self.initial_state_distrib = model, model.start
        self.observation_space = gymnasium.spaces.Discrete(model.states)
        self.action_space = gymnasium.spaces.Discrete(model.actions)
        # Gymnasium deep-copies a spec's arguments, so the model goes in a closure.
        self.spec = EnvSpec("linrl/Model-v0", lambda **_: Environment(model), max_episode_steps=model.horizon)
        self._state, self._step = 0, model.horizon

    @cached_property
    def P(self) -> dict[int, dict[int, list[tuple[float, int, float, bool]]]]:
        """The table of a toy-text environment, which only a model with all steps alike has."""
        transitions, rewards = self.model.transitions, self.model.rewards
        if (rewards != rewards[0]).any() or any((layer != transitions[0]).any() for layer in transitions):
            raise AttributeError("a model whose steps differ has no single table P")
        return {
            s: {
                a: [(float(row[t]), int(t), float(rewards[0, s, a]), False) for t in np.flatnonzero(row)]
                for a, row in enumerate(rows)
            }
            for s, rows in enumerate(transitions[0])
        }

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[int, dict[str, Any]]:
        """Begin an episode. `seed` is as in Gymnasium, and `options` are not read."""
        super().reset(seed=seed)
        self._state, self._step = int(self.np_random.choice(self.model.states, p=self.model.start)), 0
        return self._state, {"step": 0}

    def step(self, action: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
        """Take `action`. Returns the state, the reward, `terminated`, `truncated` and `info`."""
        if self._step == self.model.horizon:
            raise gymnasium.error.ResetNeeded("no episode is under way: call reset()")
        if action not in self.action_space:
            raise InputError(f"the action is {action!r}, but should be from 0 to {self.model.actions - 1}")
        here = self._step, self._state, int(action)
        self._state = int(self.np_random.choice(self.model.states, p=self.model.transitions[here]))
        self._step += 1
        over = self._step == self.model.horizon
        return self._state, float(self.model.rewards[here]), over, False, {"step": self._step}
