"""The scene, and the physics engines that run it."""
