"""Baxter's own topics and SDK, as the `Robot` and the `Cameras`."""
