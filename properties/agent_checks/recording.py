"""Run an agent on a scenario, and write down all that it says and does."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import linrl
from linrl.arrays import Floats, Ints
from linrl.engine import AgentSimulation
from linrl.errors import InputError
from properties.agent_checks.scenarios import Scenario

_FIELDS = ("q", "states", "actions", "estimate")


@dataclass(frozen=True, eq=False)
class Record:
    """The episodes that were played, which are fewer than the scenario's if time ran out."""

    scenario: Scenario
    q: Floats  # (K,H,S,A)
    states: Ints  # (K,H+1)
    actions: Ints  # (K,H)
    estimate: Floats | None  # (K,H,d)

    @property
    def choices(self) -> Floats:
        """The values of the actions in each state that was visited, (K,H,A)."""
        return np.take_along_axis(self.q, self.states[:, :-1, None, None], axis=2)[:, :, 0]


@dataclass(frozen=True)
class Breakage:
    """An agent that could not be run."""

    problem: str
    episode: int = 0
    traceback: str = ""
    hung: bool = False


class _OutOfTime(BaseException):
    pass


class _Watched:
    """Stands between the simulation and the agent, and calls `pulse` before each of the agent's turns."""

    def __init__(self, pulse: Callable[[int], None], expired: Callable[[], bool]) -> None:
        self.pulse, self.expired = pulse, expired
        self.episode, self.doing = 0, "__init__()"
        self.agent: Any = None

    def call(self, method: str, *arguments: object) -> Any:
        self.doing = f"{method}()"
        self.pulse(self.episode)
        return getattr(self.agent, method)(*arguments)

    def plan(self) -> Any:
        if self.episode and self.expired():
            raise _OutOfTime
        self.episode += 1
        return self.call("plan")

    def observe(self, *transition: Any) -> None:
        self.call("observe", *transition)

    @property
    def act(self) -> Callable[[int, int], Any] | None:
        return (lambda step, state: self.call("act", step, state)) if hasattr(self.agent, "act") else None

    @property
    def estimate(self) -> Floats | None:
        return getattr(self.agent, "estimate", None)


def record(
    agent: Callable[[Any], Any], scenario: Scenario, pulse: Callable[[int], None], expired: Callable[[], bool]
) -> Record | Breakage:
    """Play the scenario with `agent(task)`. A KeyboardInterrupt means that the agent has hung."""
    task, pristine = scenario.task(scenario.agent_seed), scenario.task(scenario.seed)
    watched = _Watched(pulse, expired)
    simulation, blocks = AgentSimulation(scenario.model, pristine, watched, strict=False), []
    try:
        pulse(0)
        watched.agent = agent(task)
        while (played := simulation.episodes) < scenario.episodes:
            size = min(scenario.episodes - played, 1 + played // 8, 200)
            blocks.append(simulation.advance(size, _FIELDS))
    except _OutOfTime:
        pass
    except BaseException as error:
        return _breakage(error, watched)
    for name in ("features", "rewards", "ridge", "horizon"):
        if not np.array_equal(getattr(task, name), getattr(pristine, name)):
            return Breakage(f"the agent writes to task.{name}, which it must leave as it is", watched.episode)
    columns = ([getattr(block, name) for block in blocks] for name in _FIELDS)
    arrays: Any = [None if any(x is None for x in parts) else np.concatenate(parts) for parts in columns]
    return Record(scenario, *arrays)


def _breakage(error: BaseException, watched: _Watched) -> Breakage:
    where = watched.doing + (f" in episode {watched.episode}" if watched.episode else "")
    if isinstance(error, KeyboardInterrupt):
        return Breakage(f"{where} hangs", watched.episode, own_traceback(error, message=False), hung=True)
    if isinstance(error, InputError):  # the simulation's own verdict on a malformed answer
        return Breakage(str(error), watched.episode)
    if isinstance(error, SystemExit):
        problem = f"exits the process, with status {error.code!r}"
    elif isinstance(error, ValueError) and "read-only" in str(error):
        problem = "writes to a read-only array; the task's arrays must be copied before they are changed"
    else:
        problem = f"raises {type(error).__name__}: {error}"
    return Breakage(f"{where} {problem}", watched.episode, own_traceback(error))


def own_traceback(error: BaseException, *, message: bool = True) -> str:
    """The traceback without the checker's frames."""
    ours = (Path(__file__).parent, Path(linrl.__file__).parent / "engine")
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).parent not in ours and not frame.filename.startswith("<frozen")
    ]
    lines = traceback.format_list(frames[-12:]) + (traceback.format_exception_only(error) if message else [])
    return "".join(["Traceback (most recent call last):\n", *lines]).rstrip()
