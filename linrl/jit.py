"""How this project compiles a function: on first call, with IEEE arithmetic, without the GIL."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn, TypeVar, cast

import numba

from linrl.cache_lock import lock_cache
from linrl.errors import InputError

__all__ = ["compiled", "inlined", "kernel"]

Function = TypeVar("Function", bound=Callable[..., Any])

_HERE = Path(__file__)
_SHARED = [_HERE, _HERE.parent / "engine" / "episode.py", *sorted(_HERE.with_name("lanes").glob("*.py"))]
_DIGEST = hashlib.sha256(b"".join(map(Path.read_bytes, _SHARED))).hexdigest()[:8]
"""numba's cache notices changes to a function's own file only. A kernel also holds code from these."""


class _Vectorising(numba.core.compiler.Compiler):
    """Promises LLVM that an array which is written to overlaps no other argument, and has it pack
    straight-line code into vectors, as it does loops."""

    def define_pipelines(self) -> Any:
        self.state.flags.noalias = True
        return super().define_pipelines()

    def compile_extra(self, function: Any) -> Any:
        usual, numba.config.SLP_VECTORIZE = numba.config.SLP_VECTORIZE, 1
        try:
            return super().compile_extra(function)
        finally:
            numba.config.SLP_VECTORIZE = usual


_OPTIONS = {"nogil": True, "error_model": "numpy", "pipeline_class": _Vectorising, "no_cfunc_wrapper": True}
_DISABLED = "numba's compiler is switched off, and linrl cannot run without it: unset NUMBA_DISABLE_JIT"


class _Refusal:
    """Stands for a compiled function under NUMBA_DISABLE_JIT: its use fails, and its import does not.

    Plain Python is no substitute. It lacks the kernels' vector types, and its integers do not wrap around.
    """

    def __call__(self, *_: object) -> NoReturn:
        raise InputError(_DISABLED)

    compile = __call__


def compiled(function: Function, **options: bool) -> Function:
    """Cached on disk if there is a place. It must call no compiled function of another file."""
    if numba.config.DISABLE_JIT:
        return cast(Function, _Refusal())
    try:
        dispatcher = numba.njit(function, cache=True, **_OPTIONS, **options)
    except RuntimeError:  # neither the install nor HOME is writable
        return numba.njit(function, **_OPTIONS, **options)
    lock_cache(dispatcher)
    return dispatcher


def kernel(function: Function) -> Function:
    """`compiled`, for a function that works in `linrl.lanes`. It allocates nothing."""
    function.__qualname__ += f"_{_DIGEST}"  # which names its cache
    return compiled(function, _nrt=False)


def inlined(function: Function) -> Function:
    """A part of a kernel."""
    return numba.njit(function, forceinline=True, no_cpython_wrapper=True, _nrt=False, **_OPTIONS)
