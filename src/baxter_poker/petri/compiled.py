"""Compiling hot loops with numba."""

from __future__ import annotations

import contextlib
from typing import Any, Callable, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile at the first call, and keep the result if there is anywhere to write it."""
    dispatcher = numba.njit(function)
    with contextlib.suppress(RuntimeError):
        dispatcher.enable_caching()
    return cast(Function, dispatcher)
