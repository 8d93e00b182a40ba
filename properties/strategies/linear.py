"""Linear MDPs (Assumption 4.1). All but `large_measure_mdps` meet the repaired bound on θ."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from hypothesis import assume, reject
from hypothesis import strategies as st

from linrl.arrays import Floats, Ints
from linrl.errors import InputError
from linrl.factorisation import FactorisationError, complete_linear, factorise
from linrl.models import FiniteMDP, LinearMDP
from properties.strategies import grids, motifs
from properties.strategies.memo import remembered
from properties.strategies.motifs import TWISTS, Draft, Twists
from properties.strategies.sizes import ACTIONS, HORIZON, STATES, Ranges, Shape, Size, pick, span
from properties.strategies.subject import as_linear, or_given_model
from properties.strategies.tabular import tabular_draft

DIMENSION: Size = (1, 4)

_COORDINATES = np.array([0, 1, -1, 0.5, -0.5, 0.75, -0.75, 0.25, -0.25])
_GAINS = (0.25, 0.5, 0.5, 1.0)
_MIRROR = np.array([[0.6, 0.8], [0.8, -0.6]])

_Family = tuple[Ranges, Callable[[st.DrawFn, Shape, Twists], LinearMDP]]


def simplex_mdps(
    *,
    states: Size = STATES,
    actions: Size = ACTIONS,
    horizon: Size = HORIZON,
    dimension: Size = DIMENSION,
    twists: int = TWISTS,
) -> st.SearchStrategy[LinearMDP]:
    """Each φ(s,a) is a distribution over d outcomes, and each row of θ_h a distribution over states.

    states, actions, horizon, dimension, twists: as for `linear_mdps`.
    """
    ranges = Ranges.of(states, actions, horizon, dimension)
    return _one_of([(ranges.signed(), _simplex)] * 14 + [_flat(ranges)], twists)


def signed_mdps(
    *,
    states: Size = STATES,
    actions: Size = ACTIONS,
    horizon: Size = HORIZON,
    dimension: Size = (2, 4),
    twists: int = TWISTS,
) -> st.SearchStrategy[LinearMDP]:
    """Linear MDPs with features of both signs.

    They come from `complete_linear`, or if large or twisted from a mirrored simplex model.

    states, actions, horizon, dimension, twists: as for `linear_mdps`.
    """
    ranges = Ranges.of(states, actions, horizon, dimension).signed()
    if not ranges.possible:
        raise InputError("signed features need dimension ≥ 2, and so S·A ≥ 2")
    return _one_of(_signed_families(ranges), twists)


def low_rank_mdps(
    *,
    states: Size = STATES,
    actions: Size = ACTIONS,
    horizon: Size = HORIZON,
    dimension: Size = (2, 4),
    twists: int = TWISTS,
) -> st.SearchStrategy[LinearMDP]:
    """Low-rank tabular MDPs, with features as from `factorise`. The bounds on φ and θ are both attained.

    states, actions, horizon, dimension, twists: as for `linear_mdps`.
    """
    return _one_of([(Ranges.of(states, actions, horizon, dimension, _largest_rank), _low_rank)], twists)


@or_given_model(as_linear)
def linear_mdps(
    *,
    states: Size = STATES,
    actions: Size = ACTIONS,
    horizon: Size = HORIZON,
    dimension: Size = DIMENSION,
    twists: int = TWISTS,
) -> st.SearchStrategy[LinearMDP]:
    """Linear MDPs: simplex, one-hot, signed and low-rank, as far as the ranges allow. Shrinks to the first.

    states, actions, horizon, dimension: S, A, H and d, each a whole number or a range (low, high).
    twists: as for `tabular_mdps`.

    >>> from properties.harness.search import draw
    >>> (model,) = draw(linear_mdps(states=3, actions=2, dimension=2), 1, seed=0)
    >>> model.features.shape
    (3, 2, 2)
    """
    ranges = Ranges.of(states, actions, horizon, dimension)
    wide = ranges.signed()
    families: list[_Family] = [(wide, _simplex)] * 2
    if pairs := [(s, a) for s in ranges.states for a in ranges.actions if s * a in wide.dimension]:
        families += [(wide, partial(_one_hot, pairs, certain)) for certain in (True, False)]
    families += _signed_families(wide) * 2 + [(replace(wide, capacity=_largest_rank), _low_rank)] * 2
    return _one_of([*families, _flat(ranges)], twists)


@or_given_model(as_linear)
def large_measure_mdps(
    *,
    states: Size = (2, 5),
    actions: Size = ACTIONS,
    horizon: Size = HORIZON,
    dimension: Size = (2, 4),
    twists: int = TWISTS,
) -> st.SearchStrategy[LinearMDP]:
    """Linear MDPs with `measure_bound="printed"`, whose measures have large entries of both signs.

    Two actions have features about ε apart but move differently, so entries are about 1/ε, for ε from 2⁻² to
    2⁻³⁰.

    states, actions, horizon, dimension, twists: as for `linear_mdps`.
    """
    span("states", states, least=2), span("actions", actions, least=2)
    dimensions = span("dimension", dimension, least=2)
    smaller = dimensions[0] - 1, dimensions[-1] - 1
    return _with_lookalike(
        linear_mdps(states=states, actions=actions, horizon=horizon, dimension=smaller, twists=twists)
    )


@st.composite
def _with_lookalike(draw: st.DrawFn, models: st.SearchStrategy[LinearMDP]) -> LinearMDP:
    """One state's last action now looks and pays like its first, but a new coordinate sends it elsewhere."""
    epsilon, model = 2.0 ** -pick(draw, range(2, 31)), draw(models)
    state, target = pick(draw, range(model.states)), pick(draw, range(model.states)[::-1])
    first, features = model.features[state, 0], np.pad(model.features, ((0, 0), (0, 0), (0, 1)))
    features[state, -1] = *(1 - epsilon) * first, 2 * epsilon
    measure = (np.eye(model.states)[target] - (1 - epsilon) * first @ model.measures) / (2 * epsilon)
    measures = np.concatenate([model.measures, measure[:, None]], axis=1)
    weights = np.column_stack([model.reward_weights, model.reward_weights @ first / 2])
    return LinearMDP(features, measures, weights, model.start, "printed")


