"""Telling the person, asking them, and reading their answer from the page or the table."""
