"""Notice a claim that picks episodes by an index that no rehearsal reaches, as in `e.regret[10**6:]`."""

from collections.abc import Callable
from typing import Any

import numpy as np


class SlicedError(Exception):
    """An array of episodes was sliced at an index that lies beyond them."""


class _ByEpisode(np.ndarray):
    """An array of a short run. What numpy computes from it is of this class too."""

    episodes = 0

    def __array_finalize__(self, source: Any) -> None:
        self.episodes = getattr(source, "episodes", 0)

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        return _watched(super().__array_function__(function, types, args, kwargs), self.episodes)

    def __getitem__(self, key: Any) -> Any:
        first = key[0] if isinstance(key, tuple) and key else key
        if isinstance(first, slice) and self.shape[:1] == (self.episodes,):
            ends = [end for end in (first.start, first.stop) if end is not None]
            if any(abs(end) > self.episodes for end in ends):
                raise SlicedError
        return super().__getitem__(key)


class Watched:
    """A `block` of so many `episodes`, whose arrays raise `SlicedError` if they are sliced beyond those."""

    def __init__(self, block: Any, episodes: int) -> None:
        self._block, self._episodes = block, episodes

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._block, name)
        if name == "agent":
            return Watched(value, self._episodes)
        return self._method(value) if callable(value) else _watched(value, self._episodes)

    def _method(self, method: Callable[..., Any]) -> Callable[..., Any]:
        """The block's own methods get plain arrays, and may slice them as they like."""

        def call(*args: Any, **kwargs: Any) -> Any:
            plain = [np.asarray(each) if isinstance(each, _ByEpisode) else each for each in args]
            return _watched(method(*plain, **kwargs), self._episodes)

        return call


def _watched(value: Any, episodes: int) -> Any:
    if not (isinstance(value, np.ndarray) and episodes in value.shape):
        return value
    view = value.view(_ByEpisode)
    view.episodes = episodes
    return view
