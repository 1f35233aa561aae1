"""From where an arm is to go, to a timed path that is clear."""
