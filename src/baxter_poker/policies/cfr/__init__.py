"""`cfr`: a near-equilibrium strategy for heads-up Hold'em."""

from baxter_poker.policies.cfr.player import load, search_for, unsolved

__all__ = ["load", "search_for", "unsolved"]
