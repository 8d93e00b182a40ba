"""Play an agent, and write down all that it says and does. This runs in the agent's process: numpy only."""

import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from linrl.arrays import Floats, Ints
from linrl.errors import InputError
from linrl.protocol import Learner, Task, read_action, read_values


def growing_radius(beta: float, growth: float, k: Any) -> Any:
    radius = beta * (1 + growth * np.log2(np.add(k, 1)))
    return radius if np.ndim(k) else float(radius)


class Script(NamedTuple):
    """A task, and the world's side of every episode. `start` and `moves` are the engine's thresholds."""

    task: Task
    rewards: Floats  # (H,S,A)
    start: Floats  # (S,)
    moves: Floats  # (H,S,A,S′)
    draws: Floats  # (K,H+1)


class Transcript(NamedTuple):
    q: Floats
    states: Ints
    actions: Ints
    estimate: Floats | None


@dataclass(frozen=True)
class Breakage:
    """An agent that could not be run."""

    problem: str
    episode: int = 0
    traceback: str = ""
    hung: bool = False
    fatal: bool = False  # it took its process with it

    def after(self, seconds: float) -> "Breakage":
        return replace(self, problem=f"{self.problem}: no answer in {seconds:g} s (--timeout)")


class Driver:
    """`pulse` counts the calls of the agent, and then holds the episode, for whoever watches for a hang.

    `interruptions` are the exceptions that come from outside, and so are not the agent's.
    """

    def __init__(
        self, pulse: Any, interruptions: tuple[type[BaseException], ...] = (KeyboardInterrupt,)
    ) -> None:
        self.pulse, self.doing, self._interruptions = pulse, "", interruptions

    def play(self, learner: Learner, script: Script, seconds: float) -> Transcript | Breakage:
        """As many episodes as fit in `seconds`, and at least one."""
        task, deadline, rows = replace(script.task), time.monotonic() + seconds, []
        self.pulse[1] = 0
        try:
            agent = self._call("__init__", learner, task)
            for episode in range(1, len(script.draws) + 1):
                rows.append(self._episode(agent, script, episode))
                if time.monotonic() > deadline:
                    break
        except self._interruptions:
            raise
        except BaseException as error:
            return self._breakage(error)
        for name in ("features", "rewards", "ridge", "horizon"):
            if not np.array_equal(getattr(task, name), getattr(script.task, name)):
                return Breakage(f"the agent writes to task.{name}, which it must leave as it is", len(rows))
        q, states, actions, estimates = zip(*rows, strict=True)
        estimate = None if any(each is None for each in estimates) else np.array(estimates)
        return Transcript(np.array(q), np.array(states), np.array(actions), estimate)

    def hang(self, frames: traceback.StackSummary) -> Breakage:
        return Breakage(f"{self._where()} hangs", self.pulse[1], _own(frames), hung=True)

    def _call(self, name: str, function: Callable[..., Any], *arguments: object) -> Any:
        self.doing = name
        self.pulse[0] += 1
        return function(*arguments)

    def _episode(self, agent: Any, script: Script, episode: int) -> tuple[Any, ...]:
        self.pulse[1], self.doing = episode, "plan"
        draws, shape = script.draws[episode - 1], script.rewards.shape
        q = read_values("plan()", self._call("plan", agent.plan), shape, episode).copy()
        estimate, size = getattr(agent, "estimate", None), (shape[0], script.task.features.shape[-1])
        shown = (
            estimate is not None and np.shape(estimate) == size
        )  # else it is something else of the agent's
        estimate = read_values("estimate", estimate, size, episode).copy() if shown else None  # type: ignore[arg-type]
        states, actions = [int(script.start.searchsorted(draws[0], side="right"))], []
        for h in range(shape[0]):
            s, act = states[h], getattr(agent, "act", None)
            a = read_action(self._call("act", act, h, s), shape[2], episode) if act else int(q[h, s].argmax())
            actions.append(a)
            states.append(int(script.moves[h, s, a].searchsorted(draws[h + 1], side="right")))
            self.doing = "observe"
            self._call("observe", agent.observe, h, s, a, float(script.rewards[h, s, a]), states[-1])
        return q, states, actions, estimate

    def _where(self) -> str:
        return f"{self.doing}()" + (f" in episode {self.pulse[1]}" if self.pulse[1] else "")

    def _breakage(self, error: BaseException) -> Breakage:
        if isinstance(error, InputError):  # the verdict on a malformed answer
            return Breakage(str(error), self.pulse[1])
        if isinstance(error, SystemExit):
            problem = f"exits the process, with status {error.code!r}"
        elif isinstance(error, ValueError) and "read-only" in str(error):
            problem = "writes to a read-only array; the task's arrays must be copied before they are changed"
        else:
            problem = f"raises {type(error).__name__}: {error}".removesuffix(": ")
        trace = _own(traceback.extract_tb(error.__traceback__), *traceback.format_exception_only(error))
        return Breakage(f"{self._where()} {problem}", self.pulse[1], trace)


def _own(frames: traceback.StackSummary, *ending: str) -> str:
    """A traceback without the checker's frames."""
    theirs = [f for f in frames if Path(f.filename).parent != Path(__file__).parent]
    lines = traceback.format_list(
        [f for f in theirs if not f.filename.startswith(("<frozen", "<string"))][-12:]
    )
    return "".join(["Traceback (most recent call last):\n", *lines, *ending]).rstrip()
