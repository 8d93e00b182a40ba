"""Keep the C library from handing memory back to the system between two blocks of a run."""

from functools import cache

import numpy as np

CHUNK_BYTES = 31 * 2**20
"""Just under 32 MiB, the largest size from which glibc's allocator learns."""


@cache
def keep_freed_memory() -> None:
    """From now on, the memory of freed arrays is used again, and need not be faulted in page by page.

    glibc keeps up to twice the largest chunk that it has seen freed. This one is never touched, so it takes
    no memory. Under another allocator, nothing changes.
    """
    np.empty(CHUNK_BYTES, dtype=np.uint8)
