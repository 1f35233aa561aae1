"""Journals as tidy tables, for analysis."""
