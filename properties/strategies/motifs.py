"""The structures that break lemmas, as twists of a drawn model.

A motif edits a `Draft` in place and leaves it valid, or does nothing where the model has no room for it.
Its one parameter, the dial, runs from 0 to 119.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from hypothesis import strategies as st

from linrl.arrays import Floats, Ints
from properties.strategies.sizes import Shape, pick, span

TWISTS = 2

_DIAL = range(120)


@dataclass
class Draft:
    """n outcomes, each with distributions `kernels` (H,n,S) and `rewards` (H,n).

    Each state and action has an outcome of its own, unless it mixes them in `shares` (S·A,n), as in a linear
    MDP. In a mixture there are d layers of kernels, which the steps mix by `weights` (H,d).
    """

    shape: Shape
    start: Floats
    kernels: Floats
    rewards: Floats
    shares: Floats | None = None
    weights: Floats | None = None
    certain: bool = False

    def by_pair(self, values: Floats) -> Floats:
        """Values of outcomes (n,), as values of states and actions (S,A)."""
        return (values if self.shares is None else self.shares @ values).reshape(self.shape.states, -1)

    def expected(self, step: int, values: Floats) -> Floats:
        """The mean of `values` (S,) after each outcome of this `step`."""
        if self.weights is None:
            return self.kernels[step] @ values
        return self.weights[step] @ (self.kernels @ values)

    def pairs(self, state: int) -> Ints:
        """The indices sA + a of the actions in this `state`."""
        return state * self.shape.actions + np.arange(self.shape.actions)

    def lead(self, pairs: Ints, state: int, outcome: int) -> Ints:
        """Make `pairs` lead to `state`, by way of `outcome` if outcomes are shared. Returns theirs."""
        if self.shares is not None:
            self.shares[pairs] = 0
            self.shares[pairs, outcome] = 1
            pairs = np.array([outcome])
        self.kernels[:, pairs] = np.arange(self.shape.states) == state
        return pairs


Motif = Callable[[Draft, int], None]
Twists = dict[Motif, int]


def dense(draft: Draft, dial: int) -> None:
    """Give `draft` rows on which every state is possible; `dial` picks how evenly.

    In a large model, a few hundred rows a step get this.
    """
    if not draft.certain:
        states, weight = draft.shape.states, (1 / 2, 1 / 8, 7 / 8)[dial % 3]
        parts = 2 ** (states - 1).bit_length()
        rows = draft.kernels[:, :: 1 + draft.kernels.shape[1] // 256]
        rows *= 1 - weight
        rows += weight * np.bincount((np.arange(parts) + dial) % states) / parts


def rare(draft: Draft, dial: int) -> None:
    """At the first step of `draft`, one action reaches one state rarely.

    `dial` picks the probability, from 2⁻⁸ to 2⁻²⁰.
    """
    states, actions = draft.shape[:2]
    if states > 1 and not draft.certain:
        chance, target = _small(dial, 8, 20), (dial + 1) % states
        chosen = np.arange(states * actions) % actions == dial // states % actions
        chosen = chosen if draft.shares is None else draft.shares[chosen].any(axis=0)
        layers = draft.kernels[:1] if draft.weights is None else draft.kernels
        rows = layers[:, chosen]
        rows[..., target - 1] += rows[..., target]
        rows *= 1 - chance
        rows[..., target] = chance
        layers[:, chosen] = rows


def absorbing(draft: Draft, _: int) -> None:
    """No action leaves the last state of `draft`."""
    last = draft.shape.states - 1
    if last:
        draft.lead(draft.pairs(last), last, -1)


def collinear(draft: Draft, dial: int) -> None:
    """Two features of `draft` differ by a part in 2¹⁰ to 2¹³, as `dial` picks."""
    features = draft.kernels if draft.weights is not None else None
    features = features if draft.shares is None else draft.shares.T
    if features is not None and len(features) > 1 and not draft.certain:
        mean = features[:2].mean(axis=0)
        features[:2] = mean + _small(dial, 10, 13) * (features[:2] - mean)


def lure(draft: Draft, _: int) -> None:
    """Step 0 of `draft` pays most where the future is worst, by half of what is lost.

    Independent rewards seldom make an agent look ahead.
    """
    values = np.zeros(draft.shape.states)
    for step in range(draft.shape.horizon - 1, 0, -1):
        values = draft.by_pair(draft.rewards[step] + draft.expected(step, values)).max(axis=1)
    future = draft.expected(0, values)
    draft.rewards[0] = np.minimum((future.max() - future) / 2, 1)


def full_span(draft: Draft, _: int) -> None:
    """V* of `draft` spans [0, H].

    It is 0 in the last state, which absorbs, and H in the one before, where an action stays and pays 1.
    """
    last = draft.shape.states - 1
    if last and draft.rewards.shape[1] > 1:
        draft.rewards[:, draft.lead(draft.pairs(last), last, -1)] = 0
        draft.rewards[:, draft.lead(draft.pairs(last - 1)[-1:], last - 1, -2)] = 1


def chain(draft: Draft, dial: int) -> None:
    """Make `draft` a combination lock: each state has one right action, and only a long run of them pays.

    An odd dial makes it a river: a right move may slip, and a wrong first move pays a little.
    """
    states, actions, horizon = draft.shape[:3]
    if min(states, horizon, draft.rewards.shape[1]) < 2:
        return
    state, river = np.arange(states), dial % 2
    right = state * actions + (-1 - state * (dial // 2)) % actions
    slip = 0 if draft.certain else river / 8
    draft.start, draft.rewards[:], draft.rewards[0] = 1.0 * (state == 0), 0, river / 16
    if draft.shares is None:  # the state counts the right moves, and a wrong one never gains ground
        goal, ahead = min(states, horizon) - 1, state > state.repeat(actions)[:, None]
        draft.kernels[..., 0] += draft.kernels.sum(axis=-1, where=ahead)
        draft.kernels *= ~ahead
        moves = np.eye(states)
        draft.kernels[:, right] = slip * moves + (1 - slip) * moves[np.minimum(state + 1, goal)]
        draft.rewards[0, right], draft.rewards[:, right[goal]] = 0, 1
    else:  # d is too small for that: the step counts them, and a wrong one ends in the last state
        draft.shares[:, 0] += draft.shares[:, -1]
        draft.shares[:, -1] = 0
        draft.kernels[:] = state == states - 1
        draft.lead(right[:-1], states - 1, -1)
        onward = state == np.arange(1, horizon + 1)[:, None] % (states - 1)
        draft.kernels[:, -1] = slip * draft.kernels[:, -1] + (1 - slip) * onward
        draft.rewards[0, -1], draft.rewards[-1, -1] = 0, 1


def tiny_gap(draft: Draft, dial: int) -> None:
    """At the last step of `draft`, the worst action is nearly the best.

    `dial` picks the gap, from 2⁻¹⁰ to 2⁻¹⁹.
    """
    gap, paid = _small(dial, 10, 19), draft.by_pair(draft.rewards[-1])
    first, spread = np.arange(len(paid)) * draft.shape.actions, np.ptp(paid, axis=1)
    best, worst = first + paid.argmax(axis=1), first + paid.argmin(axis=1)
    if draft.shares is None:
        draft.rewards[-1, worst[spread > gap]] = draft.rewards[-1, best[spread > gap]] - gap
    elif spread.max() > gap:  # in one state only, as its features are then nearly the same
        state = spread.argmax()
        share = gap / 2 ** np.ceil(np.log2(spread[state]))
        draft.shares[worst[state]] *= share
        draft.shares[worst[state]] += (1 - share) * draft.shares[best[state]]


MOTIFS: tuple[Motif, ...] = (dense, rare, absorbing, collinear, lure, full_span, chain, tiny_gap)
"""In the order of application. The lure is no twist, as `Shape.lured` asks for it."""

COSTLY = (rare, absorbing, full_span, chain)
"""These overwrite rows, and so can cost a model with few states its rank."""

_TICKETS = [None] * 16 + [absorbing, dense, rare, full_span, chain, chain, collinear, tiny_gap]


def twists(most: int) -> st.SearchStrategy[Twists]:
    """Up to `most` motifs, each with its dial. Shrinks to none."""
    return _twists(span("twists", most, least=0)[-1])


def twisted(draft: Draft, chosen: Twists) -> Draft:
    """Apply the `chosen` motifs to `draft`, in the order of `MOTIFS`, and return it."""
    for motif in MOTIFS:
        if motif in chosen or (motif is lure and draft.shape.lured):
            motif(draft, chosen.get(motif, 0))
    return draft


@st.composite
def _twists(draw: st.DrawFn, most: int) -> Twists:
    drawn = [(pick(draw, _TICKETS), pick(draw, _DIAL)) for _ in range(most)]
    return {motif: dial for motif, dial in drawn if motif}


def _small(dial: int, low: int, high: int) -> float:
    """From 2^−low down to 2^−high as the dial rises. Powers of two keep the sum of a row exact."""
    return 2.0 ** -(low + dial * (high + 1 - low) // len(_DIAL))
