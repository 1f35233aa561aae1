"""Build a model."""

COMMANDS = {
    "cases": "a case-based player, from hand histories",
    "neural": "the neural player's network",
    "cfr": "a heads-up limit strategy",
    "vision": "the card and chip reader",
}
