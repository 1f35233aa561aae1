"""A Baxter with the faults of the real ones."""
