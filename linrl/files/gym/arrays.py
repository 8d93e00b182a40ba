"""Environments that hold `transition_matrix` and `reward_matrix`, as the tabular ones of seals do."""

import inspect
import operator
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from linrl.arrays import Floats, Ints, whole
from linrl.errors import InputError, ModelError
from linrl.files.gym.layers import Layers, overrides
from linrl.files.limits import require_size
from linrl.files.orders import dense, is_list, named_order, oriented
from linrl.files.outcomes import absorb
from linrl.files.rewards import mean_rewards
from linrl.files.tabular import Imported, ReadOptions, agreed_horizon, from_arrays
from linrl.files.transition_list.labels import some

_ABOUT_ENDS = re.compile("terminal|absorb|goal|end_state|final_state|done_", re.IGNORECASE)
_REWARD_CALLS = 100_000


def from_matrices(layers: Layers, holder: Any, request: ReadOptions) -> Imported:
    """The model in the arrays of `holder`, which is one of the `layers`, read as `request` says."""
    request.allow("axes", "rewards")
    if layers.find("reward_matrix") is None:
        raise InputError("the environment has a transition_matrix, but no reward_matrix")
    _require_observed(layers)
    own = layers.find("horizon")
    if isinstance(own, float | np.floating):
        own = int(own) if float(own).is_integer() else None  # an endless episode is often inf
    horizon = (
        request.horizon if own is None else agreed_horizon(request.horizon, whole("horizon", own, least=1))
    )
    transitions, rewards, layout, notes = _arrays(layers, holder, request, horizon)
    states, actions = transitions.shape[-3:-1]
    require_size(states, actions, horizon, stationary=transitions.ndim == 3)
    pay = _reward_method(layers, holder)
    if layout is None and pay is not None:  # the layouts of seals, which reward() has to confirm below
        layouts = {(states,): "S", (states, actions): "SA", (states, actions, states): "SAS"}
        layout = layouts.get(rewards.shape)
    rewards, chosen = mean_rewards("reward_matrix", rewards, transitions, horizon, layout)
    stepped = [len(array) for array, axes in ((transitions, 4), (rewards, 3)) if array.ndim == axes]
    horizon = agreed_horizon(horizon, stepped[0] if stepped else None)
    notes += chosen
    start = layers.start(request.start, states, notes)
    ends = _terminal_states(layers, states, horizon)
    if pay is not None and (request.rewards is None or overrides(layers.core, "reward")):
        _require_paid(pay, transitions, rewards, ends)
    if holder is layers.core and overrides(holder, "transition"):
        raise InputError(
            "the environment has its own transition(), which may not follow transition_matrix: "
            "if it does, pass the arrays as a pair (P, R)"
        )
    if ends.size:
        if start[ends].any():
            raise InputError("an episode can start in a terminal state: give another start (--start)")
        transitions, rewards = transitions.astype(float), rewards.copy()
        absorb(transitions, rewards, ends)
        notes.append(f"the terminal states absorb, with reward 0: {some([str(state) for state in ends])}")
    return from_arrays(transitions, rewards, start, horizon).noting(*notes)


def _require_observed(layers: Layers) -> None:
    seen = layers.find("observation_matrix")
    if isinstance(seen, np.ndarray) and seen.ndim and len(np.unique(seen, axis=0)) < len(seen):
        raise InputError(
            "observation_matrix makes some states look alike, but a model shows the state: "
            "for the fully observed model, pass the arrays as a pair (P, R)"
        )


def _reward_method(layers: Layers, holder: Any) -> Callable[[int, int, int], float] | None:
    """The environment's reward(state, action, next state), if it has one and no wrapper replaces its arrays.

    A method that does not answer such a call is some other thing of that name, unless it replaces one
    that the environment inherits. Then it is returned all the same, to be refused when it is compared.
    """
    method = getattr(layers.core, "reward", None)
    if holder is not layers.core or not callable(method):
        return None
    try:
        float(method(0, 0, 0))
    except Exception:  # the user's method can raise anything
        return method if overrides(layers.core, "reward") else None
    return method


