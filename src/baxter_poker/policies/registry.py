"""Policies by name. A policy's module is imported only when it is asked for."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path

from baxter_poker.errors import InputError, UnknownNameError
from baxter_poker.holdem.betting import Game
from baxter_poker.holdem.cards import DECK
from baxter_poker.policies.base import Policy, Seating
from baxter_poker.policies.plugins import load_plugin

DEFAULT_POLICY = "ichen"

_TRAINED = {name: f"{name}:load" for name in ("neural", "cases", "cfr", "adaptive")}
_SPARRING = {
    "random": "sparring:RandomPolicy",
    "call": "sparring:CallPolicy",
    "raise": "sparring:RaisePolicy",
    "smart": "smart:SmartPolicy",
    "equity": "pot_odds:EquityPolicy",
    "tight-passive": "styles:tight_passive",
    "tight-aggressive": "styles:tight_aggressive",
    "loose-passive": "styles:loose_passive",
    "loose-aggressive": "styles:loose_aggressive",
}
_FACTORIES = {
    "chen": "chen:chen",
    "ichen": "chen:ichen",
    **_TRAINED,
    **_SPARRING,
    "chen-literal": "chen:chen_literal",
    "ichen-literal": "chen:ichen_literal",
    "chen-published": "chen:chen_published",
}
POLICY_NAMES = tuple(_FACTORIES)
SPARRING_NAMES = tuple(_SPARRING)
LEVELS = {
    Game.LIMIT: {"easy": "ichen", "medium": "cfr", "hard": "adaptive"},
    Game.NO_LIMIT: {"easy": "ichen", "medium": "cases", "hard": "cfr"},
}
"""The opponents that the page offers, chosen from the league table in docs/measurements.md."""

_MANY_HANDED_LEVELS = {"easy": "ichen", "medium": "tight-aggressive", "hard": "cases"}
_BLUFF = "+bluff"


def load_policy(name: str, seating: Seating) -> Policy:
    """Seat a policy: `NAME`, `NAME=FILE`, `FILE.net` or `module:Class`, with `+bluff` or not."""
    if name in _FACTORIES:
        return _make(_FACTORIES[name], seating)
    if name.endswith(_BLUFF):
        return _make("bluff:BluffAware", load_policy(name[: -len(_BLUFF)], seating), seating)
    kind, _, file = name.partition("=")
    if kind in _TRAINED and file:
        return _make(_TRAINED[kind], seating, Path(file).expanduser())
    if name.lower().endswith((".net", ".ndr", ".pnml", ".xml", ".tapn")):
        return _make("net_loading:load_net_policy", Path(name).expanduser(), seating)
    if kind in _FACTORIES:
        raise InputError(f"cannot load {name!r}; write NAME=FILE with one of {', '.join(_TRAINED)}")
    if ":" in name:
        return load_plugin(name, seating)
    raise UnknownNameError("policy", name, (*POLICY_NAMES, "FILE.net", "module:Class"))


def levels(game: Game, seats: int) -> dict[str, str]:
    """The levels that can play at a table."""
    return LEVELS[game] if seats == 2 else _MANY_HANDED_LEVELS


def warm_up() -> None:
    """Compile or load the equity loop now, so that the first decision does not wait for it."""
    from baxter_poker.holdem.equity import quick_equity

    quick_equity(DECK[:2], DECK[2:5])


def _make(factory: str, *arguments: object) -> Policy:
    module, function = factory.split(":")
    policy: Policy = getattr(import_module(f"baxter_poker.policies.{module}"), function)(*arguments)
    return policy
