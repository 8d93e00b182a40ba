"""A generator for each of many trials, without the cost of making one for each."""

import hashlib
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random.bit_generator import ISpawnableSeedSequence


class Reseeded:
    """`at(seed)` gives a way to make that seed's generator, as often as needed.

    It resets one generator: its state, its buffered bits, and the seeds of the children that it spawns.
    Stored witnesses replay through this formula for the state, so it must never change.
    """

    def __init__(self) -> None:
        self._seeds = _LazySeeds()
        self._generator = np.random.Generator(np.random.PCG64(self._seeds))
        self._state = self._generator.bit_generator.state

    def at(self, seed: int) -> Callable[[], np.random.Generator]:
        state = int.from_bytes(hashlib.blake2b(seed.to_bytes(8), digest_size=16).digest())

        def generator() -> np.random.Generator:
            self._seeds.reset(seed)
            self._state["state"]["state"] = state
            self._generator.bit_generator.state = self._state
            return self._generator

        return generator


class _LazySeeds(ISpawnableSeedSequence):
    """Stands for `SeedSequence(seed)`, which is made only if a trial uses it."""

    def __init__(self) -> None:
        self.reset(0)

    def reset(self, seed: int) -> None:
        self._seed = seed
        self._made: np.random.SeedSequence | None = None

    def _sequence(self) -> np.random.SeedSequence:
        if self._made is None:
            self._made = np.random.SeedSequence(self._seed)
        return self._made

    def generate_state(self, n_words: int, dtype: Any = np.uint32) -> Any:
        return self._sequence().generate_state(n_words, dtype)

    def spawn(self, n_children: int) -> Any:
        return self._sequence().spawn(n_children)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._sequence(), name)
