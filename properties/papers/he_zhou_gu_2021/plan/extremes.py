"""Runs on which the steps of Section 6.2 and Appendix D.4 come nearest to equality."""

import numpy as np
from hypothesis import strategies as st

from linrl.models import LinearMDP, LinearMixtureMDP
from properties.runs import runs


def near_ties(arms: int, gap: float) -> LinearMDP:
    """One step and orthogonal actions. The last pays 1, and each other is tried about (β/gap)² times."""
    rewards = np.append(np.full(arms - 1, 1 - gap), 1)
    return LinearMDP(np.eye(arms)[None], np.ones((1, arms, 1)), rewards[None])


def coin(horizon: int) -> LinearMDP:
    """Action 0 is a fair toss between two absorbing states that pay 1 and 0. Action 1 reaches the first."""
    measures = np.tile(np.eye(3)[1:], (horizon, 1, 1))
    measures[0] = np.array([[0, 0.5, 0.5], [0, 1, 0]])
    paid = np.array([[0.0, 0.0]] + [[1.0, 0.0]] * (horizon - 1))
    return LinearMDP(np.eye(2)[[[0, 1], [0, 0], [1, 1]]], measures, paid)


def detour(horizon: int, prize: float, luck: float = 1.0) -> LinearMixtureMDP:
    """Action 1 pays 1 and ends the episode, so it has no bonus. With probability `luck`, action 0 leads to a
    state that pays `prize` at the last step, and gathers a bonus at each step before. φ = P and θ = 1."""
    stay, end = [0, 1, 0], [0, 0, 1]
    transitions = np.array([[[0, luck, 1 - luck], end], [stay, stay], [end, end]])
    rewards = np.zeros((horizon, 3, 2))
    rewards[0, 0, 1], rewards[-1, 1] = 1, prize
    return LinearMixtureMDP(transitions[..., None], np.ones((horizon, 1)), rewards)


# At the paper's β: for the noise, for the bonuses, and for a bonus that only just makes up for the gap.
_PRIZES = st.integers(2, 32).map(lambda n: 1 / n)
COINS = runs(st.builds(coin, st.integers(2, 4)), episodes=200)
RISKY_DETOURS = runs(st.builds(detour, st.integers(3, 4), _PRIZES, st.just(0.5)), episodes=200)
LONG_DETOURS = runs(st.builds(detour, st.integers(24, 32), _PRIZES), episodes=st.integers(1, 10))
TEMPTING_DETOURS = runs(st.builds(detour, st.just(2), _PRIZES), episodes=st.integers(1, 3), clip=False)

# At a β (for UCRL-VTR, in units of √λ C_θ) that the confidence event only just allows.
SLOW_TIES = runs(st.builds(near_ties, st.integers(2, 8), st.floats(0.07, 0.11)), episodes=8000, beta=3.0)
SLOW_DETOURS = runs(
    st.builds(
        lambda horizon, gap: detour(horizon, 1 - horizon * gap), st.integers(4, 6), st.floats(0.05, 0.075)
    ),
    episodes=8000,
    beta=1.25,
)
