"""Repeat a paper's experiment."""

COMMANDS = {
    "chen": "Chen and iChen against a random player",
    "neural": "the neural player's freezeouts",
    "cases": "the case-based player's accuracy and profit",
    "truco": "the hidden Markov agent at envido",
}
