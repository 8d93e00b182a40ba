"""A generator for each of many trials."""

import hashlib
from collections.abc import Callable

import numpy as np


class Reseeded:
    """`at(seed)` is a `Chance`. It resets one generator, which is far quicker than making a new one."""

    def __init__(self) -> None:
        self._generator = np.random.default_rng(0)
        self._state = self._generator.bit_generator.state

    def at(self, seed: int) -> Callable[[], np.random.Generator]:
        state = int.from_bytes(hashlib.blake2b(seed.to_bytes(8), digest_size=16).digest())

        def generator() -> np.random.Generator:
            self._state["state"]["state"] = state
            self._generator.bit_generator.state = self._state
            return self._generator

        return generator
