"""From a dict that names a claim's parameters to the strategy that draws them."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from hypothesis import strategies as st

from properties.harness.declare.comparison import ClaimError
from properties.harness.declare.domain import named


def strategy_of(parameters: Mapping[str, Any]) -> st.SearchStrategy[dict[str, object]]:
    """Dicts of the `parameters`. Each is a strategy, a value, or a function that gives either.

    Such a function takes earlier parameters by name, as `lambda n: integers(0, n)` does.
    """
    needs = {
        name: _needed(name, part, list(parameters)) for name, part in parameters.items() if callable(part)
    }
    if not needs:
        return named({name: as_strategy(part) for name, part in parameters.items()})

    @st.composite
    def in_turn(draw: st.DrawFn) -> dict[str, object]:
        drawn: dict[str, object] = {}
        for name, part in parameters.items():
            given = {other: drawn[other] for other in needs.get(name, ())}
            drawn[name] = draw(as_strategy(part(**given) if given else part))
        return drawn

    return in_turn()


def as_strategy(value: Any) -> st.SearchStrategy[Any]:
    """`value` if it is a strategy, and otherwise one that always gives it."""
    return value if isinstance(value, st.SearchStrategy) else st.just(value)


def _needed(name: str, function: Callable[..., Any], names: list[str]) -> list[str]:
    """The arguments of `function` that are among the `names`, or have no default. All must come earlier."""
    needed = []
    with suppress(ValueError):  # a compiled function may have no signature
        needed = [
            each.name
            for each in inspect.signature(function).parameters.values()
            if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
            and (each.name in names or each.default is each.empty)
        ]
    if not needed:
        raise ClaimError(
            f"`over` gives {name!r} a function, but should give a strategy or a value. Call it first."
        )
    if unknown := [each for each in needed if each not in names[: names.index(name)]]:
        raise ClaimError(
            f"`over` gives {name!r} a function of `{unknown[0]}`, but no earlier parameter has that name"
        )
    return needed
