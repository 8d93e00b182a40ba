"""The one way from a user's tables to a model: forgive rounding, refuse errors, rescale rewards."""

from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from linrl.arrays import ROUNDING, Bools, Floats, real, require_within, shaped
from linrl.errors import InputError, ModelError
from linrl.files.limits import require_size
from linrl.models import MDP, FiniteMDP

Start: TypeAlias = ArrayLike | None
"""A state's number (in a CSV file, its name or number as written there), or a distribution (S,)."""

_RULE = "The definition of an MDP"
_PURPOSES = {
    "axes": "the toolbox arrays P and R, or a transition_matrix: this model's axes have a fixed order",
    "rewards": "an .npz file of transitions and rewards, or a reward_matrix: here their axes are fixed",
    "outcome": "a CSV file with an idoutcome column: this source holds one model",
}


@dataclass(frozen=True)
class ReadOptions:
    """The options of `read_model`."""

    horizon: int | None
    start: Start
    axes: str | None
    rewards: str | None
    outcome: str | int | None

    def allow(self, *names: str) -> None:
        """Refuse the options that only some sources take, other than these."""
        for name, purpose in _PURPOSES.items():
            if name not in names and getattr(self, name) is not None:
                raise InputError(f"--{name} is for {purpose}")


@dataclass(frozen=True)
class Imported:
    """A model, and what reading it changed: source reward = offset + scale × model reward."""

    model: MDP
    notes: tuple[str, ...] = ()
    reward_scale: float = 1.0
    reward_offset: float = 0.0

    def noting(self, *notes: str) -> "Imported":
        """The same, with `notes` before its own."""
        return replace(self, notes=(*notes, *self.notes))


def from_arrays(transitions: ArrayLike, rewards: ArrayLike, start: Start, horizon: int | None) -> Imported:
    """A tabular model from `transitions` (S,A,S′) or (H,S,A,S′) and `rewards` (S,A) or (H,S,A).

    `start` is a state or a distribution. `horizon` must agree with the arrays' own, if they have one.
    """
    transitions, rewards = real("transitions", transitions), real("rewards", rewards)
    stepped = [len(array) for array, axes in ((transitions, 4), (rewards, 3)) if array.ndim == axes]
    sizes = {"H": stepped[0]} if stepped else {}
    steps = agreed_horizon(horizon, sizes.get("H"))
    stationary = transitions.ndim != 4
    if transitions.ndim in (3, 4):
        require_size(transitions.shape[-3], transitions.shape[-2], steps, stationary=stationary)
    notes: list[str] = []
    axes, indices = ("SAS", "s a s′") if stationary else ("HSAS", "h s a s′")
    transitions = _normalised("P(·|s,a)", shaped("transitions", transitions, axes, sizes), indices, notes)
    rewards = shaped("rewards", rewards, "HSA" if rewards.ndim == 3 else "SA", sizes)
    start = _normalised("start", start_distribution(start, sizes["S"]), "s", notes)
    scale, offset = _reward_units(rewards, notes)
    rewards = np.broadcast_to((rewards - offset) / scale, (steps, sizes["S"], sizes["A"]))
    return Imported(FiniteMDP(transitions, rewards, start), tuple(notes), scale, offset)


def agreed_horizon(given: int | None, own: int | None) -> int:
    """The horizon: the one `given` by the caller, or the source's `own`.

    If there are both, they must agree.
    """
    if (horizon := own if given is None else given) is None:
        raise InputError("the model does not say how many steps an episode has: give a horizon (--horizon H)")
    if own not in (None, horizon):
        raise InputError(f"the horizon given is {given}, but the model's is {own}")
    return horizon


def start_distribution(start: Start, states: int) -> Floats:
    """`start` as an array over so many `states`, whose sum is not yet checked. None is state 0."""
    state = 0 if start is None else start
    if not np.isscalar(state):
        return shaped("start", state, "S", {"S": states})
    if not isinstance(state, int | np.integer) or not 0 <= state < states:
        raise InputError(f"the start is {state!r}, but should be a state from 0 to {states - 1}")
    return np.eye(1, states, int(state))[0]


def sums_to_one(sums: ArrayLike, terms: ArrayLike) -> Bools:
    """Whether rounding `terms` probabilities to three decimals explains each of `sums`.

    A sum that is 1% off never passes.
    """
    return np.abs(np.subtract(sums, 1)) < np.minimum(5e-4 * np.asarray(terms), 0.01) - ROUNDING


@np.errstate(over="ignore")
def _normalised(what: str, values: Floats, axes: str, notes: list[str]) -> Floats:
    if values.min() < 0:
        # A remainder such as 1 − p − q can fall just below 0 in float32.
        values = np.where((values < 0) & (values > -1e-6), 0.0, values)
        require_within(_RULE, f"a probability of {what}", np.minimum(values, 1), axes, 0, 1)
    sums = np.asarray(values.sum(axis=-1))
    forgiven = sums_to_one(sums, np.count_nonzero(values, axis=-1))
    require_within(_RULE, f"the sum of {what}", np.where(forgiven, 1, sums), axes.rpartition(" ")[0], 1, 1)
    errors = np.abs(sums - 1)
    if errors.max() > ROUNDING:
        rows = f" in {np.count_nonzero(errors > ROUNDING):,} of {errors.size:,} rows" if errors.ndim else ""
        notes.append(f"{what} sums to 1 only within {errors.max():.2g}{rows}, and was renormalised")
    # Even an error of 1e-13 would turn ties into gaps. That of the summation itself is left alone.
    inexact = errors > 2.0**-50
    return values / np.where(inexact, sums, 1)[..., None] if inexact.any() else values


def _reward_units(rewards: Floats, notes: list[str]) -> tuple[float, float]:
    """The scale and offset that bring rewards into [0, 1]. Optimal policies do not change."""
    low, high = float(rewards.min()), float(rewards.max())
    if low >= -ROUNDING and high <= 1 + ROUNDING:
        return 1.0, 0.0
    offset = min(low, 0.0)
    scale = high - offset if high - offset > ROUNDING * -offset else 1.0
    if scale == np.inf:
        raise ModelError(f"the rewards run from {low:g} to {high:g}, a range too wide to compute with")
    notes.append(
        f"rewards run from {low:g} to {high:g} and were rescaled to [0, 1] for the agents: "
        f"reward = {offset:g} + {scale:g} × rescaled reward"
    )
    return scale, offset