def _one_of(families: list[_Family], twists: int) -> st.SearchStrategy[LinearMDP]:
    return _linear([family for family in families if family[0].possible], motifs.twists(twists))


@st.composite
def _linear(draw: st.DrawFn, families: list[_Family], twists: st.SearchStrategy[Twists]) -> LinearMDP:
    """Every family makes the same picks, then draws its start, its outcomes and its features."""
    ranges, build = pick(draw, families)
    try:
        return build(draw, ranges.draw(draw), draw(twists))
    except FactorisationError:
        reject()


def _flat(ranges: Ranges) -> _Family:
    """d = 1, if allowed. Such a model has no gap, so it comes last, and is not what others shrink to."""
    return replace(ranges, dimension=range(ranges.dimension.start, 2)), _simplex


def _signed_families(ranges: Ranges) -> list[_Family]:
    return [(ranges, partial(_signed, gain)) for gain in _GAINS]


def _simplex(draw: st.DrawFn, shape: Shape, twists: Twists) -> LinearMDP:
    return _model(motifs.twisted(_simplex_draft(draw, shape), twists))


def _one_hot(
    pairs: list[tuple[int, int]], certain: bool, draw: st.DrawFn, shape: Shape, twists: Twists
) -> LinearMDP:
    s, a = min(pairs, key=lambda pair: (abs(pair[0] - shape.states), abs(pair[1] - shape.actions)))
    draft = tabular_draft(draw, shape._replace(states=s, actions=a), twists, certain)
    return _model(replace(draft, shares=np.eye(s * a)))


