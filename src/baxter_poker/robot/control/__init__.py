"""Keeping the arms on their paths, by what the encoders say."""
