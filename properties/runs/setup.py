"""A run's model and parameters, and what follows from them alone."""

from dataclasses import dataclass
from functools import cached_property

from linrl import algorithms
from linrl.arrays import Floats
from linrl.embedding import one_hot
from linrl.models import FiniteMDP, LinearMDP, LinearMixtureMDP
from linrl.planning import Values, gap_min, gaps, optimal_values
from linrl.protocol import Task
from linrl.tasks import make_task


@dataclass(frozen=True, eq=False)
class RunSetup:
    """What a run is given, and what follows from that before any episode is played.

    model, episodes: what is played, and K. A tabular model is given one-hot features.
    delta, beta, ridge: δ, β and λ. None is the paper's value for the model's usual algorithm.
    clip: False lets UCRL-VTR's Q leave [0, H].
    seed: decides every random draw.
    """

    model: LinearMDP | LinearMixtureMDP
    episodes: int
    delta: float = 0.05
    beta: float | None = None
    ridge: float | None = None
    clip: bool = True
    seed: int = 0

    @cached_property
    def featured(self) -> LinearMDP | LinearMixtureMDP:
        """The model as the algorithm sees it, with features."""
        return one_hot(self.model) if isinstance(self.model, FiniteMDP) else self.model

    @property
    def algorithm(self) -> str:
        """The name of the model's usual algorithm."""
        return algorithms.usual(self.featured).name

    @cached_property
    def optimal(self) -> Values:
        """Q* and V*."""
        return optimal_values(self.model)

    @cached_property
    def gaps(self) -> Floats:
        """V* − Q*, (H,S,A)."""
        return gaps(self.model)

    @cached_property
    def gap_min(self) -> float | None:
        """The smallest non-zero gap, or None if there is none."""
        return gap_min(self.model)

    def task(self, seed: int | None = None) -> Task:
        """What the agent is told. A `seed` takes the place of the run's own."""
        seed = self.seed if seed is None else seed
        constants = {"delta": self.delta, "beta": self.beta, "ridge": self.ridge}
        return make_task(self.featured, self.algorithm, self.episodes, seed=seed, **constants)  # type: ignore[arg-type]
