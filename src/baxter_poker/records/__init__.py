"""What is written down during a game."""
