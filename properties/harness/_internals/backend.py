"""Make a strategy's choices in Hypothesis's place. Its backend interface, the only way, is not stable."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Generic, Protocol, TypeVar

from hypothesis.control import current_build_context
from hypothesis.internal.conjecture.datatree import compute_max_children
from hypothesis.internal.conjecture.providers import AVAILABLE_PROVIDERS, PrimitiveProvider


class DrawListener(Protocol):
    """One instance as it is drawn, which is told of each nested draw."""

    random: Random

    def enter(self, label: int) -> None:
        """A nested draw begins, from the strategy with this `label`."""

    def leave(self) -> None:
        """The innermost draw ends."""


D = TypeVar("D", bound=DrawListener)


class Provider(PrimitiveProvider, Generic[D]):
    """A subclass supplies `draw_boolean`, `draw_integer` and the rest. They answer for the drawing `now`."""

    avoid_realization = True  # the one way to lift Hypothesis's limit of 8 KB of choices
    begin: Callable[[], D]
    now: D
    _drawing = False

    @contextmanager
    def per_test_case_context_manager(self) -> Iterator[None]:
        """Hypothesis draws one instance within this."""
        self.now, self._drawing = self.begin(), True
        try:
            yield
        finally:
            self._drawing = False

    def span_start(self, label: int, /) -> None:
        """Hypothesis begins to draw from the strategy with this `label`."""
        if self._drawing:
            self.now.enter(label)

    def span_end(self, discard: bool, /) -> None:
        """Hypothesis ends that draw. Whether it will `discard` the value makes no difference here."""
        if self._drawing:
            self.now.leave()


@contextmanager
def registered(provider: type[Provider[D]], begin: Callable[[], D]) -> Iterator[str]:
    """A name for `settings(backend=...)`, under which `provider` chooses. `begin` starts each instance."""
    backend = type(provider.__name__, (provider,), {"begin": staticmethod(begin)})
    name = f"linrl-{id(backend)}"
    AVAILABLE_PROVIDERS[name] = backend
    try:
        yield name
    finally:
        del AVAILABLE_PROVIDERS[name]


def had_no_choice() -> bool:
    """Whether the instance that Hypothesis has just drawn is the only one, as that of `st.just` is."""
    nodes = current_build_context().data.nodes
    return all(node.was_forced or compute_max_children(node.type, node.constraints) == 1 for node in nodes)