def _require_paid(
    pay: Callable[[int, int, int], float], transitions: np.ndarray, means: Floats, ends: Ints
) -> None:
    """Refuse rewards that are not the means of the environment's own `reward()`, at the first step.

    A large model is compared at evenly spaced pairs of a state and an action.
    """
    transitions = transitions[0] if transitions.ndim == 4 else transitions
    means = means[0] if means.ndim == 3 else means
    pairs = [(state, action) for state, action in np.ndindex(means.shape) if state not in ends]
    for state, action in pairs[:: 1 + np.count_nonzero(transitions) // _REWARD_CALLS]:
        row = transitions[state, action]
        targets = np.flatnonzero(row > 0)
        if not targets.size:  # refused later, as a row of the transitions
            continue
        try:
            paid = np.average([float(pay(state, action, int(to))) for to in targets], weights=row[targets])
        except Exception as error:  # the user's method can raise anything
            raise InputError(
                f"reward({state}, {action}, next state) raised {type(error).__name__}, so it cannot be "
                "compared with reward_matrix: pass the arrays as a pair (P, R)"
            ) from None
        if not np.isclose(paid, means[state, action], rtol=1e-6, atol=1e-9):
            raise InputError(
                f"the environment's own reward() pays {paid:g} at s={state}, a={action}, but reward_matrix "
                f"pays {means[state, action]:g}: mend it, or name its axes "
                "with --rewards (rewards= in Python)"
            )


def _arrays(
    layers: Layers, holder: Any, request: ReadOptions, horizon: int | None
) -> tuple[np.ndarray, np.ndarray, str | None, list[str]]:
    """The transitions as (S,A,S′) or (H,S,A,S′), the rewards, their layout if it is settled, and notes.

    Rewards of the transitions' shape are laid out like them, unless they could also be (H,S,A).
    """
    p, r = layers.find("transition_matrix"), layers.find("reward_matrix")
    transitions, rewards = dense("transition_matrix", p), dense("reward_matrix", r)
    shape, layout = transitions.shape, request.rewards
    notes: list[str] = []
    if len(shape) == 3:
        follows = not request.rewards and (is_list(r) or rewards.shape == shape)
        usual = "ASS" if is_list(p) else "SAS"
        order = named_order(request.axes)
        transitions, turned, notes = oriented(p, r if follows else 0, order, usual, "transition_matrix")
        if follows:
            as_given = not is_list(r) and np.array_equal(rewards, turned)
            may_be_by_step = as_given and len(set(shape)) == 1 and horizon in (None, shape[0])
            rewards, layout = turned, None if may_be_by_step else "SAS"
    elif len(shape) != 4 or shape[1] != shape[3] or 0 in shape or request.axes:
        raise ModelError(f"transition_matrix has shape {shape}, but should be (S,A,S′)")
    actions = getattr(getattr(holder, "action_space", None), "n", transitions.shape[-2])
    if actions != transitions.shape[-2]:
        raise ModelError(f"transition_matrix has shape {shape}, but the environment has {actions} actions")
    return transitions, rewards, layout, notes


def _terminal_states(layers: Layers, states: int, horizon: int) -> Ints:
    """The states on whose arrival an episode ends, by a method or by `terminal_states`."""
    terminal = next(filter(callable, map(layers.find, ("terminal", "is_terminal"))), None)
    listed = layers.find("terminal_states")
    try:
        if terminal is not None:
            return _asked(terminal, states, horizon)
        if listed is not None:
            marks = np.array(list(listed))
            if marks.dtype == bool or (marks.shape == (states,) and set(marks) <= {0, 1}):
                return np.flatnonzero(marks.reshape(states))
            return np.unique(np.arange(states)[[operator.index(state) for state in marks]])
    except InputError:
        raise
    except Exception as error:  # the user's method can raise anything
        raise InputError(
            f"asking for the terminal states failed with {type(error).__name__}: terminal() should take a "
            "state's number, and terminal_states should list such numbers"
        ) from None
    if hints := sorted({name for name in dir(layers.core) if _ABOUT_ENDS.search(name)}):
        raise InputError(
            f"episodes may end early, by {', '.join(hints)}, which the model would leave out: "
            "set terminal_states to the states that end one, or to [] if none does"
        )
    return np.zeros(0, dtype=np.int64)


def _asked(terminal: Callable[..., object], states: int, horizon: int) -> Ints:
    """The states that `terminal(state)` or `terminal(state, steps)` names, the same at each step."""
    if len(inspect.signature(terminal).parameters) == 1:
        return np.flatnonzero([bool(terminal(state)) for state in range(states)])
    steps = range(1, horizon) if horizon > 1 else [0]
    answers = {tuple(bool(terminal(state, step)) for state in range(states)) for step in steps}
    if len(answers) > 1:
        raise InputError(
            f"terminal() ends episodes by their number of steps before the horizon of {horizon}: "
            "give the horizon at which it ends them (--horizon H)"
        )
    return np.flatnonzero(answers.pop())
