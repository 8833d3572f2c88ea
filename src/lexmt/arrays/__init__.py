"""What all fast code stands on: compiled kernels, threads, and text as arrays of word ids."""

from typing import Any

from numpy.typing import NDArray

type Array = NDArray[Any]
