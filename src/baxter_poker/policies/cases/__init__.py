"""The case-based player of Bosilj, Palašek, Popović and Štefić: do as good players did."""

from baxter_poker.policies.cases.policy import load

__all__ = ["load"]
