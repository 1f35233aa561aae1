"""The flow of a game at the table."""
