"""From a hand camera's frames to facts about the table."""
