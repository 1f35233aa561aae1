"""`cfr`: a near-equilibrium strategy for heads-up limit Hold'em."""

from baxter_poker.policies.cfr.player import load, unsolved

__all__ = ["load", "unsolved"]
