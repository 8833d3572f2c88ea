"""The two decorators that turn Python into kernels.

Kernels never allocate: callers pass in every array. That lets Numba drop its reference counting,
which otherwise costs more than the work in small functions.
"""

import fcntl
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.extending import intrinsic

from lexmt.arrays.cache import cache_folder

# Casts that fix a number's width in a kernel. To a type checker it is still an int or a float.
int64: Callable[[Any], Any] = np.int64
uint64: Callable[[Any], Any] = np.uint64
uint32: Callable[[Any], Any] = np.uint32
float32: Callable[[Any], Any] = np.float32

_FOLDER = cache_folder()
_CACHED: list[Any] = []  # the kernels of the modules that have been imported
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel[F: Callable[..., Any]](function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    if _FOLDER and not numba.config.DISABLE_JIT:
        # The setting is read once, here; other users of Numba in this process keep their own.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_FOLDER)
        compiled.enable_caching()
        numba.config.CACHE_DIR = theirs
        lock = f"{function.__module__}.{function.__name__}.lock"
        compiled.compile = _one_at_a_time(compiled.compile, _FOLDER / lock)
        _CACHED.append(compiled)
    return cast(F, compiled)


def load_cached() -> Iterator[bool]:
    """Load the kernels that were compiled earlier for this processor, one at each step."""
    context = cpu_target.target_context
    context.refresh()
    for compiled in _CACHED:
        for signature, processor, _ in compiled._cache._cache_file._load_index():
            if processor == context.codegen().magic_tuple():
                compiled.compile(signature)
                yield True


def _one_at_a_time(compile: Callable[[Any], Any], path: Path) -> Callable[[Any], Any]:
    """Of the processes that need a kernel, one compiles it while the others wait to load it.

    That also keeps Numba's index whole, which has an entry for each signature and processor.
    """

    def locked(signature: Any) -> Any:
        with global_compiler_lock, path.open("a") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            return compile(signature)

    return locked


def inline[F: Callable[..., Any]](function: F) -> F:
    """Compile a function into the kernels that call it. Python cannot call it."""
    return cast(F, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def _prefetch(_typing: Any, array: Any, index: Any) -> Any:
    """In a kernel, `prefetch(array, index)` asks the processor to start loading that element."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        word = cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, word(0), word(3), word(1)])  # read, keep, data

    return numba.void(array, numba.int64), generate


prefetch: Any = intrinsic(_prefetch)


def _array_at(_typing: Any, address: Any, like: Any) -> Any:
    """In a kernel, `array_at(address, like)` is the array of that type whose data is at the address.

    Any number of arrays can be passed in this way without compiling again. Its length is not known.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.args[1])(context, builder, arguments[1])
        array.data = builder.inttoptr(arguments[0], array.data.type)
        return array._getvalue()

    return like(numba.int64, like), generate


array_at: Any = intrinsic(_array_at)
