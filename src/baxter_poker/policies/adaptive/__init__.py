"""`adaptive`: plays `cfr` until it has seen how this opponent differs, and then leans on that."""

from baxter_poker.policies.adaptive.player import load

__all__ = ["load"]
