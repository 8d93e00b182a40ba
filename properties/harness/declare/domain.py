"""Strategies that know the whole set of numbers that they draw from, which is what a proof is about."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any
from weakref import WeakKeyDictionary

from hypothesis import strategies as st

from properties.harness._internals.strategy_parts import Delegate, only_value, tuple_parts, unwrapped


class Numbers(Delegate):
    """Stands for every real or `whole` number from `low` to `high`, where None is no bound at all."""

    def __init__(
        self,
        drawn: st.SearchStrategy[Any],
        low: Any,
        high: Any,
        *,
        whole: bool,
        exclude_low: bool = False,
        exclude_high: bool = False,
    ) -> None:
        super().__init__(drawn)
        self.low, self.high, self.whole = low, high, whole
        self.exclude_low, self.exclude_high = exclude_low, exclude_high

    @property
    def is_compact(self) -> bool:
        """Whether the range has both its ends, and includes them."""
        return None not in (self.low, self.high) and not (self.exclude_low or self.exclude_high)

    def contains(self, x: Any) -> bool:
        """Whether `x` is one of these numbers."""
        above = self.low is None or (x > self.low if self.exclude_low else x >= self.low)
        below = self.high is None or (x < self.high if self.exclude_high else x <= self.high)
        return bool(above and below and not (self.whole and x % 1))

    def filter(self, condition: Any) -> st.SearchStrategy[Any]:
        """A strategy for those of these numbers that meet `condition`. It is no longer a plain range."""
        return self.drawn.filter(condition)

    def __repr__(self) -> str:
        return f"{'integers' if self.whole else 'reals'}({self.low}, {self.high})"


_NAMED: WeakKeyDictionary[Any, dict[str, st.SearchStrategy[Any]]] = WeakKeyDictionary()


def named(parts: dict[str, st.SearchStrategy[Any]]) -> st.SearchStrategy[dict[str, object]]:
    """Dicts with a draw from each of the `parts`."""
    strategy = st.tuples(*parts.values()).map(lambda values: dict(zip(parts, values, strict=True)))
    _NAMED[strategy] = parts
    return strategy


@dataclass(frozen=True)
class Domain:
    """All the instances that a proof must cover. `shape` is one of them, with names in place of its
    numbers.
    """

    shape: Any
    variables: dict[str, Numbers]
    constants: dict[str, object]

    def instance(self, values: Mapping[str, Any]) -> Any:
        """The instance in which the variables have these `values`, by name. They override the constants."""

        def fill(shape: Any) -> Any:
            if isinstance(shape, dict):
                return {key: fill(part) for key, part in shape.items()}
            return (
                tuple(map(fill, shape)) if isinstance(shape, tuple) else {**self.constants, **values}[shape]
            )

        return fill(self.shape)

    @property
    def is_compact(self) -> bool:
        """Whether every range has both its ends, and includes them."""
        return all(numbers.is_compact for numbers in self.variables.values())

    def holds(self, instance: Any) -> bool:
        """A pinned instance may lie outside."""
        values = self.values(instance)
        same_constants = repr(self.instance(values)) == repr(self._ordered(instance))
        return same_constants and all(self.variables[name].contains(x) for name, x in values.items())

    def every_instance(self, most: int) -> list[Any]:
        """None at all, unless the variables are whole and there are at most so many."""
        ranges = self.variables.values()
        if not all(x.whole and x.low is not None and x.high is not None for x in ranges):
            return []
        if math.prod(x.high - x.low + 1 for x in ranges) > most:
            return []
        points = product(*(range(x.low, x.high + 1) for x in ranges))
        return [self.instance(dict(zip(self.variables, point, strict=True))) for point in points]

    def _ordered(self, instance: Any) -> Any:
        return {key: instance[key] for key in self.shape} if isinstance(self.shape, dict) else instance

    def values(self, instance: Any) -> dict[str, Any]:
        """The value of each variable in `instance`, by name."""

        def pairs(shape: Any, value: Any) -> list[tuple[str, Any]]:
            if isinstance(shape, str):
                return [(shape, value)] if shape in self.variables else []
            keys = shape if isinstance(shape, dict) else range(len(shape))
            return [pair for key in keys for pair in pairs(shape[key], value[key])]

        return dict(pairs(self.shape, instance))


def domain_of(strategy: st.SearchStrategy[Any], name: str = "x") -> Domain | None:
    """The domain of a `strategy` made of `Numbers` and constants, in tuples or a dict; otherwise None.

    `name` is what to call an instance that is a single number or a tuple.
    """
    variables: dict[str, Numbers] = {}
    constants: dict[str, object] = {}
    others = []

    def shape(part: Any, name: str) -> Any:
        part = unwrapped(part)
        if (inner := tuple_parts(part)) is not None:
            return tuple(shape(each, f"{name}[{n}]") for n, each in enumerate(inner))
        if type(part) is Numbers:
            variables[name] = part
        elif only := only_value(part):
            constants[name] = only[0]
        else:
            others.append(part)
        return name

    parts = _NAMED.get(strategy)
    found = {key: shape(part, key) for key, part in parts.items()} if parts else shape(strategy, name)
    return Domain(found, variables, constants) if variables and not others else None
