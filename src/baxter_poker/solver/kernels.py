"""Compiling the solvers' hot loops, so that threads can run them side by side."""

from __future__ import annotations

from math import prod
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from baxter_poker.jit import Function, compiled

Array = NDArray[Any]
LANES = 16
_OPTIONS = {"nogil": True, "fastmath": True, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    return compiled(function, **_OPTIONS)


def bare_kernel(function: Function) -> Function:
    """A kernel that makes no new array, and so is spared the cost of counting references."""
    return compiled(function, **_OPTIONS, _nrt=False)


def aligned_zeros(*shape: int) -> Array:
    """Of float32, from the start of a cache line, so that no row of `LANES` lies across two."""
    size = prod(shape)
    spare = np.zeros(size + LANES, np.float32)
    start = -spare.ctypes.data // spare.itemsize % LANES
    return spare[start : start + size].reshape(shape)


def _row_operation(instruction: str) -> Any:
    """In a kernel, `target[row] += source[other_row]` or the like, for rows of `LANES` float32s.

    It is one vector instruction, which numba does not find for so short a loop.
    """

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def address(at: int) -> Any:
            data = context.make_array(signature.args[at])(context, builder, arguments[at]).data
            offset = builder.mul(arguments[at + 1], arguments[at + 1].type(LANES))
            vector = ir.VectorType(ir.FloatType(), LANES)
            return builder.bitcast(builder.gep(data, [offset]), vector.as_pointer())

        terms = (builder.load(address(at), align=4) for at in (0, 2))
        builder.store(getattr(builder, instruction)(*terms), address(0), align=4)

    def operate(_: Any, target: Any, row: Any, source: Any, other_row: Any) -> Any:
        return types.void(target, types.int64, source, types.int64), build

    return intrinsic(operate)


add_row, subtract_row = _row_operation("fadd"), _row_operation("fsub")
