"""How often the hand watch misses a hand, and how often it stops the arms for nothing."""
