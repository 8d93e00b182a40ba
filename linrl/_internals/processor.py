"""Ask LLVM how many numbers this processor works on at once. Python and numpy have no public way to tell."""

from llvmlite.binding import get_host_cpu_features


def vector_width() -> int:
    """The doubles in the processor's widest register: 8 with AVX-512, and otherwise 4."""
    return 8 if get_host_cpu_features().get("avx512f") else 4
