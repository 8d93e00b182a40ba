"""The arrays P and R of the MDP toolboxes, for Python and for MATLAB, whose axes come in several orders."""

import math
import re
from typing import Any

import numpy as np

from linrl.arrays import real
from linrl.errors import InputError, ModelError
from linrl.files.limits import require_entries
from linrl.files.rewards import mean_rewards
from linrl.files.tabular import Imported, Request, from_arrays, sums_to_one

_ORDERS = {
    # name: its axes, and the transposition to (S,A,S′)
    "ASS": ("(A,S,S′)", (1, 0, 2)),
    "SAS": ("(S,A,S′)", (0, 1, 2)),
    "SSA": ("(S,S′,A)", (0, 2, 1)),
}


def from_toolbox(p: Any, r: Any, request: Request, *, usual: str = "ASS") -> Imported:
    """A model from P, which is one array or a matrix for each action, and R.

    R is (S,A), (S,), or by transition and laid out like P. `usual` is the order of the source's toolbox;
    another order is noted, and the usual one settles no ambiguity.
    """
    request.allow("axes")
    transitions, r, notes = oriented(p, r, request.axes, usual)
    rewards = _expected_rewards(transitions, r)
    return from_arrays(transitions, rewards, request.start, request.horizon).noting(*notes)


def oriented(
    p: Any, r: Any, axes: str | None, usual: str, name: str = "P"
) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """P as (S,A,S′), R likewise if it has three axes, and a note if the order was not the usual one."""
    order = None if axes is None else _named_order(axes)
    listed, r_listed = is_list(p), is_list(r)
    p, r = dense(name, p), dense("R", r)
    if p.ndim == 2 and p.shape[0] == p.shape[1]:  # MATLAB drops a last axis of length 1
        p, listed = p[None], True
    if listed and len(p) == 1 and r.shape == p.shape[1:]:
        r, r_listed = r[None], True
    if p.ndim != 3 or p.size == 0 or not any(_fits(p, each) for each in _ORDERS):
        raise ModelError(f"{name} has shape {p.shape}, but should be {_ORDERS[usual][0]}")
    notes = []
    if listed:
        if order not in (None, "ASS", usual):
            raise InputError(f"{name} is one (S,S′) matrix for each action, so its axes cannot be {order}")
        order = "ASS"
    elif order is None:
        order = _only_order(p, r, usual)
        if order != usual:
            notes.append(f"{name} was read as {_ORDERS[order][0]}, the order that fits it")
    elif not _fits(p, order):
        raise ModelError(f"{name} has shape {p.shape}, which is not {_ORDERS[order][0]}")
    if r.ndim == 3:
        r_order = "ASS" if r_listed else usual if listed else order
        r = r.transpose(_ORDERS[r_order][1])
    return p.transpose(_ORDERS[order][1]), r, notes


def _named_order(axes: str) -> str:
    name = re.sub(r"[\s,()'′]", "", str(axes)).upper()
    if name not in _ORDERS:
        raise InputError(f"the axes are {axes!r}, but should be {_choices(list(_ORDERS))}")
    return name


def _choices(orders: list[str]) -> str:
    return " or ".join(f"{order} for {_ORDERS[order][0]}" for order in orders)


def is_list(value: Any) -> bool:
    """Whether `value` is a list, an object array or a cell array of matrices."""
    if isinstance(value, np.ndarray):
        return value.dtype == object and value.size > 0 and is_list(list(value.flat))
    return isinstance(value, list | tuple) and {getattr(item, "ndim", None) for item in value} == {2}


def dense(name: str, value: Any) -> np.ndarray:
    if is_list(value):
        matrices = list(value.flat) if isinstance(value, np.ndarray) else value
        shapes = sorted({matrix.shape for matrix in matrices})
        if len(shapes) > 1 or shapes[0][0] != shapes[0][1]:
            raise ModelError(f"{name} should have one (S,S′) matrix for each action, but has shapes {shapes}")
        require_entries(name, len(matrices) * math.prod(shapes[0]))
        return np.stack([dense(name, matrix) for matrix in matrices])
    require_entries(name, math.prod(getattr(value, "shape", ())))
    if hasattr(value, "check_format"):  # toarray trusts the indices of a compressed sparse matrix
        try:
            value.check_format()
        except ValueError as error:
            raise ModelError(f"{name} holds a damaged sparse matrix: {error}") from None
    return real(name, value.toarray() if hasattr(value, "toarray") else value)


def _fits(p: np.ndarray, order: str) -> bool:
    states, _, next_states = p.transpose(_ORDERS[order][1]).shape
    return states == next_states


@np.errstate(over="ignore", invalid="ignore")
def _only_order(p: np.ndarray, r: np.ndarray, usual: str) -> str:
    """The order that the shape and the row sums leave. If they leave different models, ask."""
    orders = sorted((order for order in _ORDERS if _fits(p, order)), key=lambda order: order != usual)
    if len(orders) == 1:
        return orders[0]
    rows = {order: p.transpose(_ORDERS[order][1]) for order in orders}
    valid = [o for o in orders if sums_to_one(rows[o].sum(axis=-1), np.count_nonzero(rows[o], axis=-1)).all()]
    readings = [[x.transpose(_ORDERS[order][1]) for x in (p, r) if x.ndim == 3] for order in valid]
    if not all(all(map(np.array_equal, readings[0], other)) for other in readings[1:]):
        raise InputError(
            f"P has shape {p.shape}, so the order of its axes is ambiguous: give --axes {_choices(valid)}"
        )
    return valid[0] if valid else usual  # with none valid, the usual order names the faulty row


def _expected_rewards(transitions: np.ndarray, r: np.ndarray) -> np.ndarray:
    states, actions, _ = transitions.shape
    if r.shape == transitions.shape:
        return mean_rewards("R, as (S,A,S′),", r, transitions, None, "SAS")[0]
    if r.shape == (states, actions):
        return r
    if r.shape in ((states,), (states, 1), (1, states)):
        return np.broadcast_to(r.reshape(states, 1), (states, actions))
    found = f"has shape {r.shape}" if r.ndim != 3 else "does not have P's shape"
    raise ModelError(f"R {found}, but should be (S={states}, A={actions}), (S={states},) or laid out like P")
