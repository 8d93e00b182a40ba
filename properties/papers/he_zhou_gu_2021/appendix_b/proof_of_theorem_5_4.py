"""Appendix B.3: the hard instance is a linear mixture MDP too."""

from collections.abc import Iterator

import numpy as np

from linrl.environments import HardInstance
from linrl.norms import largest_norm
from properties.harness import Comparison, at_most, claim, equal

from .hard_instance import HARD


@claim(
    "hard-instance-mixture",
    source="Appendix B.3",
    formula=r"\mathbb{P}_h(s' \mid s, a) = \langle\phi(s' \mid s, a), \theta_h\rangle, \quad \|\theta_h\|_2 \le 2",
    over=HARD,
)
def mixture(x: HardInstance) -> Iterator[Comparison]:
    """The hard instance satisfies Assumption 5.1 in dimension d, with C_θ = 2."""
    table, model = x.tabular(), x.mixture()
    yield equal(np.inner(model.weights, model.features), table.transitions, label="P", axes="h s a s′")
    yield equal(model.rewards, table.rewards, label="rewards", axes="h s a")
    yield equal(model.dimension, x.dimension, label="dimension")
    yield at_most(np.linalg.norm(model.weights, axis=-1), 2, label="‖θ_h‖", axes="h")
    yield at_most(largest_norm(model.features, 0)[1], 1, label="‖φ_V‖", axes="s a")
