"""From a list of transitions, some of which end the episode, to arrays that pay nothing after that."""

from typing import NamedTuple

import numpy as np

from linrl.arrays import Bools, Floats, Ints
from linrl.files.limits import require_size


class Outcomes(NamedTuple):
    """One entry for each transition."""

    state: Ints
    action: Ints
    probability: Floats
    to: Ints
    reward: Floats
    end: Bools

    def where(self, kept: Bools) -> "Outcomes":
        """The outcomes for which `kept` is true."""
        return self if kept.all() else Outcomes._make(column[kept] for column in self)


def tabulate(
    outcomes: Outcomes, start: Floats, actions: int, horizon: int, notes: list[str]
) -> tuple[Floats, Floats, Floats]:
    """Transitions (S,A,S′), mean rewards (S,A) and the start, from `outcomes` and a `start` (S,).

    A pair of a state and one of the `actions` is left at 0 if it has no outcomes. `horizon` is for the limit
    on sizes, and what had to change is added to `notes`.

    An outcome's `end` marks a transition, not a state. Its target is made absorbing, unless an episode can
    also be there and go on: such transitions lead to one added state instead.
    """
    outcomes = outcomes.where(outcomes.probability > 0)
    state, action, probability, to, reward, end = outcomes
    states = len(start)
    goes_on = np.isin(np.arange(states), state[(to != state) | (reward != 0)])
    diverted = end & (goes_on & _visited(outcomes.where(~end), start))[to] if end.any() else end
    to = np.where(diverted, states, to)
    terminal = np.unique(to[end])
    if changed := np.isin(terminal, np.flatnonzero(goes_on)).sum():
        notes.append(
            f"the table goes on after termination in {changed} state{'s' if changed > 1 else ''}, "
            "which the model makes absorbing, with reward 0"
        )
    if diverted.any():
        notes.append(f"episodes end in states where others go on, so they end in an added state, {states}")
        states, start = states + 1, np.append(start, 0)
        require_size(states, actions, horizon)
    transitions, rewards = np.zeros((states, actions, states)), np.zeros((states, actions))
    np.add.at(transitions, (state, action, to), probability)
    np.add.at(rewards, (state, action), probability / transitions.sum(axis=-1)[state, action] * reward)
    absorb(transitions, rewards, terminal)
    return transitions, rewards, start


def absorb(transitions: Floats, rewards: Floats, states: Ints) -> None:
    """Make `states` keep an episode and pay nothing.

    `transitions` and `rewards` are changed in place, and either may have a step axis.
    """
    transitions[..., states, :, :], rewards[..., states, :] = 0, 0
    transitions[..., states, :, states] = 1


def _visited(continuing: Outcomes, start: Floats) -> Bools:
    """The states in which an episode can have to act."""
    visited = start > 0
    while not visited[reached := continuing.to[visited[continuing.state]]].all():
        visited[reached] = True
    return visited
