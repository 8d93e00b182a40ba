"""Each check, round and trial has a seed of its own, so their order changes nothing."""

import hashlib


def derive_seed(*parts: object) -> int:
    """A seed that depends on `parts` alone, and is exact in any JSON reader."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=6).digest())
