"""Build a model."""

from baxter_poker.cli.dispatch import Command

COMMANDS = {
    "cases": Command("train.cases", "a case-based player, from hand histories"),
    "neural": Command("train.neural", "the neural player's network"),
    "cfr": Command("train.cfr", "a heads-up limit strategy"),
    "vision": Command("train.vision", "the card and chip reader"),
}
