"""What the vision node was asked and what it saw, recorded for a bag and read again."""
