"""Exact regret (Definition 3.1) of a stream of policies."""

from typing import NamedTuple

import numpy as np

from linrl.episode import Batch
from linrl.jit import kernel
from linrl.lanes import Table, add_product, anywhere, tables, where
from linrl.models import MDP
from linrl.planning import optimal_values


class Truth(NamedTuple):
    """What measuring regret needs of the true model."""

    transitions: Table  # (H or 1,S,A,S′)
    gaps: Table  # (H,S,A)


class Meter(NamedTuple):
    """`total` is the regret so far and its rounding error. The rest describes the last policy seen."""

    total: Table  # (2,)
    policy: Table  # (H,S)
    moves: Table  # (H−1,S′,S): its transitions
    loss: Table  # (H,S): V* − V^π
    gap: Table  # (H,S)


def truth(model: MDP, layers: int | None) -> Truth:
    """The gaps of `model`, and its transitions at the first `layers` steps, or with None at all."""
    best = optimal_values(model)
    return Truth(model.transitions[:layers], best.v[:-1, :, None] - best.q)


def meter(model: MDP) -> Meter:
    """A meter for a run on `model` that has not begun."""
    horizon, size = each = model.horizon, model.states
    moves = np.zeros((max(horizon - 1, 1), size, size))
    return Meter(np.zeros(2), np.full(each, -1, dtype=np.int64), moves, np.zeros(each), np.zeros(each))


@kernel
def charge(n: int, batch: Batch, truth: Truth, meter: Meter) -> None:
    """Add V*₁(s₁) − V^π₁(s₁) of the first `n` episodes of `batch` to `meter`, by the gaps in `truth`.

    Only the steps that can differ from the last policy's are backed up. Backing up gaps rather than rewards
    leaves nothing to cancel: an optimal policy costs exactly 0.
    """
    batch, truth, meter = tables(batch), tables(truth), tables(meter)
    (horizon, size), high, low = meter.policy.shape, meter.total[0], meter.total[1]
    for i in range(n):
        stale = False
        for back in range(horizon):
            h, changed = horizon - 1 - back, False
            policy, loss = batch.policies[i, h], meter.loss[h]
            transitions = truth.transitions[h if len(truth.transitions) > 1 else 0]
            for s in range(size):
                changed |= policy[s] != meter.policy[h, s]
            for s in range(size if anywhere(changed) else 0):
                if anywhere(policy[s] != meter.policy[h, s]):
                    stale, meter.policy[h, s], meter.gap[h, s] = True, policy[s], truth.gaps[h, s, policy[s]]
                    for t in range(size if back else 0):
                        meter.moves[h, t, s] = transitions[s, policy[s], t]
            if stale:
                for s in range(size):
                    loss[s] = meter.gap[h, s]
                if back:
                    add_product(loss, meter.loss[h + 1], meter.moves[h])
        batch.regret[i] = regret = meter.loss[0, batch.states[i, 0]]
        rounded = high + regret
        low += where(high < regret, high - (rounded - regret), regret - (rounded - high))
        high = rounded
    meter.total[0], meter.total[1] = high, low
