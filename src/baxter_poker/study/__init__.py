"""A study with people: its file, its participants, and one participant's session."""
