"""Rewards by state, action, next state or step: tell their axes from their shape, and take their means."""

import re

import numpy as np
from numpy.typing import ArrayLike

from linrl.arrays import Floats, real, shaped
from linrl.errors import InputError, ModelError

_LAYOUTS = {
    # name: its axes (T is the next state), and what to call them.
    "HSA": ("HSA", "(H,S,A), by step"),
    "SA": ("SA", "(S,A)"),
    "SAS": ("SAT", "(S,A,S′), by transition"),
    "HSAS": ("HSAT", "(H,S,A,S′)"),
    "S": ("S", "(S,), paid in the state that acts"),
    "next": ("T", "(S′,), paid on arrival"),
    "SS": ("ST", "(S,S′), by state and next state"),
    "HS": ("HS", "(H,S), by step and state"),
    "AS": ("AS", "(A,S)"),
    "ASS": ("AST", "(A,S,S′)"),
    "SSA": ("STA", "(S,S′,A)"),
}
_USUAL = ("HSA", "SA", "SAS", "HSAS", "S")
_TRANSPOSED = ("AS", "ASS", "SSA")


def mean_rewards(
    name: str, values: ArrayLike, transitions: np.ndarray, horizon: int | None, axes: str | None
) -> tuple[Floats, list[str]]:
    """The means (S,A) or (H,S,A) of the rewards in `values`, and a note if their layout is unusual.

    name: what an error calls them.
    transitions: (S,A,S′) or (H,S,A,S′).
    horizon: the length of a step axis, if the transitions have none.
    axes: names the layout. Without it, all the layouts that fit must give the same means.
    """
    *stepped, states, actions, _ = transitions.shape
    sizes = {"S": states, "A": actions, "T": states}
    steps = stepped[0] if stepped else horizon
    rewards = real(name, values)
    found = f"{name} has shape {rewards.shape}"
    wanted = list(_LAYOUTS) if axes is None else [_named(axes)]
    while not (fits := _fitting(wanted, rewards.shape, sizes)) and rewards.shape[-1:] == (1,):
        rewards = rewards[..., 0]
    timely = [fit for fit in fits if fit[0] != "H" or steps in (None, len(rewards))]
    # One usual layout of another length is read all the same, so that the horizon is named as the fault.
    choices = timely or [fit for fit in fits if axes or fit in _USUAL]
    if not choices:
        shapes = " or ".join(_LAYOUTS[layout][1].split(", ")[0] for layout in (wanted if axes else _USUAL))
        raise ModelError(f"{found}, but should be {shapes}, with S={states} and A={actions}")
    layout = choices[0]
    rewards = shaped(name, rewards, "abcd"[: rewards.ndim], {})
    if stepped and layout[0] == "H" and len(rewards) != steps:
        raise ModelError(f"{found}, but the transitions have H={steps}")
    if stepped and layout == "HSA":  # a model's own arrays: no toolbox has transitions by step
        choices = [choice for choice in choices if choice not in _TRANSPOSED]
    mean = expected(rewards, layout, transitions)
    if not all(same(mean, expected(rewards, other, transitions)) for other in choices[1:]):
        raise InputError(f"{found}, so its axes are ambiguous: give {_options(choices)} (rewards= in Python)")
    if axes or layout in _USUAL:
        return mean, []
    return mean, [f"{found} and was read as {_LAYOUTS[layout][1]}"]


def same(one: np.ndarray, other: np.ndarray) -> bool:
    """Whether `one` reading of an array differs from the `other` by rounding at most."""
    return np.allclose(one, other, rtol=1e-12, atol=0, equal_nan=True)


def _named(axes: str) -> str:
    text = re.sub(r"[\s,()]", "", str(axes)).upper()
    name = "next" if text in ("NEXT", "S'", "S′") else re.sub("['′]", "", text)
    if name not in _LAYOUTS:
        raise InputError(f"the axes of the rewards are {axes!r}, but should be one of {', '.join(_LAYOUTS)}")
    return name


def _fitting(layouts: list[str], shape: tuple[int, ...], sizes: dict[str, int]) -> list[str]:
    """The layouts that have this shape at some horizon."""
    return [
        layout
        for layout in layouts
        if shape == tuple(sizes.get(axis, sum(shape[:1])) for axis in _LAYOUTS[layout][0])
    ]


def _options(layouts: list[str]) -> str:
    return ", or ".join(f"--rewards {layout} for {_LAYOUTS[layout][1]}" for layout in layouts)


@np.errstate(all="ignore")
def expected(rewards: np.ndarray, layout: str, transitions: np.ndarray) -> Floats:
    """The means under `transitions` of `rewards` in this `layout`.

    A row of zeros has no next state to be paid for.
    """
    axes, given = _LAYOUTS[layout][0], "HSAT"[-transitions.ndim :]
    if "T" in axes:
        kept = "HSA" if "H" in axes + given else "SA"
        # A row that makes this NaN is refused later, as a row of the transitions.
        total = np.einsum(f"{given},{axes}->{kept}", transitions, rewards, dtype=np.float64, casting="unsafe")
        sums = transitions.sum(axis=-1, dtype=np.float64)
        return total / np.where(sums == 0, 1, sums)
    if "A" in axes:
        return rewards.T if axes == "AS" else rewards
    return np.broadcast_to(rewards[..., None], (*rewards.shape, transitions.shape[-2]))
