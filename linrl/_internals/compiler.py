"""Call numba's compiler with settings for which it has no public option."""

from collections.abc import Callable, Iterable
from typing import Any

import numba


class _Vectorising(numba.core.compiler.Compiler):
    """Lets LLVM use vector instructions in more places.

    It promises that an array which is written to overlaps no other argument, and asks for straight-line code
    to be packed into vectors, as loops are.
    """

    def define_pipelines(self) -> Any:
        self.state.flags.noalias = True
        return super().define_pipelines()

    def compile_extra(self, function: Any) -> Any:
        usual, numba.config.SLP_VECTORIZE = numba.config.SLP_VECTORIZE, 1
        try:
            return super().compile_extra(function)
        finally:
            numba.config.SLP_VECTORIZE = usual


def njit(
    function: Callable[..., Any], *, cache: bool = False, allocates: bool = True, inline: bool = False
) -> Any:
    """`numba.njit` of `function`, with IEEE arithmetic, without the GIL, and vectorised where it can be.

    cache: keep the machine code on disk.
    allocates: False leaves out the counting of references to arrays, which keeps loops from being vectorised.
    inline: the function is a part of others, and is never called from Python.
    """
    return numba.njit(
        function,
        cache=cache,
        nogil=True,
        error_model="numpy",
        pipeline_class=_Vectorising,
        forceinline=inline,
        no_cpython_wrapper=inline,
        no_cfunc_wrapper=True,
        _nrt=allocates,
    )


def entry_point(function: Any, signature: Iterable[Any]) -> Callable[..., Any]:
    """The machine code of a compiled `function` for one `signature`, which is a numba type for each argument.

    Calling it skips numba's choice among signatures, which takes as long as a batch of episodes. So nothing
    checks that the arguments have those types: the caller must see to that.
    """
    return function.compile(tuple(signature))


def register_helper(function: Callable[..., Any]) -> None:
    """Let compiled code call a plain `function`, whose module then need not import numba to define it."""
    numba.extending.register_jitable(_nrt=False)(function)
