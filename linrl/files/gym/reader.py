"""Gymnasium environments that publish their dynamics, as a table or as arrays, under any wrappers."""

import math
import operator
import warnings
from contextlib import closing
from dataclasses import replace
from typing import Any

import numpy as np

from linrl.arrays import ROUNDING
from linrl.errors import InputError, ModelError
from linrl.files.gym.arrays import from_matrices
from linrl.files.gym.layers import Layers
from linrl.files.gym.wrappers import require_faithful
from linrl.files.limits import require_size
from linrl.files.outcomes import Outcomes, tabulate
from linrl.files.tabular import Imported, ReadOptions, agreed_horizon, from_arrays
from linrl.models import MDP

_NO_TABLE = (
    "the environment has no transition table: it needs Discrete spaces and P[state][action], as FrozenLake, "
    "CliffWalking and Taxi have, or the arrays transition_matrix and reward_matrix"
)


def from_gym(environment: Any, request: ReadOptions) -> Imported:
    """The model of an `environment` or of its registered id, read as `request` says.

    It may be wrapped, and is neither reset nor stepped.
    """
    named = isinstance(environment, str)
    try:
        if not named:
            return _read(environment, request)
        with closing(_make(environment)) as made:
            notes = [f"{environment} was read as {made.spec.id}"] if made.spec.id != environment else []
            return _read(made, request).noting(*notes)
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


def _read(environment: Any, request: ReadOptions) -> Imported:
    layers = Layers(environment)
    require_faithful(layers, start_given=request.start is not None)
    holder = layers.holder()
    if holder is layers.core and isinstance(model := getattr(holder, "model", None), MDP):
        imported = _from_model(layers, model, request)
    elif layers.has_table(holder) or layers.find("transition_matrix") is None:
        imported = _from_table(layers, holder, request)
    else:
        imported = from_matrices(layers, holder, request)
    return imported.noting(*layers.time_limit_notes(imported.model.horizon))


def _from_model(layers: Layers, model: MDP, request: ReadOptions) -> Imported:
    """The model that `to_gym` was given, whose steps may differ."""
    request.allow()
    agreed_horizon(request.horizon, model.horizon)
    notes: list[str] = []
    if request.start is not None or any(map(layers.has_start, layers.all[:-1])):
        model = replace(model, start=layers.start(request.start, model.states, notes))  # type: ignore[type-var]
    return Imported(model).noting(*notes)


def _from_table(layers: Layers, holder: Any, request: ReadOptions) -> Imported:
    try:
        table = holder.P
        if holder is layers.core:
            states, actions = int(holder.observation_space.n), int(holder.action_space.n)
        else:  # a wrapper may add a state or drop an action, and leave the spaces as they were
            states, actions = len(table), max(len(table[state]) for state in range(len(table)))
    except AttributeError:
        raise InputError(_NO_TABLE) from None
    except (LookupError, TypeError, ValueError):
        raise ModelError(f"{type(holder).__name__}'s P should be a table P[state][action], from 0") from None
    request.allow()
    if getattr(layers.core, "fickle_passenger", False):
        raise InputError("the table P leaves out the fickle passenger: use fickle_passenger=False")
    horizon = agreed_horizon(request.horizon, None)
    require_size(states, actions, horizon)
    notes: list[str] = []
    start = layers.start(request.start, states, notes)
    return from_arrays(
        *tabulate(_outcomes(table, states, actions), start, actions, horizon, notes), horizon
    ).noting(*notes)


def _outcomes(table: Any, states: int, actions: int) -> Outcomes:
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
            records.append((state, action, probability, to, reward, end))
    return Outcomes._make(map(np.array, zip(*records, strict=True)))
