"""A simulated Baxter, its table and the person across it."""
