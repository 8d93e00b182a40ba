"""Draw an instance without the records that Hypothesis keeps in order to shrink it.

Those take longer than many claims, and only a failure needs them. Hypothesis then draws that one again.
"""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import numpy as np
from hypothesis.control import BuildContext, current_build_context
from hypothesis.errors import StopTest, UnsatisfiedAssumption
from hypothesis.internal.conjecture.data import MAX_DEPTH, ConjectureData
from hypothesis.strategies import SearchStrategy
from hypothesis.strategies._internal.lazy import unwrap_strategies

from properties.harness._internals.backend import D, DrawListener, Provider


@contextmanager
def drafting(
    provider: type[Provider[D]], drawing: D, seed: int = 0
) -> Iterator[Callable[[SearchStrategy[Any]], Any]]:
    """Within a Hypothesis test, a test case of one's own, whose choices `provider` makes for `drawing`.

    It gives the function that draws from a strategy. Like any test case, it resets the global generators,
    here to `seed`. An instance that is rejected raises `UnsatisfiedAssumption`.
    """
    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002
    chooser = provider(None)
    chooser.now = drawing
    data = _Draft(chooser, drawing)
    try:
        with BuildContext(data, wrapped_test=current_build_context().wrapped_test):
            yield data.draw
    except StopTest:
        raise UnsatisfiedAssumption("the strategy gave up") from None


class _Draft(ConjectureData):
    """Tells the drawing of the same nested draws and choices as Hypothesis would."""

    def __init__(self, provider: Provider[Any], drawing: DrawListener) -> None:
        self._told = drawing
        super().__init__(random=drawing.random, provider=provider)

    def draw(self, strategy: SearchStrategy[Any], label: int | None = None, observe_as: Any = None) -> Any:
        if (prepared := _prepared(strategy)) is None or self.depth >= MAX_DEPTH:
            self.mark_invalid()
        self.start_span(prepared[1] if label is None else label)
        try:
            return prepared[0].do_draw(self)
        finally:
            self.stop_span()

    def start_span(self, label: int) -> None:
        self.depth += 1
        if self.depth > 0:
            self._told.enter(label)

    def stop_span(self, *, discard: bool = False) -> None:
        if self.depth > 0:
            self._told.leave()
        self.depth -= 1

    def _draw(self, choice_type: str, constraints: Any, *, observe: bool, forced: Any) -> Any:
        return getattr(self.provider, "draw_" + choice_type)(**constraints) if forced is None else forced


@lru_cache(512)
def _prepared(strategy: SearchStrategy[Any]) -> tuple[SearchStrategy[Any], int] | None:
    """The strategy that does the drawing and its label, unless it is empty."""
    strategy.validate()
    if strategy.is_empty:
        return None
    unwrapped = unwrap_strategies(strategy)
    return unwrapped, unwrapped.label
