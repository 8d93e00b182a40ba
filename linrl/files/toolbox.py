"""The arrays P and R of the MDP toolboxes, for Python and for MATLAB."""

from typing import Any

import numpy as np

from linrl.errors import InputError, ModelError
from linrl.files.next_states import from_next_states, is_table
from linrl.files.orders import TABLE, ambiguity, dense, distribution_rows, is_list, named_order, oriented
from linrl.files.rewards import mean_rewards
from linrl.files.tabular import Imported, ReadOptions, from_arrays


def from_toolbox(p: Any, r: Any, request: ReadOptions, *, matlab: bool = False) -> Imported:
    """The model of a toolbox's arrays, read as `request` says.

    p: one array, a matrix for each action, or a table of next states.
    r: (S,A), (S,), or by transition and laid out like `p`.
    matlab: whether they follow the conventions of MATLAB's toolbox rather than Python's.
    """
    request.allow("axes")
    order = named_order(request.axes)
    if not is_list(p):
        p = dense("P", p)
        if order == TABLE or (order is None and _must_be_table(p, matlab)):
            return from_next_states("P", p, _table_rewards(p, dense("R", r)), request)
    transitions, r, notes = oriented(p, r, order, "SSA" if matlab else "ASS")
    rewards = _expected_rewards(transitions, r)
    return from_arrays(transitions, rewards, request.start, request.horizon).noting(*notes)


def _must_be_table(p: np.ndarray, matlab: bool) -> bool:
    """Whether P is a table of next states, and not the matrix (S,S′) of a single action. If unsure, ask."""
    if p.ndim != 2:
        return False
    square = p.shape[0] == p.shape[1]
    as_matrix = [
        order for order, rows in (("SSA", p), ("NSA", p.T)) if square and distribution_rows(rows).all()
    ]
    if as_matrix and is_table(p):
        raise ambiguity("P", p.shape, [*as_matrix, TABLE])
    if as_matrix or (square and (p != np.round(p)).any()):
        return False
    if matlab:
        raise InputError(
            f"P has shape {p.shape}, as a table of next states has, but MATLAB counts from 1: "
            f"number the states from 0, with -1 for the end, and give --axes {TABLE} (axes= in Python)"
        )
    return True


def _table_rewards(table: np.ndarray, r: np.ndarray) -> np.ndarray:
    return _by_pair(r, *table.shape) if table.ndim == 2 else r


def _expected_rewards(transitions: np.ndarray, r: np.ndarray) -> np.ndarray:
    if r.shape == transitions.shape:
        return mean_rewards("R, as (S,A,S′),", r, transitions, None, "SAS")[0]
    return _by_pair(r, *transitions.shape[:2])


def _by_pair(r: np.ndarray, states: int, actions: int) -> np.ndarray:
    if r.shape == (states, actions):
        return r
    if r.shape in ((states,), (states, 1), (1, states)):
        return np.broadcast_to(r.reshape(states, 1), (states, actions))
    found = f"has shape {r.shape}" if r.ndim != 3 else "does not have P's shape"
    raise ModelError(f"R {found}, but should be (S={states}, A={actions}), (S={states},) or laid out like P")
