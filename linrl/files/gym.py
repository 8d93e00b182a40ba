"""Gymnasium environments that publish their dynamics as a table, as the toy-text ones do."""

import math
import operator
import warnings
from contextlib import closing
from dataclasses import replace
from typing import Any

import numpy as np

from linrl.arrays import ROUNDING, Bools, Floats
from linrl.errors import InputError, ModelError
from linrl.files.limits import require_size
from linrl.files.tabular import Imported, Start, agreed_horizon, from_arrays, start_distribution
from linrl.models import MDP

_OUTCOME = np.dtype(
    [("state", int), ("action", int), ("probability", float), ("next", int), ("reward", float), ("end", bool)]
)
_TRANSPARENT = {"TimeLimit", "OrderEnforcing", "PassiveEnvChecker", "RecordEpisodeStatistics"}


def from_gym(environment: Any, horizon: int | None, start: Start) -> Imported:
    """A model from a registered id or an environment, wrapped or not, which is neither reset nor stepped."""
    named = isinstance(environment, str)
    try:
        if not named:
            return _read(environment, horizon, start)
        with closing(_make(environment)) as made:
            notes = [f"{environment} was read as {made.spec.id}"] if made.spec.id != environment else []
            return _read(made, horizon, start).noting(*notes)
    except InputError as error:
        name = f"gym:{environment}" if named else type(environment.unwrapped).__name__
        raise type(error)(f"{name}: {error}") from None


def _make(name: str) -> Any:
    try:
        import gymnasium
    except ImportError:
        raise InputError("Gymnasium is not installed: install linrl[gym], or gymnasium itself") from None
    if ":" in name:  # Gymnasium would import whatever stands before the colon
        raise InputError("an id cannot name a module: make the environment in Python and pass the object")
    try:
        with warnings.catch_warnings(action="ignore"):
            return gymnasium.make(name)
    except Exception as error:  # a registered constructor can raise anything
        raise InputError(f"Gymnasium cannot make this environment: {error}") from None


def _read(environment: Any, horizon: int | None, start: Start) -> Imported:
    core = environment.unwrapped
    if isinstance(model := getattr(core, "model", None), MDP):  # made by to_gym; its steps may differ
        agreed_horizon(horizon, model.horizon)
        if start is not None:
            model = replace(model, start=start_distribution(start, model.states))  # type: ignore[type-var]
        return Imported(model, tuple(_wrapper_notes(environment, model.horizon)))
    try:
        table, states, actions = core.P, int(core.observation_space.n), int(core.action_space.n)
    except AttributeError:
        raise InputError(
            "the environment has no transition table: it needs Discrete spaces and P[state][action], "
            "as FrozenLake, CliffWalking and Taxi have"
        ) from None
    if getattr(core, "fickle_passenger", False):
        raise InputError("the table P leaves out the fickle passenger: use fickle_passenger=False")
    horizon = agreed_horizon(horizon, None)
    require_size(states, actions, horizon)
    if start is None and (start := getattr(core, "initial_state_distrib", None)) is None:
        raise InputError("the environment has no initial_state_distrib, so a start must be given (--start)")
    first, outcomes = start_distribution(start, states), _outcomes(table, states, actions)
    notes = _wrapper_notes(environment, horizon)
    transitions, rewards = _arrays(outcomes, first, actions, horizon, notes)
    first = np.pad(first, (0, len(rewards) - states))
    return from_arrays(transitions, rewards, first, horizon).noting(*notes)


def _wrapper_notes(environment: Any, horizon: int) -> list[str]:
    notes, ignored = [], []
    limit = getattr(getattr(environment, "spec", None), "max_episode_steps", None)
    if limit is not None and limit < horizon:
        notes.append(f"the environment truncates episodes after {limit} steps, but the model runs {horizon}")
    while environment is not environment.unwrapped:
        if type(environment).__name__ not in _TRANSPARENT:
            ignored.append(type(environment).__name__)
        environment = getattr(environment, "env", environment.unwrapped)
    if ignored:
        notes.append(f"the model is the unwrapped environment's, without the effect of {', '.join(ignored)}")
    return notes


def _outcomes(table: Any, states: int, actions: int) -> np.ndarray:
    """One record for each entry of the table that can happen."""
    records = []
    for state, action in np.ndindex(states, actions):
        where = f"P[{state}][{action}]"
        try:
            row = [
                (float(p), operator.index(to), float(r), bool(end)) for p, to, r, end in table[state][action]
            ]
        except LookupError:
            row = []
        except (TypeError, ValueError):
            raise ModelError(f"{where} should list (probability, next state, reward, terminated)") from None
        if not row:
            raise ModelError(f"{where} is missing: state {state} has no outcomes for action {action}")
        for probability, to, reward, end in row:
            if not -ROUNDING <= probability <= 1 + 1e-6:
                raise ModelError(f"{where} has the probability {probability:g}, which is outside [0, 1]")
            if not 0 <= to < states:
                raise ModelError(f"{where} leads to state {to}, but the states are 0 to {states - 1}")
            if not math.isfinite(reward):
                raise ModelError(f"{where} has the reward {reward}, which is not a finite number")
            if probability > 0:
                records.append((state, action, probability, to, reward, end))
    return np.array(records, dtype=_OUTCOME)


def _arrays(
    outcomes: np.ndarray, start: Floats, actions: int, horizon: int, notes: list[str]
) -> tuple[Floats, Floats]:
    """Transitions and mean rewards, in the environment's units, with nothing paid after termination.

    `terminated` marks a transition, not a state. Its target is made absorbing, unless an episode can also
    be there and go on: such transitions lead to one added state instead.
    """
    state, action, probability, to, reward, end = (outcomes[name] for name in _OUTCOME.names or ())
    states = len(start)
    goes_on = np.isin(np.arange(states), state[(to != state) | (reward != 0)])
    diverted = end & (goes_on & _visited(outcomes[~end], start))[to]
    to = np.where(diverted, states, to)
    terminal = np.unique(to[end])
    if changed := np.isin(terminal, np.flatnonzero(goes_on)).sum():
        notes.append(
            f"the table goes on after termination in {changed} state{'s' * int(changed > 1)}, "
            "which the model makes absorbing, with reward 0"
        )
    if diverted.any():
        notes.append(f"episodes end in states where others go on, so they end in an added state, {states}")
        states += 1
        require_size(states, actions, horizon)
    transitions, rewards = np.zeros((states, actions, states)), np.zeros((states, actions))
    np.add.at(transitions, (state, action, to), probability)
    np.add.at(rewards, (state, action), probability / transitions.sum(axis=-1)[state, action] * reward)
    transitions[terminal], rewards[terminal] = 0, 0
    transitions[terminal, :, terminal] = 1
    return transitions, rewards


def _visited(continuing: np.ndarray, start: Floats) -> Bools:
    """The states in which an episode can have to act."""
    visited = start > 0
    while not visited[reached := continuing["next"][visited[continuing["state"]]]].all():
        visited[reached] = True
    return visited
