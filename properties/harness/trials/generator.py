"""The random generator that a claim gets as `rng` in one trial."""

import hashlib

import numpy as np

_INCREMENT = np.random.PCG64(0).state["state"]["inc"]


def trial_generator(seed: int) -> np.random.Generator:
    """A fresh generator for the trial with this `seed`.

    Stored witnesses replay through this formula for its state, so it must never change.
    """
    state = int.from_bytes(hashlib.blake2b(seed.to_bytes(8), digest_size=16).digest())
    bits = np.random.PCG64(seed)
    bits.state = {**bits.state, "state": {"state": state, "inc": _INCREMENT}}
    return np.random.Generator(bits)
