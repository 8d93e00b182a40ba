"""Which results a proof uses, directly or not."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from properties.harness.declare.suite import distance
from properties.harness.results.result import Result

T = TypeVar("T", bound=Hashable)


def reach(start: T, onward: Callable[[T], Iterable[T]]) -> list[T]:
    """`start`, then all that `onward` leads to from it, the nearest first."""
    reached, known = [start], {start}
    for node in reached:
        for each in onward(node):
            if each not in known:
                known.add(each)
                reached.append(each)
    return reached


def premises(results: list[Result], reading: str) -> list[list[int]]:
    """For each of `results`, the indices of the results for the claims in its `uses`.

    Those are the ones for the same agent, and in `reading` if the claim has any in that reading.
    """
    places = defaultdict(list)
    for n, result in enumerate(results):
        places[result.claim].append(n)

    def meant(user: Result, name: str) -> list[int]:
        named = {n: results[n] for n in places[name] if user.file or not results[n].file}
        nearest = min((distance(user, r) for r in named.values()), default=None)
        named = {n: r for n, r in named.items() if distance(user, r) == nearest}
        named = {n: r for n, r in named.items() if r.agent in (None, user.agent) or not user.agent}
        return [n for n, r in named.items() if r.reading == reading] or list(named)

    return [[n for name in dict.fromkeys(user.uses) for n in meant(user, name)] for user in results]
