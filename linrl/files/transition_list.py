"""CSV files with one row for each transition: state, action, next state, probability and reward."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from linrl.arrays import ROUNDING, Floats, Ints
from linrl.errors import InputError, ModelError
from linrl.files.limits import require_size
from linrl.files.table import Sheet, read_table, tidy
from linrl.files.tabular import Imported, Start, agreed_horizon, from_arrays, sums_to_one

LARGEST_NUMBER = 10**6 - 1
"""The largest number of a state or an action. Anything more is a slip, or a model far past the limits."""

_WHOLE = re.compile(r"[+-]?\d+([.,]0*)?|\d([.,]\d+)?e\+?\d+")


def read_csv(path: Path, horizon: int | None, start: Start) -> Imported:
    table = read_table(path)
    notes = [f"ignored columns: {_some(table.ignored)}"] if table.ignored else []
    notes += [f"line {line} is a total, and was skipped" for line in table.totals]
    states, ends = _labels(table, ["state", "next state"], notes)
    actions, choices = _labels(table, ["action"], notes)
    require_size(len(states), len(actions), horizon)
    transitions, rewards = _arrays(table, states, actions, ends + choices)
    _complete(transitions, rewards, states, actions, notes)
    if isinstance(start, str | int | np.integer):
        keys = [_key(name) for name in states]
        if (key := _key(tidy(str(start)))) not in keys:
            raise InputError(f"the start is {start!r}, but the states are {_some(states)}")
        start = keys.index(key)
    return from_arrays(transitions, rewards, start, agreed_horizon(horizon, None)).noting(*notes)


def _key(text: str) -> float | str:
    """What identifies a state or an action: 7, 07 and 7.0 are one, and so are Low and low."""
    text = text.casefold()
    return float(text.replace(",", ".")) if _WHOLE.fullmatch(text) else text


def _labels(table: Sheet, roles: list[str], notes: list[str]) -> tuple[list[str], list[Ints]]:
    """Numbers in increasing order, or names in order of first appearance, and each column's indices."""
    columns = [table.columns[role] for role in roles]
    names: dict[float | str, str] = {}
    for column in columns:
        for text in column.texts:
            key = _key(text)
            if isinstance(key, float) and abs(key) > LARGEST_NUMBER:
                raise table.fault(column, text, f"is too large: the limit is {LARGEST_NUMBER:,}")
            if names.setdefault(key, text) != text and isinstance(key, str):
                notes.append(f"the {roles[0]}s {names[key]!r} and {text!r} were read as one")
    keys = list(names)
    if all(isinstance(key, float) for key in keys):
        keys.sort()
        if float(keys[-1]) - float(keys[0]) >= len(keys):
            notes.append(
                f"the {roles[0]} numbers have holes: the model has only the {len(keys):,} that occur"
            )
    index = {key: position for position, key in enumerate(keys)}
    indices = [np.array([index[_key(text)] for text in column.texts])[column.rows] for column in columns]
    return [names[key] for key in keys], indices


def _arrays(table: Sheet, states: list[str], actions: list[str], rows: list[Ints]) -> tuple[Floats, Floats]:
    """Transitions (S,A,S′) and mean rewards (S,A), both 0 where a state lacks an action."""
    state, next_state, action = rows
    probability, reward = table.numbers("probability"), table.numbers("reward")
    for row in np.flatnonzero((probability < -ROUNDING) | (probability > 1 + 1e-6))[:1]:
        raise ModelError(f"line {table.lines[row]}: the probability {probability[row]:g} is outside [0, 1]")
    shape = len(states), len(actions)
    pair = state * shape[1] + action
    sums, terms = np.bincount(pair, probability)[pair], np.bincount(pair, probability > 0)[pair]
    for row in np.flatnonzero(~sums_to_one(sums, terms))[:1]:
        lines = [str(table.lines[other]) for other in np.flatnonzero(pair == pair[row])]
        raise ModelError(
            f"line{'s' * (len(lines) > 1)} {_some(lines)}: the probabilities of state "
            f"{_some([states[state[row]]])}, action {_some([actions[action[row]]])} "
            f"sum to {sums[row]:.10g}, not 1"
        )
    transitions, rewards = np.zeros((*shape, shape[0])), np.zeros(shape)
    np.add.at(transitions, (state, action, next_state), probability)
    np.add.at(rewards, (state, action), probability / sums * reward)
    return transitions, rewards


def _complete(
    transitions: Floats, rewards: Floats, states: list[str], actions: list[str], notes: list[str]
) -> None:
    """Fill the empty rows in place, in ways that add no value and no gap to the file's own."""
    given = transitions.sum(axis=-1) > 0
    terminal = ~given.any(axis=1)
    if (ends := np.flatnonzero(terminal)).size:
        transitions[ends, :, ends] = 1
        notes.append(
            f"states with no rows of their own absorb, with reward 0: {_some([states[s] for s in ends])}"
        )
    state, action = np.nonzero(~given & ~terminal[:, None])
    if state.size:
        first = given.argmax(axis=1)[state]
        transitions[state, action], rewards[state, action] = transitions[state, first], rewards[state, first]
        missing = [f"{actions[a]} in state {states[s]}" for s, a in zip(state, action, strict=True)]
        notes.append(f"missing actions repeat the state's first available one: {_some(missing)}")


def _some(names: Sequence[str], shown: int = 6) -> str:
    listed = ", ".join(name if name.isprintable() else repr(name) for name in names[:shown])
    return listed + (f" and {len(names) - shown:,} more" if len(names) > shown else "")
