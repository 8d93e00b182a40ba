"""The strategy that draws runs, for claims about an algorithm or an agent."""

from functools import partial
from typing import TypeVar

from hypothesis import strategies as st

from linrl.errors import InputError
from linrl.models import MDP
from linrl.protocol import Learner
from properties.runs.agent_run import AgentRun
from properties.runs.run import Run, affordable

T = TypeVar("T")


def runs(
    models: st.SearchStrategy[MDP],
    *,
    episodes: int | st.SearchStrategy[int] = st.integers(1, 200),  # noqa: B008
    delta: float | st.SearchStrategy[float] = 0.05,
    beta: float | st.SearchStrategy[float | None] | None = None,
    ridge: float | st.SearchStrategy[float] | None = None,
    clip: bool = True,
    agent: Learner | None = None,
) -> st.SearchStrategy[Run]:
    """Runs on the models that `models` draws.

    episodes: K, the length of a run.
    delta, beta, ridge: δ, β and λ. None is the paper's value for the model's usual algorithm.
    clip: False lets UCRL-VTR's Q leave [0, H].
    agent: a class that is built from a task, to play in place of that algorithm.

    `episodes`, `delta`, `beta` and `ridge` may each be a value or a strategy.

    >>> from properties.harness.search import draw
    >>> from properties.strategies import simplex_mdps
    >>> (run,) = draw(runs(simplex_mdps(), episodes=20, beta=1.0), 1, seed=0)
    >>> run.algorithm, run.episodes, run.beta
    ('lsvi-ucb', 20, 1.0)
    """
    if agent is not None and not callable(agent):
        raise InputError(f"the agent is {agent!r:.60}, but should be a class that is built from a task")
    drawn = map(_strategy, (episodes, delta, beta, ridge, clip))
    kind = partial(AgentRun, agent=agent, short_seed=True) if agent else Run
    return st.builds(kind, models, *drawn, st.integers(0, 2**16)).map(affordable)


def _strategy(value: T | st.SearchStrategy[T]) -> st.SearchStrategy[T]:
    return value if isinstance(value, st.SearchStrategy) else st.just(value)
