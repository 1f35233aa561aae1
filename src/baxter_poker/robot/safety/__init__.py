"""When the arms may move."""
