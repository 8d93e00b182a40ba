"""The strategy that draws runs, for claims about an algorithm or an agent."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from hypothesis import strategies as st

from linrl.engine.arenas import Model
from linrl.errors import InputError
from linrl.protocol import Learner
from linrl.sampling import Noise, require_noise
from properties.harness.declare.comparison import ClaimError
from properties.harness.declare.parameters import as_strategy
from properties.runs.agent_run import AgentRun
from properties.runs.run import Run, affordable, seen_whole

AgentOptions = Mapping[str, Any]


def runs(
    models: st.SearchStrategy[Model],
    *,
    episodes: int | st.SearchStrategy[int] = st.integers(1, 200),  # noqa: B008
    delta: float | st.SearchStrategy[float] = 0.05,
    beta: float | st.SearchStrategy[float | None] | None = None,
    ridge: float | st.SearchStrategy[float] | None = None,
    clip: bool = True,
    agent: Learner | None = None,
    noise: Noise | st.SearchStrategy[Noise] | None = None,
    options: AgentOptions | Callable[[Any], AgentOptions] | None = None,
    known_rewards: bool = False,
) -> st.SearchStrategy[Run]:
    """Runs on the models that `models` draws: episodic, discounted or average-reward MDPs, or bandits.

    episodes: K, the length of a run. Unless the model is episodic, an episode is one step.
    delta, beta, ridge: δ, β and λ. None is the paper's value for the model's usual algorithm.
    clip: False lets UCRL-VTR's Q leave [0, H].
    agent: a class that is built from a task, to play in place of that algorithm. The rest need one.
    noise: "bernoulli", or the standard deviation of Gaussian noise. The model's rewards are the means. By
        default an MDP pays them exactly, and a bandit has its own noise.
    options: keywords with which the agent is built, or a function that gives them for a model.
    known_rewards: whether the task gives the mean rewards.

    `episodes`, `delta`, `beta`, `ridge`, `noise` and each option may be a value or a strategy.

    >>> from properties.harness.search import draw
    >>> from properties.strategies import simplex_mdps
    >>> (run,) = draw(runs(simplex_mdps(), episodes=20, beta=1.0), 1, seed=0)
    >>> run.algorithm, run.episodes, run.beta
    ('lsvi-ucb', 20, 1.0)
    """
    if not isinstance(models, st.SearchStrategy):
        raise InputError(f"runs needs a strategy for models, such as st.just(model), but got {models!r:.60}")
    if not isinstance(noise, st.SearchStrategy):
        require_noise(noise)
    drawn = [*map(as_strategy, (episodes, delta, beta, ridge, clip)), st.integers(0, 2**16)]
    if agent is None:
        _refuse_without_agent(noise=noise, options=options, known_rewards=known_rewards)
        return st.builds(partial(_prepared, Run), models, *drawn)
    if not callable(agent):
        raise InputError(f"the agent is {agent!r:.60}, but should be a class that is built from a task")
    played = partial(_agent_runs, agent, noise, bool(known_rewards))
    if callable(options):
        return models.flatmap(lambda model: played(options(model), st.just(model), *drawn))
    return played({} if options is None else options, models, *drawn)


def _agent_runs(
    agent: Learner,
    noise: Noise | st.SearchStrategy[Noise] | None,
    known_rewards: bool,
    options: AgentOptions,
    *drawn: st.SearchStrategy[Any],
) -> st.SearchStrategy[Run]:
    """`drawn` are the strategies for the fields of a `RunSetup`, in their order."""
    _require_options(agent, options)
    if isinstance(agent, partial) and not agent.args:  # a witness can hold the class and its options
        options = {**agent.keywords, **options}
        agent = agent.func
    own: dict[str, Any] = {} if noise is None else {"noise": as_strategy(noise)}
    if options:
        own["options"] = st.tuples(*map(as_strategy, options.values())).map(partial(_named, tuple(options)))
    kind = partial(AgentRun, agent=agent, short_seed=True, known_rewards=known_rewards)
    return st.builds(partial(_prepared, kind), *drawn, **own)


def _named(names: tuple[str, ...], values: tuple[Any, ...]) -> dict[str, Any]:
    return dict(zip(names, values, strict=True))


def _prepared(kind: Callable[..., Run], *args: Any, **kwargs: Any) -> Run:
    try:
        run = kind(*args, **kwargs)
    except InputError as error:  # the model cannot be played so
        raise ClaimError(str(error)) from None
    return seen_whole(affordable(run))


def _refuse_without_agent(**keywords: object) -> None:
    for name, value in keywords.items():
        if isinstance(value, st.SearchStrategy) or value:
            raise InputError(
                f"`{name}` needs an `agent`, as the built-in algorithms run on exact rewards and with the "
                "paper's task. Pass your own class, or agent=linrl.LSVIUCB"
            )


def _require_options(agent: Learner, options: AgentOptions) -> None:
    if not (isinstance(options, Mapping) and all(isinstance(name, str) for name in options)):
        raise InputError(f"options is {options!r:.60}, but should be a dict of the agent's keywords")
    try:
        with suppress(ValueError):  # a compiled class may have no signature
            inspect.signature(agent).bind("task", **options)
    except TypeError as error:
        call = ", ".join(["task", *(f"{name}=…" for name in options)])
        name = getattr(agent, "__name__", "agent")
        raise InputError(f"the agent cannot be built as {name}({call}): {error}") from None
