"""Find features for given dynamics, or dynamics for given features, by convex programming."""

from linrl.factorisation.linear import complete_linear
from linrl.factorisation.low_rank import factorise, rank
from linrl.factorisation.mixture import complete_mixture
from linrl.factorisation.solver import FactorisationError

__all__ = ["FactorisationError", "complete_linear", "complete_mixture", "factorise", "rank"]
