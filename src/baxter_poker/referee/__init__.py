"""The state of the game, and what happens next."""
