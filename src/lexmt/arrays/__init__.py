"""What all fast code stands on: compiled kernels, threads, and text as arrays of word ids."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
