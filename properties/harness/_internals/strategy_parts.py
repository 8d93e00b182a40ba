"""Look inside Hypothesis's strategies, which have no public way to say what they are made of."""

from typing import Any

from hypothesis.strategies import SearchStrategy
from hypothesis.strategies._internal.collections import TupleStrategy
from hypothesis.strategies._internal.lazy import unwrap_strategies
from hypothesis.strategies._internal.misc import JustStrategy


class Delegate(SearchStrategy[Any]):
    """Draws just as `drawn` does, with the same choices. A subclass can add what it knows of the values."""

    def __init__(self, drawn: SearchStrategy[Any]) -> None:
        super().__init__()
        self.drawn = unwrap_strategies(drawn)

    def do_draw(self, data: Any) -> Any:
        """Hypothesis asks for a value from its test case, `data`."""
        return self.drawn.do_draw(data)

    def calc_label(self) -> int:
        """Hypothesis asks for the number by which it tells strategies apart."""
        return self.drawn.label


def unwrapped(strategy: SearchStrategy[Any]) -> SearchStrategy[Any]:
    """`strategy` without the wrappers by which Hypothesis puts off building it."""
    return unwrap_strategies(strategy)


def tuple_parts(strategy: SearchStrategy[Any]) -> tuple[SearchStrategy[Any], ...] | None:
    """The arguments of `st.tuples`, or None if `strategy` is anything else."""
    inner = unwrap_strategies(strategy)
    return tuple(inner.element_strategies) if type(inner) is TupleStrategy else None


def only_value(strategy: SearchStrategy[Any]) -> list[Any]:
    """A list of the argument of `st.just`. It is empty if `strategy` is anything else, or maps or filters."""
    inner = unwrap_strategies(strategy)
    return [inner.value] if type(inner) is JustStrategy and not inner._transformations else []
