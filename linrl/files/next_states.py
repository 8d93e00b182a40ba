"""Deterministic models given as a table (S,A) of next states, in which −1 ends the episode."""

import numpy as np
from numpy.typing import ArrayLike

from linrl.errors import ModelError
from linrl.files.limits import require_size
from linrl.files.outcomes import absorb
from linrl.files.rewards import mean_rewards
from linrl.files.tabular import Imported, ReadOptions, from_arrays, start_distribution

END = -1


def is_table(array: np.ndarray) -> bool:
    """Whether `array` is a table (S,A) whose every entry is a state or the end."""
    return array.ndim == 2 and array.size > 0 and bool(_is_next_state(array).all())


def from_next_states(name: str, table: np.ndarray, rewards: ArrayLike, request: ReadOptions) -> Imported:
    """The model of `table` and `rewards`, read as `request` says. An error calls the table `name`.

    If any episode ends, it does so in an added state that pays nothing.
    """
    _require_table(name, table)
    states, actions = table.shape
    ends = table == END
    require_size(states + int(ends.any()), actions, request.horizon)
    transitions = table[..., None] == np.arange(states)
    layout = request.rewards
    if layout is None and getattr(rewards, "shape", None) == table.shape:
        layout = "SA"  # one reward beside each entry of the table
    means, notes = mean_rewards("rewards", rewards, transitions, request.horizon, layout)
    notes.insert(0, f"{name} was read as a table (S,A) of next states")
    start = start_distribution(request.start, states)
    if not ends.any():
        return from_arrays(transitions, means, start, request.horizon).noting(*notes)
    notes.append(f"the next state {END} ends an episode in an added state, {states}")
    with_end = np.zeros((states + 1, actions, states + 1))
    with_end[:states, :, :states] = transitions
    with_end[:states, :, states] = ends
    means = np.insert(means, states, 0, axis=-2)
    absorb(with_end, means, np.array([states]))
    return from_arrays(with_end, means, np.append(start, 0), request.horizon).noting(*notes)


def _is_next_state(table: np.ndarray) -> np.ndarray:
    return np.isin(table, np.arange(END, len(table)))


def _require_table(name: str, table: np.ndarray) -> None:
    if table.ndim != 2 or table.size == 0:
        raise ModelError(f"{name} has shape {table.shape}, but a table of next states is (S,A)")
    for state, action in np.argwhere(~_is_next_state(table))[:1]:
        raise ModelError(
            f"{name} has shape {table.shape}, so it should be a table (S,A) of next states from 0 to "
            f"{len(table) - 1}, or {END} for the end; "
            f"but {name}[{state}, {action}] is {table[state, action]:g}"
        )
