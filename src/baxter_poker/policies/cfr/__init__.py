"""`cfr`: a near-equilibrium strategy for heads-up Hold'em."""

from baxter_poker.policies.cfr.player import load, load_limit, unsolved

__all__ = ["load", "load_limit", "unsolved"]
