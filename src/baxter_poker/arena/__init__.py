"""Matches between policies, and their statistics."""
