"""Strategies for tabular MDPs and their policies."""

from functools import lru_cache

from hypothesis import strategies as st

from linrl.arrays import Ints
from linrl.models import MDP, FiniteMDP
from properties.strategies import grids, motifs
from properties.strategies.motifs import TWISTS, Draft, Twists
from properties.strategies.sizes import ACTIONS, HORIZON, STATES, Ranges, Shape, Size
from properties.strategies.subject import as_tabular, or_given_model


@or_given_model(as_tabular)
def tabular_mdps(
    *, states: Size = STATES, actions: Size = ACTIONS, horizon: Size = HORIZON, twists: int = TWISTS
) -> st.SearchStrategy[FiniteMDP]:
    """MDPs with step-dependent transitions, which are sparse and in eighths unless twisted.

    states, actions, horizon: S, A and H, each a whole number or a range (low, high).
    twists: the most motifs that a model gets, such as a rare transition or a tiny gap. 0 is for plain models.

    >>> from properties.harness.search import draw
    >>> (model,) = draw(tabular_mdps(states=3, actions=2, horizon=4), 1, seed=0)
    >>> model.transitions.shape
    (4, 3, 2, 3)
    """
    return _tabular(Ranges.of(states, actions, horizon), motifs.twists(twists), certain=False)


def deterministic_mdps(
    *, states: Size = STATES, actions: Size = ACTIONS, horizon: Size = HORIZON, twists: int = TWISTS
) -> st.SearchStrategy[FiniteMDP]:
    """MDPs in which the start and every transition are certain.

    states, actions, horizon, twists: as for `tabular_mdps`.
    """
    return _tabular(Ranges.of(states, actions, horizon), motifs.twists(twists), certain=True)


def policies(model: MDP) -> st.SearchStrategy[Ints]:
    """Deterministic policies for `model`: (H,S) arrays of actions."""
    return _policies(model.horizon, model.states, model.actions)


def tabular_draft(draw: st.DrawFn, shape: Shape, twists: Twists, certain: bool) -> Draft:
    """A model of this `shape` with an outcome for each state and action, and these `twists`.

    If `certain`, it is deterministic.
    """
    shape = shape._replace(dimension=shape.states * shape.actions)
    start, outcomes = grids.start(draw, shape.states, certain), grids.outcomes(draw, shape, certain)
    return motifs.twisted(Draft(shape, start, *outcomes, certain=certain), twists)


@st.composite
def _tabular(draw: st.DrawFn, ranges: Ranges, twists: st.SearchStrategy[Twists], certain: bool) -> FiniteMDP:
    shape = ranges.draw(draw)
    draft, axes = tabular_draft(draw, shape, draw(twists), certain), (-1, shape.states, shape.actions)
    return FiniteMDP(draft.kernels.reshape(*axes, shape.states), draft.rewards.reshape(axes), draft.start)


@lru_cache(1024)
@st.composite
def _policies(draw: st.DrawFn, horizon: int, states: int, actions: int) -> Ints:
    codes = grids.table(draw, horizon, 1, max(states, 2))[:, 0]
    return grids.widened(codes, actions)[:, :states] % actions
