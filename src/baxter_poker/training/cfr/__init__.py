"""Counterfactual regret minimisation for heads-up limit games: Kuhn, Leduc and Hold'em."""
