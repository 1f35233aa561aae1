"""Repeat a paper's experiment."""

from baxter_poker.cli.dispatch import Command

COMMANDS = {
    "chen": Command("reproduce.chen", "Chen and iChen against a random player"),
    "neural": Command("reproduce.neural", "the neural player's freezeouts"),
    "cases": Command("reproduce.cases", "the case-based player's accuracy and profit"),
    "truco": Command("reproduce.truco", "the hidden Markov agent at envido"),
}
