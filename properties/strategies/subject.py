"""Under `linrl audit --model`, a general strategy draws the user's model in the form that it promises."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar, cast

from hypothesis.strategies import SearchStrategy

from linrl.embedding import embed
from linrl.models import MDP, FiniteMDP, LinearMDP, LinearMixtureMDP
from properties.harness.declare.subject import subject_or

P = ParamSpec("P")
T = TypeVar("T")


def as_tabular(model: MDP) -> FiniteMDP:
    """`model` without its features."""
    return model if isinstance(model, FiniteMDP) else FiniteMDP(model.transitions, model.rewards, model.start)


def as_linear(model: MDP) -> LinearMDP:
    """`model` as a linear MDP."""
    return cast(LinearMDP, embed(model, "lsvi-ucb"))


def as_mixture(model: MDP) -> LinearMixtureMDP:
    """`model` as a linear mixture MDP."""
    return cast(LinearMixtureMDP, embed(model, "ucrl-vtr"))


def or_given_model(
    adapt: Callable[[MDP], T],
) -> Callable[[Callable[P, SearchStrategy[T]]], Callable[P, SearchStrategy[T]]]:
    """Decorate a function that gives a strategy, so that under `--model` it draws `adapt` of that model."""

    def decorate(strategy: Callable[P, SearchStrategy[T]]) -> Callable[P, SearchStrategy[T]]:
        return wraps(strategy)(lambda *args, **kwargs: subject_or(strategy(*args, **kwargs), adapt))

    return decorate
