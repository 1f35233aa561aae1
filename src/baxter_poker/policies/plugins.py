"""A user's own policy, named `module:Class`."""

from __future__ import annotations

import inspect
import os
import sys
from importlib import import_module, invalidate_caches
from typing import Any, Callable

from baxter_poker.errors import InputError
from baxter_poker.policies.base import Policy, Seating
from baxter_poker.policies.faults import FAILURES, blame


def load_plugin(name: str, seating: Seating) -> Policy:
    """The module may be installed or in the current folder. The class may take a `Seating`."""
    factory = _find(name)
    try:
        policy: Policy = factory(seating) if _wants_seating(factory) else factory()
    except FAILURES as error:
        raise blame(name, error, "while sitting down") from error
    if not callable(getattr(policy, "decide", None)):
        raise InputError(f"{name} is not a policy; give it a method decide(self, view)")
    return policy


def _find(name: str) -> Callable[..., Any]:
    module_name, _, class_name = name.rpartition(":")
    if module_name.endswith(".py"):
        module_name = module_name[: -len(".py")]
    if not all(part.isidentifier() for part in [*module_name.split("."), class_name]):
        raise InputError(f"{name!r} is not module:Class; for Bot in ./my_bot.py, write my_bot:Bot")
    if module_name not in sys.modules:
        invalidate_caches()
        if os.getcwd() not in sys.path:
            sys.path.append(os.getcwd())  # last, so that a stray file cannot hide a library
    try:
        module = import_module(module_name)
    except FAILURES as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(
            f"{error.name}."
        ):
            raise InputError(
                f"cannot find the module of policy {name!r}; "
                "run from the folder that holds it, or put that folder on PYTHONPATH"
            ) from None
        raise blame(name, error, "while being imported") from error
    factory: Callable[..., Any] | None = getattr(module, class_name, None)
    if not callable(factory):
        source = getattr(module, "__file__", None) or module_name
        raise InputError(f"{source} has no class {class_name}; check the policy's name, {name!r}")
    return factory


def _wants_seating(factory: Callable[..., Any]) -> bool:
    first = next(iter(inspect.signature(factory).parameters.values()), None)
    if first is None or first.kind not in (first.POSITIONAL_ONLY, first.POSITIONAL_OR_KEYWORD):
        return False
    return first.name == "seating" or first.default is first.empty
