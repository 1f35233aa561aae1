"""Baxter's face, head and voice, and the game in words."""
