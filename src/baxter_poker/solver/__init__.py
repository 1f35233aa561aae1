"""Heads-up Hold'em solved from the hand in play, over both players' ranges."""
