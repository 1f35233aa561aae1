"""Finding out, without moving anything, whether a robot is ready to play."""
