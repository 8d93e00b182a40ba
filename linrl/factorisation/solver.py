"""Running a parametrised cvxpy programme so that its answer depends on the parameters alone."""

import threading
import warnings
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np

from linrl.arrays import Floats
from linrl.errors import ModelError

if TYPE_CHECKING:
    import cvxpy as cp

CACHED_SHAPES = 512
"""How many compiled programmes of each kind are kept."""

_IN_USE = threading.Lock()  # a cached programme holds its parameters, so callers take turns


class FactorisationError(ModelError):
    """No valid model has the given factors, or none could be computed accurately."""


def solve(problem: "cp.Problem", accuracy: float, **parameters: Floats | float) -> dict[str, Floats]:
    """Solve `problem` to this `accuracy` at these `parameters`, without a warm start.

    Returns the variables by name. They are approximate, and the caller must check them.
    """
    import cvxpy as cp

    with _IN_USE, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Solution may be inaccurate")
        for name, parameter in problem.param_dict.items():
            parameter.save_value(np.asarray(parameters[name]))
        # The newer compiler gives the same matrices, in a third of the time.
        compiler = getattr(cp.settings, "COO_CANON_BACKEND", None)
        # Pressed for many digits, the solver can stall. Polishing recovers them from a rougher answer.
        for tolerance in (accuracy, 1e3 * accuracy):
            tolerances = dict.fromkeys(["tol_gap_abs", "tol_gap_rel", "tol_feas"], tolerance)
            with suppress(cp.SolverError):
                problem.solve(
                    solver=cp.CLARABEL, canon_backend=compiler, warm_start=False, max_threads=1, **tolerances
                )
                break
        else:
            raise FactorisationError("the solver stalled before it reached an answer")
        if problem.status not in (cp.OPTIMAL, cp.OPTIMAL_INACCURATE, cp.USER_LIMIT):
            raise FactorisationError(f"no valid model has these features: the programme is {problem.status}")
        found = {name: np.array(variable.value) for name, variable in problem.var_dict.items()}
    if not all(np.isfinite(value).all() for value in found.values()):
        raise FactorisationError("the solver's answer is not finite")
    return found
