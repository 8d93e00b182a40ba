"""Linear mixture MDPs (Assumption 5.1)."""

import numpy as np
from hypothesis import reject
from hypothesis import strategies as st

from linrl.arrays import Floats
from linrl.factorisation import FactorisationError, complete_mixture
from linrl.models import LinearMixtureMDP
from properties.strategies import grids, motifs
from properties.strategies.memo import remembered
from properties.strategies.motifs import TWISTS, Draft, Twists
from properties.strategies.sizes import ACTIONS, HORIZON, STATES, Ranges, Shape, Size, pick, require_drawable
from properties.strategies.subject import as_mixture, or_given_model

_SIGNED = (False, False, True, True, True)
_STRETCHES = (1.0, 1.0, 1.0, 1.5, -1.0)
_SUPPORT = 2 * len(grids.MASSES)  # checking the bound on φ_V takes 2^n steps for a pair with n next states


@or_given_model(as_mixture)
def mixture_mdps(
    *,
    states: Size = STATES,
    actions: Size = ACTIONS,
    horizon: Size = HORIZON,
    dimension: Size = (1, 4),
    twists: int = TWISTS,
) -> st.SearchStrategy[LinearMixtureMDP]:
    """Mixtures of d kernels (φ = P at d = 1), and signed features, some completed by `complete_mixture`.

    Some are deterministic, and some have an absorbing state. Shrinks to a plain mixture.

    states, actions, horizon, dimension, twists: as for `linear_mdps`.
    """
    ranges = Ranges.of(states, actions, horizon, dimension, lambda s, a, _: s * a * (s - 1) + 1)
    s, a, h, d = ranges.states[-1], ranges.actions[-1], ranges.horizon[-1], ranges.largest_dimension
    require_drawable("the basis kernels (d,S,A,S′)", "`dimension`, `states` or `actions`", (d, s, a, s))
    require_drawable("the weights (H,d)", "`horizon` or `dimension`", (h, d))
    return _mixtures(ranges, motifs.twists(twists))


@st.composite
def _mixtures(draw: st.DrawFn, ranges: Ranges, twisting: st.SearchStrategy[Twists]) -> LinearMixtureMDP:
    signed = pick(draw, _SIGNED) and ranges.signed().possible
    shape, twists = (ranges.signed() if signed else ranges).draw(draw), draw(twisting)
    states, actions, horizon, d, _ = shape
    stretch = pick(draw, _STRETCHES)
    room = d <= actions * (states - 1) ** 2 // 2 + 1  # else overwriting rows would often cost rank
    twists = {motif: dial for motif, dial in twists.items() if room or motif not in motifs.COSTLY}
    certain, absorbing = pick(draw, grids.SOMETIMES) and room, pick(draw, grids.SOMETIMES) and room
    start, layers = grids.start(draw, states, certain), _kernels(draw, shape, certain)
    shares = grids.scatter(grids.widened(grids.table(draw, 1, horizon)[0], d), d, certain)
    paid = grids.reward_levels(grids.table(draw, horizon, states, actions).reshape(horizon, -1))
    # A stretch can leave the simplex, and the solver then has to find the nearest valid model.
    if stretched := signed and stretch != 1 and not (shape.large or twists):
        shares[:, 1:] *= stretch
        shares[:, 0] = 1 - shares[:, 1:].sum(axis=1)
    draft = Draft(shape, start, layers, paid, weights=shares, certain=certain)
    motifs.twisted(draft, twists | {motifs.absorbing: 0} if absorbing else twists)
    kernels = np.moveaxis(draft.kernels, 0, -1).reshape(states, actions, states, d)
    rewards = draft.rewards.reshape(horizon, states, actions)
    if not signed:
        scale = _power_of_two_below(1 / np.sqrt(d))
        return LinearMixtureMDP(kernels * scale, shares / scale, rewards, draft.start)
    # Half of the first kernel, then differences from it: ‖φ_V‖² ≤ 1/4 + 3/4.
    scale = _power_of_two_below(np.sqrt(0.75 / (d - 1))) * (1 if stretched else np.sign(stretch))
    features, weights = (kernels - kernels[..., :1]) * scale + 0.0, shares / scale + 0.0
    features[..., 0], weights[:, 0] = kernels[..., 0] / 2, 2
    if not stretched:
        return LinearMixtureMDP(features, weights, rewards, draft.start)
    try:
        return remembered(complete_mixture, features, np.moveaxis(kernels @ shares.T, -1, 0), rewards, start)
    except FactorisationError:
        reject()


def _kernels(draw: st.DrawFn, shape: Shape, certain: bool) -> Floats:
    """d transition kernels (d,S·A,S′). In the simplest, each differs from the first at one pair."""
    states, d = shape.states, shape.dimension
    pairs, others = states * shape.actions, np.arange(d - 1)
    pattern = np.zeros((d, pairs, 1), dtype=np.int64)
    pattern[others + 1, others % pairs, 0] = 1 + others // pairs
    codes = grids.table(draw, d, pairs)
    places = grids.widened(codes, states)[..., : len(grids.MASSES)] + pattern + np.arange(pairs)[:, None]
    if states > 12 and d > 2:  # the later kernels choose among the places of the first two
        known = np.hstack([places[0], places[1]])[None]
        known[..., -1] += 1 - pattern[1, :, 0]  # even in the simplest, there is a second place to choose
        places[2:] = np.take_along_axis(known, (codes[2:, :, :-1] - pattern[2:]) % _SUPPORT, axis=-1)
    return grids.scatter(places, states, certain)


def _power_of_two_below(limit: float) -> float:
    """Scaling by a power of two is exact, so a certain transition stays certain."""
    return float(2.0 ** np.floor(np.log2(limit)))
