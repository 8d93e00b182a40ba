"""Environments that hold `transition_matrix` and `reward_matrix`, as the tabular ones of seals do."""

import inspect
import re
from typing import Any

import numpy as np

from linrl.arrays import Ints, whole
from linrl.errors import InputError, ModelError
from linrl.files.gym_layers import Layers, overrides
from linrl.files.labels import some
from linrl.files.limits import require_size
from linrl.files.outcomes import absorb
from linrl.files.rewards import mean_rewards
from linrl.files.tabular import Imported, Request, agreed_horizon, from_arrays
from linrl.files.toolbox import dense, is_list, oriented

_ABOUT_ENDS = re.compile("terminal|absorb|goal|end_state|final_state|done_", re.IGNORECASE)


def from_matrices(layers: Layers, holder: Any, request: Request) -> Imported:
    request.allow("axes", "rewards")
    if layers.find("reward_matrix") is None:
        raise InputError("the environment has a transition_matrix, but no reward_matrix")
    own = layers.find("horizon")
    if isinstance(own, float | np.floating):
        own = int(own) if float(own).is_integer() else None  # an endless episode is often inf
    transitions, rewards, notes = _arrays(layers, holder, request)
    horizon = (
        request.horizon if own is None else agreed_horizon(request.horizon, whole("horizon", own, least=1))
    )
    states, actions = transitions.shape[-3:-1]
    require_size(states, actions, horizon, stationary=transitions.ndim == 3)
    usual = {(states, actions): "SA", (states, actions, states): "SAS"}.get(rewards.shape)
    rewards, chosen = mean_rewards("reward_matrix", rewards, transitions, horizon, request.rewards or usual)
    stepped = [len(array) for array, axes in ((transitions, 4), (rewards, 3)) if array.ndim == axes]
    horizon = agreed_horizon(horizon, stepped[0] if stepped else None)
    notes += chosen
    start = layers.start(holder, request.start, states, notes)
    if (ends := _terminal_states(layers, states, horizon, notes)).size:
        if start[ends].any():
            raise InputError("an episode can start in a terminal state: give another start (--start)")
        transitions, rewards = transitions.astype(float), rewards.copy()
        absorb(transitions, rewards, ends)
        notes.append(f"the terminal states absorb, with reward 0: {some([str(state) for state in ends])}")
    for method in ("transition", "reward"):
        if overrides(layers.core, method):
            notes.append(f"the model follows {method}_matrix, not the environment's own {method}()")
    seen = layers.find("observation_matrix")
    if isinstance(seen, np.ndarray) and len(seen) == states and len(np.unique(seen, axis=0)) < states:
        notes.append("the model shows the state, although observation_matrix makes some states look alike")
    return from_arrays(transitions, rewards, start, horizon).noting(*notes)


def _arrays(layers: Layers, holder: Any, request: Request) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """The transitions as (S,A,S′) or (H,S,A,S′), rewards whose axes follow theirs, and notes."""
    p, r = layers.find("transition_matrix"), layers.find("reward_matrix")
    transitions, rewards = dense("transition_matrix", p), dense("reward_matrix", r)
    shape, notes = transitions.shape, []
    if len(shape) == 3:
        axes = request.axes
        if axes is None and len(set(shape)) == 1 and not is_list(p):
            axes = "SAS"
            if not np.array_equal(transitions, transitions.swapaxes(0, 1)):
                notes.append("transition_matrix was read as (S,A,S′); for (A,S,S′), give --axes ASS")
        transitions, turned, found = oriented(p, r, axes, "ASS" if is_list(p) else "SAS", "transition_matrix")
        notes += found
        if not request.rewards and (is_list(r) or rewards.shape == shape):
            rewards = turned
    elif len(shape) != 4 or shape[1] != shape[3] or 0 in shape or request.axes:
        raise ModelError(f"transition_matrix has shape {shape}, but should be (S,A,S′)")
    actions = getattr(getattr(holder, "action_space", None), "n", transitions.shape[-2])
    if actions != transitions.shape[-2]:
        raise ModelError(f"transition_matrix has shape {shape}, but the environment has {actions} actions")
    return transitions, rewards, notes


def _terminal_states(layers: Layers, states: int, horizon: int, notes: list[str]) -> Ints:
    """The states on whose arrival an episode ends, by a method or by `terminal_states`."""
    methods = filter(callable, map(layers.find, ("terminal", "is_terminal")))
    terminal, listed = next(methods, None), layers.find("terminal_states")
    try:
        if terminal is not None:
            count = len(inspect.signature(terminal).parameters)  # the state, and perhaps the steps taken
            first, last = (
                [bool(terminal(*(state, steps)[:count])) for state in range(states)]
                for steps in ((1, horizon - 1) if horizon > 1 else (0, 0))
            )
            if first == last:
                return np.flatnonzero(first)
        elif listed is not None:
            marks = np.array(list(listed))
            if marks.dtype == bool or (marks.shape == (states,) and set(marks) <= {0, 1}):
                return np.flatnonzero(marks.reshape(states))
            if marks.ndim == 1:
                return np.unique(np.arange(states)[list(marks)])
    except Exception as error:  # the user's method can raise anything
        notes.append(f"asking for the terminal states failed with {type(error).__name__}")
    if hints := sorted({name for name in dir(layers.core) if _ABOUT_ENDS.search(name)}):
        notes.append(f"no episode ends before the horizon: the model leaves out {', '.join(hints)}")
    return np.zeros(0, dtype=np.int64)
