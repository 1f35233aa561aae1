"""Policies by name. A policy's module is imported only when it is asked for."""

from __future__ import annotations

from importlib import import_module

from baxter_poker.errors import UnknownNameError
from baxter_poker.holdem.cards import DECK
from baxter_poker.policies.base import Policy, Seating

DEFAULT_POLICY = "ichen"

_FACTORIES = {
    "chen": "chen:chen",
    "ichen": "chen:ichen",
    "random": "sparring:RandomPolicy",
    "call": "sparring:CallPolicy",
}
POLICY_NAMES = tuple(_FACTORIES)


def load_policy(name: str, seating: Seating) -> Policy:
    """Seat the policy called `name`."""
    if name not in _FACTORIES:
        raise UnknownNameError("policy", name, POLICY_NAMES)
    module, factory = _FACTORIES[name].split(":")
    policy: Policy = getattr(import_module(f"baxter_poker.policies.{module}"), factory)(seating)
    return policy


def warm_up() -> None:
    """Compile or load the equity loop now, so that the first decision does not wait for it."""
    from baxter_poker.holdem.equity import quick_equity

    quick_equity(DECK[:2], DECK[2:5])
