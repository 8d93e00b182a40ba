"""The checker, for many agents in a row: the tasks are drawn once, and failures are not shrunk."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from properties.agent_checks.checker import Checker, Failure, Findings, Request
from properties.agent_checks.scenarios import STAGES, Scenario, Series
from tests.seeded.base import Learner


class _Bench(Checker):
    drawn: ClassVar[dict[object, list[Scenario]]] = {}

    def _draw(self, stage: Series) -> Iterator[Scenario]:
        if (key := (self.request, self.single_precision, repr(stage))) not in self.drawn:
            self.drawn[key] = list(super()._draw(stage))
        return iter(self.drawn[key])

    def _probes(self, count: int) -> list[Scenario]:
        if (key := (self.request.algorithm, count)) not in self.drawn:
            self.drawn[key] = super()._probes(count)
        return self.drawn[key]

    def _shrink(self, failure: Failure) -> Failure:
        return failure


def examine(
    agent: type[Learner],
    *,
    lemmas_only: bool = False,
    seed: int = 0,
    stages: Sequence[Series] = STAGES,
    budget: float = 1e6,
) -> Findings:
    """What `linrl check` finds, by default with all the time that it needs."""
    with _Bench(agent, Request(agent.algorithm, lemmas_only, seed=seed, timeout=600, budget=budget)) as bench:
        return bench.check(stages)