def _signed(gain: float, draw: st.DrawFn, shape: Shape, twists: Twists) -> LinearMDP:
    if shape.large or twists:  # the solver would be slow, or would undo the twist
        draft, mirror = motifs.twisted(_simplex_draft(draw, shape), twists), np.eye(shape.dimension)
        mirror[-2:, -2:] = _MIRROR
        features = _shares(draft) @ mirror
        return LinearMDP(features, mirror @ draft.kernels, draft.rewards @ mirror, draft.start)
    start, outcomes = grids.start(draw, shape.states), grids.outcomes(draw, shape)
    features = _signed_features(draw, shape)
    # The targets mix outcomes in shares that are affine in φ. A large gain makes some shares negative,
    # and the solver then has to find the nearest valid model.
    even = 2.0 ** -np.ceil(np.log2(shape.dimension))
    shares = even + gain * features.reshape(-1, shape.dimension)
    shares[:, 0] = 1 - shares[:, 1:].sum(axis=-1)
    draft = motifs.twisted(Draft(shape, start, *outcomes, shares), twists)
    return remembered(complete_linear, features, *_mixed(draft), start)


def _low_rank(draw: st.DrawFn, shape: Shape, twists: Twists) -> LinearMDP:
    d = shape.dimension
    if d > shape.horizon * shape.states:  # a lure is a function of P, so it adds no rank
        shape = shape._replace(lured=False)
    draft = _simplex_draft(draw, shape)
    if not (shape.large or twists):
        model = remembered(_factorised, *_mixed(motifs.twisted(draft, twists)), draft.start)
        assume(model.dimension == d)
        return model
    _shares(draft).reshape(-1, d)[:d] = np.eye(d)  # the unit ball is then the smallest around the features
    model = _model(motifs.twisted(draft, twists))
    factors = model.features.reshape(-1, d), np.hstack([*model.measures, model.reward_weights.T])
    assume(model.features.max() == 1 and all(np.linalg.matrix_rank(x, 1e-6) == d for x in factors))
    return model


def _factorised(transitions: Floats, rewards: Floats, start: Floats) -> LinearMDP:
    return factorise(FiniteMDP(transitions, rewards, start))


def _shares(draft: Draft) -> Floats:
    """A view (S,A,d)."""
    return np.asarray(draft.shares).reshape(*draft.shape[:2], -1)


def _model(draft: Draft) -> LinearMDP:
    return LinearMDP(_shares(draft), draft.kernels, draft.rewards, draft.start)


def _mixed(draft: Draft) -> tuple[Floats, Floats]:
    """The transitions (H,S,A,S′) and rewards (H,S,A)."""
    return _shares(draft) @ draft.kernels[:, None], np.einsum("sad,hd->hsa", _shares(draft), draft.rewards)


def _largest_rank(states: int, actions: int, horizon: int) -> int:
    """Each step adds a reward and S − 1 free probabilities to the constant."""
    return min(states * actions, horizon * states + 1)


def _leading(pairs: int, dimension: int) -> Ints:
    """0, 1, …, d − 1, then zeros: in the simplest features the first d pairs differ, and the rest repeat."""
    return np.where(np.arange(pairs) < dimension, np.arange(pairs), 0)


def _simplex_draft(draw: st.DrawFn, shape: Shape) -> Draft:
    pairs, d = shape.states * shape.actions, shape.dimension
    start, outcomes = grids.start(draw, shape.states), grids.outcomes(draw, shape)
    places = grids.widened(grids.table(draw, 1, pairs)[0], d)
    places[:d, 0] = 0  # half of row i on outcome i: rank is seldom lost
    return Draft(shape, start, *outcomes, grids.scatter(places + _leading(pairs, d)[:, None], d))


def _signed_features(draw: st.DrawFn, shape: Shape) -> Floats:
    """Sixteenths in the unit ball. The first is a constant above 1/√d, so a completion always exists."""
    pairs, d = shape.states * shape.actions, shape.dimension
    pattern = np.vstack([np.full(d - 1, 2), np.eye(d - 1, dtype=np.int64)])  # −1, then each axis in turn
    codes = grids.table(draw, 1, pairs, d - 1)[0] + pattern[_leading(pairs, d)]
    free = _COORDINATES[codes % len(_COORDINATES)]
    constant = (np.floor(8 / np.sqrt(d)) + 1) / 8
    free *= np.sqrt(1 - constant**2) / np.maximum(1, np.linalg.norm(free, axis=1, keepdims=True))
    features = np.column_stack([np.full(pairs, constant), np.trunc(16 * free) / 16 + 0.0])
    return features.reshape(shape.states, shape.actions, d)
