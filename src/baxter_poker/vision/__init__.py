"""Pixels to cards and chips."""
