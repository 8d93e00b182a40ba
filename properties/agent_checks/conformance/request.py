"""What a user asks of a check, and the conditions on which the agent is then judged."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import NamedTuple, Self

from linrl import algorithms
from linrl.errors import InputError
from properties.agent_checks.conformance.stated import Constant, Stated

LONGEST_HORIZON = 100


@dataclass(frozen=True)
class CheckRequest:
    """What to check, and for how long. docs/checking-agents.md describes each option."""

    algorithm: str
    lemmas_only: bool = False
    stationary: bool = False
    seed: int = 0
    timeout: float = 10.0
    budget: float = 15.0
    k: str | None = None
    own_constants: bool = False
    horizon: int | None = None
    tabular: bool = False
    beta: Constant | None = None
    ridge: Constant | None = None

    def __post_init__(self) -> None:
        algorithms.find(self.algorithm)
        for name in ("timeout", "budget"):
            if not (isinstance(seconds := getattr(self, name), Real) and 0 < float(seconds) <= math.inf):
                raise InputError(f"{name} is {seconds!r}, but should be a number of seconds above 0")
        if not (
            self.horizon is None
            or (isinstance(self.horizon, Integral) and 0 < self.horizon <= LONGEST_HORIZON)
        ):
            raise InputError(f"the horizon is {self.horizon!r}, but should be from 1 to {LONGEST_HORIZON}")
        if self.horizon and self.horizon < self.shortest_horizon:
            raise InputError(
                f"the horizon is 1, at which {self.algorithm} has nothing to learn: its rewards are known, "
                "and no value follows the step. No fault in its regression or its bonus could show"
            )
        if self.lemmas_only and self.other_constants:
            raise InputError(
                "--lemmas-only cannot go with --own-constants, --beta or --ridge: "
                "the lemmas are promised only at the task's β and λ"
            )
        Conditions.of(self)

    @property
    def shortest_horizon(self) -> int:
        """The least at which the algorithm's regression bears on Q."""
        return 2 if algorithms.find(self.algorithm).regression.value_weighted else 1

    @property
    def other_constants(self) -> bool:
        """Whether β or λ need not be the task's."""
        return self.own_constants or self.beta is not None or self.ridge is not None


class Conditions(NamedTuple):
    """A request, with what a first look at the agent adds to it.

    `beta` and `ridge` are as stated, if they are. `scale` shrinks the features until the agent's own bonus
    leaves most of its values below the cap.
    """

    request: CheckRequest
    beta: Stated | None
    ridge: Stated | None
    fits_radius: bool
    fits_ridge: bool
    single_precision: bool = False
    scale: float = 1.0

    @classmethod
    def of(cls, request: CheckRequest) -> Self:
        """The conditions of `request`, before any look at the agent."""
        beta = None if request.beta is None else Stated("β", request.beta)
        ridge = None if request.ridge is None else Stated("λ", request.ridge)
        return cls(
            request, beta, ridge, request.own_constants and not beta, request.own_constants and not ridge
        )
